// What a run tells its user, and the programs that read it.
#include "tests/defaults/brief_run.hpp"

namespace swsim::test {
namespace {

constexpr const char* pond = R"(
grid: {nx: 8, ny: 6, dx: 1 km}
bathymetry: {depth: 10 m}
initial: {eta1: 0.1 * x / Lx}
time: {start: 2020-02-28, end: 2020-02-28T02:00}
output: {stations: {"007": [1 km, 1 km], "true": [2 km, 1 km], "2008-09-10": [3 km, 1 km]}}
)";

}  // namespace

TEST_CASE_METHOD(BriefRun, "time.end stands for a duration") {
  CHECK(resolved(pond, "--set time.end=2020-03-01").time.duration_s == 2 * 86400);
  CHECK(launch(pond, "--set time.end=2020-02-27") == 2);
  CHECK_THAT(output, mentions("time.end"));
}

TEST_CASE_METHOD(BriefRun, "names that look like numbers, flags or dates stay text") {
  resolved(pond);
  CHECK_THAT(contents_of(folder / "resolved.yaml"),
             mentions(R"("007":)") && mentions(R"("true":)") && mentions(R"("2008-09-10":)"));
}

TEST_CASE_METHOD(BriefRun, "the JSON summary is one line, and warnings are kept in the output") {
  REQUIRE(launch(pond,
                 "--json --set 'forcing.cyclone.track=[[0 h, 9000 km, 0, 60 kt, 980 hPa, 30 km], "
                 "[1 h, 9000 km, 0, 60 kt, 980 hPa, 30 km]]' --set grid.f0=1e-4 > summary.json") == 0);
  const std::string json = contents_of(folder / "summary.json");
  CHECK(json.find('\n') == json.size() - 1);
  CHECK_THAT(json, mentions(R"("status":"finished")") && mentions("run.diag.nc"));
  const std::string stored = OutputReader(folder / "run.nc").text_attribute("warnings").value_or("");
  const std::string first = stored.substr(0, stored.find('\n'));
  REQUIRE_FALSE(first.empty());
  CHECK_THAT(output, mentions(first));
  CHECK_THAT(json, mentions(first));
}

TEST_CASE_METHOD(BriefRun, "a run whose main file was deleted starts again, and loses nothing else") {
  REQUIRE(launch(pond) == 0);
  const std::string series = contents_of(folder / "run.diag.nc");
  remove(folder / "run.nc");
  REQUIRE(launch(pond, "--set bathymetry.depth=20") == 0);
  CHECK(contents_of(folder / "run.diag.nc.old") == series);
}

TEST_CASE_METHOD(BriefRun, "a drag can be swept whether the config has no value for it, or a formula") {
  const auto physics = GENERATE(as<std::string>{}, "", "physics: {manning: 0.02 + x / 1e6}\n");
  const Settings settings = resolved(pond + physics + "ensemble: {vary: {physics.manning: [0.01, 0.03]}}");
  CHECK(settings.ensemble.value().members == 2);
}

}  // namespace swsim::test
