// The automatic step shortens itself.
#include <cmath>

#include "tests/defaults/brief_run.hpp"

namespace swsim::test {
namespace {

/// A wave of 6 m climbs a beach, at far more than the speed that the first step allows for.
constexpr const char* run_up = R"(
parameters: {height: 6}
grid: {nx: 350, ny: 3, dx: 20 m, dy: 1 km}
bathymetry: {elevation: "max(-2000, x - 4000) / 100"}
physics: {wet_dry: true, manning: 0.025}
boundaries:
  west: open
  outside:
    eta1: height * sin(pi * min(t, 300) / 300)^2
    u1: 2 * (sqrt(9.81 * (20 + height * sin(pi * min(t, 300) / 300)^2)) - sqrt(9.81 * 20))
forcing: {interval: 5 s}
time: {duration: 15 min}
output: {every: 1 min, variables: [eta1, eta1_max, speed1_max]}
)";

bool same_bits(const Field& a, const Field& b) {
  return std::ranges::equal(a, b,
                            [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

}  // namespace

TEST_CASE_METHOD(BriefRun,
                 "a run-up that outruns the step is within 2% of one that was safe from the start") {
  const auto scheme = GENERATE(as<std::string>{}, "--set time.scheme=leapfrog", "--set time.scheme=split");
  CAPTURE(scheme);
  REQUIRE(launch(run_up, scheme + " --set time.max_speed=60", "safe") == 0);
  REQUIRE_THAT(output, !mentions("shortened"));
  REQUIRE(launch(run_up, scheme + " --set time.max_speed=1") == 0);
  CHECK_THAT(output, mentions("shortened"));
  CHECK(highest("eta1_max") > 12);
  CHECK_THAT(highest("eta1_max"), WithinRel(highest("eta1_max", "safe.nc"), 0.02));
}

TEST_CASE_METHOD(BriefRun, "a shortened run has the same bits after a resume, and in any batch") {
  const std::string options =
      "--set time.max_speed=1 " + GENERATE(as<std::string>{}, "", "--set time.scheme=split ");
  CAPTURE(options);
  REQUIRE(launch(run_up, options, "whole") == 0);
  REQUIRE_THAT(output, mentions("shortened"));
  for (const char* const minutes : {"2", "7", "9", "15"}) {
    REQUIRE(launch(run_up, options + "--resume --set time.duration=" + minutes + "min") == 0);
  }
  CHECK(same_bits(last("eta1"), last("eta1", "whole.nc")));
  CHECK(same_bits(last("speed1_max"), last("speed1_max", "whole.nc")));

  const std::string ensemble = std::string(run_up) + "ensemble: {vary: {parameters.height: [0.01, 6, 3]}}";
  REQUIRE(launch(ensemble, options, "together") == 0);
  REQUIRE(launch(ensemble, options + "--batch 1", "alone") == 0);
  for (const std::string member : {"/member_0000.nc", "/member_0001.nc", "/member_0002.nc"}) {
    CHECK(same_bits(last("eta1", "together" + member), last("eta1", "alone" + member)));
  }
}

TEST_CASE_METHOD(BriefRun, "a step that the user gives is kept, and stops the run when it is too long") {
  CHECK(launch(run_up, "--set time.step=0.6") == 3);
  CHECK_THAT(output, mentions("time.step") && !mentions("shortened"));
}

TEST_CASE_METHOD(BriefRun, "a tide that doubles a lagoon's depth does not stop the run") {
  const std::string lagoon = R"(
grid: {nx: 30, ny: 10, dx: 200 m}
bathymetry: {depth: 4 - 0.5 * y / Ly}
physics: {manning: 0.025}
boundaries: {west: level, outside: {eta1: 4 * sin(t / 7116)^2}}
time: {duration: 4 h}
output: {variables: [eta1_max]}
)";
  REQUIRE(launch(lagoon, "--set time.cfl=0.2", "safe") == 0);
  REQUIRE(launch(lagoon) == 0);
  CHECK_THAT(output, mentions("shortened"));
  CHECK_THAT(highest("eta1_max"), WithinRel(highest("eta1_max", "safe.nc"), 0.02));
}

TEST_CASE_METHOD(BriefRun, "a dam of 10 m breaks at Ritter's speed, whatever speed was expected") {
  const auto expected = GENERATE(as<std::string>{}, "auto", "2", "15");
  REQUIRE(launch(R"(
grid: {nx: 800, ny: 3, dx: 5 m, dy: 1 km, origin: [-2 km, 0]}
bathymetry: {depth: 0 m}
physics: {wet_dry: true}
initial: {eta1: "x < 0 ? 10 : 0"}
time: {duration: 60 s}
output: {variables: [water_depth]}
)",
                 "--set time.max_speed=" + expected) == 0);
  for (const std::size_t cell : {400, 460, 520}) {
    const double x_m = (static_cast<double>(cell) - 399.5) * 5;
    const double depth_m = std::pow(2 * std::sqrt(9.81 * 10) - x_m / 60, 2) / (9 * 9.81);
    CHECK_THAT(last("water_depth").at(cell), WithinAbs(depth_m, 0.1));
  }
  CHECK(last("water_depth").at(579) > 0.01);  // at 900 m
}

}  // namespace swsim::test
