// Floods through the program: stations, ensembles, resuming, tides and nests.
#include "tests/floods/lowland.hpp"

namespace swsim::test {
namespace {

/// A beach with a creek, a gate across that, a river from a table, and showers.
struct EstuaryRun : LowlandRun {
  EstuaryRun() { folder.write("flow.csv", "time,discharge\n0,10\n1 h,90\n9 h,20\n"); }

  const Changes estuary{
      "bathymetry.elevation='abs(x - 1130 - 200 * sin(y / 500)) < 40 ? -2 : 3 - y / 700 + 0.2 * sin(x / 30)'",
      "bathymetry.levees.gate={points: [[0, 2500], [2400, 2600]], crest: 0.4, closed: [20 min, 50 min]}",
      "rivers.river={at: [1200, 100], discharge: {file: flow.csv}}",
      "forcing.rain=1e-5 * (1 + sin(t / 400))",
      "physics.infiltration=5 mm/h",
      "boundaries.outside.eta1=sin(t / 1500)",
      "time.duration=1 h",
      "output.every=10 min",
      "output.diagnostics_every=10 min"};

  void check_same_bits(const std::string& first, const std::string& second) const {
    for (const char* const variable : {"eta1", "eta2", "hu1", "hv1", "eta1_max", "rain_gain"}) {
      CAPTURE(variable);
      CHECK(OutputReader(folder / (first + ".checkpoint.nc")).read_reals(variable) ==
            OutputReader(folder / (second + ".checkpoint.nc")).read_reals(variable));
    }
    for (const char* const variable : {"section_flux1", "river_volume", "side_volume", "volume_residual"}) {
      CAPTURE(variable);
      CHECK(last(variable, first + ".diag.nc") == last(variable, second + ".diag.nc"));
    }
  }
};

}  // namespace

TEST_CASE_METHOD(EstuaryRun, "a flood resumes to the same bits, also while a gate is closed") {
  const Changes changes = estuary + Changes{GENERATE("time.scheme=leapfrog", "time.scheme=split")};
  REQUIRE(launch(changes, "-o whole.nc") == 0);
  CHECK_THAT(output, mentions("8 x 8 pixels") && mentions("1 line of levee") && mentions("rivers +1.8e+05"));
  REQUIRE(launch(changes + Changes{"time.duration=30 min"}) == 0);
  REQUIRE(launch(changes, "--resume") == 0);
  check_same_bits("whole", "lowland");

  folder.write("flow.csv", "time,discharge\n0,11\n1 h,90\n9 h,20\n");
  launch(changes + Changes{"time.duration=2 h"}, "--resume");
  CHECK_THAT(output, mentions("rivers"));
  CHECK_THAT(output, mentions("changed") || mentions("differ"));
}

TEST_CASE_METHOD(EstuaryRun, "a flood has the same state in slabs") {
  const Changes changes = estuary + Changes{"grid.ny=96", "rivers.river.radius=12 km"};
  REQUIRE(launch(changes, "-o whole.nc") == 0);
  REQUIRE(launch(changes + Changes{"compute.slabs=2"}) == 0);
  check_same_bits("whole", "lowland");
}

TEST_CASE_METHOD(EstuaryRun, "a member with its own river and roughness has the bits of a single run") {
  REQUIRE(launch(estuary +
                 Changes{"ensemble.vary={rivers.river.scale: [1, 2], parameters.n: [0.025, 0.04]}"}) == 0);
  REQUIRE(launch(estuary + Changes{"rivers.river.scale=2", "parameters.n=0.04"}, "-o alone.nc") == 0);
  check_same_bits("alone", "lowland/member_0001");
  CHECK_THAT(last("river_volume", "alone.diag.nc").at(0),
             WithinRel(2 * last("river_volume", "lowland/member_0000.diag.nc").at(0), 1e-6));
}

TEST_CASE_METHOD(LowlandRun, "a station reads only the water that reaches its pixel") {
  // One cell holds a creek, a bank, a shelf and a hollow with a rim.
  const std::string relief =
      "bathymetry.elevation='y > 3000 || abs(x - 1012) < 13 ? -2 : abs(y - 2100) > 60 || "
      "abs(x - 1100) > 100 ? 3 : x < 1100 ? 0.5 : abs(x - 1137) < 13 ? 0.2 : 1.5'";
  REQUIRE(launch({relief, "boundaries.outside.eta1=t / 3600", "time.duration=2 h",
                  "output.diagnostics_every=15 min",
                  "output.stations={creek: [1012, 2100], shelf: [1087, 2100], hollow: [1137, 2100]}"}) == 0);
  CHECK_THAT(output, mentions("station hollow stands on ground that is dry") && !mentions("station creek"));
  const OutputReader series(folder / "lowland.diag.nc");
  for (std::size_t record = 0; record < series.record_count(); ++record) {
    const Field level_m = series.read("station_eta1", {record});
    CHECK_THAT(level_m[0], WithinAbs(record / 4.0, 0.3));
    CHECK((level_m[0] > 0.5 ? level_m[1] == level_m[0] : std::isnan(level_m[1])));
    CHECK((level_m[0] > 1.5 ? level_m[2] == level_m[0] : std::isnan(level_m[2])));
  }
}

TEST_CASE_METHOD(LowlandRun, "a tide climbs a channel within the cells as a standing wave") {
  // The channel is 10 m deep and 40 km long, and a quarter of a cell wide.
  REQUIRE(
      launch({"grid={nx: 3, ny: 41, dx: 1 km}", "bathymetry.elevation='abs(x - 1500) < 125 ? -10 : 4'",
              "parameters.n=0.02", "tides={constituents: [M2], boundary: {M2: {amplitude: 0.1, phase: 0}}}",
              "tides.potential=false", "forcing.ramp=1 day", "time.duration=4 days",
              "forcing.interval=10 min", "output.every=1 day",
              "output.stations={head: [1500, 500], mouth: [1500, 40500]}",
              "output.diagnostics_every=10 min"}) == 0);
  const Field levels_m = OutputReader(folder / "lowland.diag.nc").read("station_eta1");
  std::array<double, 2> highest_m{};
  for (std::size_t n = levels_m.size() * 3 / 4; n < levels_m.size(); ++n) {
    highest_m.at(n % 2) = std::max(highest_m.at(n % 2), levels_m[n]);
  }
  CHECK_THAT(highest_m[1], WithinRel(0.1, 0.05));
  CHECK_THAT(highest_m[0] / highest_m[1],
             WithinRel(1 / std::cos(2 * pi / 44714 / std::sqrt(98.1) * 40500), 0.03));
}

TEST_CASE_METHOD(EstuaryRun, "a nest takes its parent's wind, river and gate, and follows its flood") {
  REQUIRE(launch(estuary + Changes{"output.every=1 min",
                                   "output.variables=[eta1, eta2, u1, u2, v1, v2, eta1_max, arrival_time]",
                                   "forcing.tau_x=0.01"},
                 "-o parent.nc") == 0);
  std::string yaml = lowland_yaml;
  const std::size_t rivers = yaml.find("rivers:");
  folder.write("lowland.yaml", yaml.erase(rivers, yaml.find('\n', rivers) - rivers));
  REQUIRE(launch({estuary.front(), "grid={nx: 24, ny: 40, dx: 100}", "bathymetry.subgrid=4",
                  "boundaries={parent: parent.nc, north: level}", "physics.infiltration=5 mm/h",
                  "forcing={rain: 36 mm/h}", "time.duration=1 h"}) == 0);
  CHECK_THAT(output, mentions("parent's weather") && mentions("river river") && mentions("levee gate"));
  CHECK_THAT(last("river_volume", "lowland.diag.nc").at(0), WithinRel(1.8e5, 1e-3));
  const Field outer_m = last("eta1_max", "parent.nc");
  const Field inner_m = last("eta1_max");
  for (const int row : {8, 11, 16}) {  // in the creek
    CHECK_THAT(inner_m[2 * row * 24 + 11], WithinAbs(outer_m[row * 12 + 5], 0.15));
  }

  const Changes later{estuary.front(), "boundaries={parent: parent.nc, north: level}", "grid.ny=20",
                      "time={start: 2000-01-01 00:30, duration: 20 min}"};
  CHECK_THAT(refusal(later), mentions("depends on the parent's start"));
  folder.write("flow.csv", "time,discharge\n2000-01-01 00:00,10\n2000-01-01 01:00,90\n");
  CHECK_THAT(dry_run(later), mentions("river river"));
}

TEST_CASE_METHOD(LowlandRun, "a nest does not take its parent's run-off on a cliff for the sea") {
  const Changes cliff{"bathymetry.elevation='y > 2400 ? -3 : 30 - y / 300'", "forcing.rain=36 mm/h",
                      "time.duration=1 h"};
  REQUIRE(launch(cliff + Changes{"output.every=1 min", "output.variables=[eta1, eta2, u1, u2, v1, v2]"},
                 "-o parent.nc") == 0);
  REQUIRE(launch(cliff + Changes{"grid={nx: 12, ny: 40, dx: 100}",
                                 "boundaries={parent: parent.nc, north: level, east: level}"}) == 0);
  const Field peaks_m = last("eta1_max");
  CHECK(*std::max_element(peaks_m.begin() + std::ptrdiff_t{24} * 12, peaks_m.end()) < 0.1);
}

TEST_CASE_METHOD(LowlandRun, "the summary says when a sub-grid would pay") {
  std::string relief = "ncols 48\nnrows 96\nxllcorner 0\nyllcorner 0\ncellsize 50\n";
  for (int n = 0; n < 48 * 96; ++n) {
    relief += fmt::format("{}{}", std::floor(n / 48.0) * 0.1 - 6, n % 48 == 47 ? '\n' : ' ');
  }
  folder.write("relief.asc", relief);
  CHECK_THAT(dry_run({"bathymetry={elevation: {file: relief.asc}}"}), mentions("`bathymetry.subgrid: 4`"));
}

TEST_CASE_METHOD(LowlandRun, "floods that cannot be run are refused by name") {
  const auto [change, cause] = GENERATE(table<std::string, std::string>({
      {"physics.wet_dry=false", "needs `physics.wet_dry: true`"},
      {"bathymetry.subgrid=0", "bathymetry.subgrid"},
      {"bathymetry.min_depth=2", "remove min_depth"},
      {"bathymetry.high_land=true", "remove high_land"},
      {"grid={nx: 40000, ny: 40000, dx: 10}", "pixels are over the limit"},
      {"bathymetry.levees.a.points=[[0, 900], [2400, 900]]", "levees.a.crest: missing"},
      {"bathymetry.levees.a={points: [[0, 900]], crest: 2}", "two or more points"},
      {"bathymetry.levees.a={points: [[-95, 29], [-94, 29]], crest: 2}", "between no two cells"},
      {"bathymetry.levees.a={points: [[0, 900], [900, 900]], crest: 2, closed: [2 h, 1 h]}", "does not end"},
      {"bathymetry.levees.a={file: none.geojson, crest: 2}", "none.geojson"},
      {"rivers.river.at=[9000, 10]", "rivers.river.at"},
      {"rivers.river.discharge=flow.csv", "{file: NAME}"},
      {"rivers.river.discharge=1 / t", "not finite"},
      {"forcing.rain=50", "mm/h"},
      {"forcing.rain=-2 mm/h", "forcing.rain"},
      {"forcing.rain=1e-6 * (1 - t / 3600)", "cannot be negative"},
      {"physics.infiltration=-1e-6 * x / Lx", "cannot be negative"},
      {"output.sections.across=[[-9, -9], [-90, -9]]", "between no two cells"},
  }));
  CHECK_THAT(refusal({change}), mentions(cause));
}

}  // namespace swsim::test
