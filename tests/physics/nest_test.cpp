// Runs that follow another run.
#include "sim/io/output/output_reader.hpp"
#include "tests/physics/sea.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {
namespace {

/// A shelf with a tide, a passing low and a wind, all of them still on the ramp.
class NestedShelf {
 public:
  NestedShelf() {
    const std::string common = R"yaml(
bathymetry: {depth: 100 - x / 5e3}
layers: {upper_thickness: 30}
output: {every: 5 min, stations: {shore: [395 km, 10 km]}}
forcing:
  pressure: -2000 * exp(-((x - 5 * (t + late)) / 200e3)^2)
  tau_x: 0.5
)yaml";
    shell.folder.write("parent.yaml", common + R"yaml(  ramp: 1 day
parameters: {late: 0}
grid: {nx: 40, ny: 3, dx: 10 km}
boundaries: {west: level}
tides: {constituents: [M2], boundary: {M2: {amplitude: 0.2, phase: 0}}}
time: {start: 2021-03-04, duration: 18 h}
)yaml");
    shell.folder.write("nest.yaml", common + R"yaml(
parameters: {late: 6 h}
grid: {origin: [200 km, 0], nx: 100, ny: 3, dx: 2 km, dy: 10 km}
boundaries: {parent: parent.nc}
time: {start: 2021-03-04 06:00, duration: 12 h}
)yaml");
    REQUIRE(shell.run("swsim parent.yaml") == 0);
  }

  /// At the shore, as a share of the parent's highest level there.
  double departure(const std::string& options) {
    REQUIRE(shell.run("swsim nest.yaml --overwrite " + options) == 0);
    const Field nest_m = OutputReader(shell.folder / "nest.diag.nc").read("station_eta1");
    const Field all_m = OutputReader(shell.folder / "parent.diag.nc").read("station_eta1");
    const Field parent_m(all_m.end() - std::ssize(nest_m), all_m.end());
    return largest_size(difference(nest_m, parent_m)) / largest_size(parent_m);
  }

  UserShell shell;
};

}  // namespace

TEST_CASE("one line makes a nest follow its parent, and what would spoil that is told") {
  NestedShelf shelf;
  UserShell& shell = shelf.shell;
  for (const char* const options : {"", "--set boundaries.west=level", "--set forcing.ramp=24h",
                                    "--set time.start= --set time.duration=18h --set parameters.late=0"}) {
    CAPTURE(options);
    CHECK(shelf.departure(options) < 0.03);
    CHECK_THAT(shell.output, !mentions("warning"));
  }
  CHECK(shelf.departure("--set boundaries.outside.ramp=true") > 0.1);

  CHECK(shelf.departure("--set boundaries.outside.inverse_barometer=true") > 0.1);

  CHECK(shelf.departure("--set parameters.late=0") > 0.1);
  CHECK_THAT(shell.output, mentions("weather comes late"));
  CHECK(shell.run("swsim nest.yaml -o other.nc --dry-run --set layers=") == 0);
  CHECK_THAT(shell.output, mentions("the parent's `layers`"));

  REQUIRE(shell.run("swsim parent.yaml -o high.nc --set bathymetry.sea_level=2") == 0);
  CHECK(shell.run("swsim nest.yaml -o other.nc --dry-run --set boundaries.parent=high.nc") == 0);
  CHECK_THAT(shell.output, mentions("sea_level: 2 m"));

  const auto refusal = [&](const std::string& assignment) {
    CHECK(shell.run("swsim nest.yaml -o other.nc --dry-run --set '" + assignment + "'") == 2);
    return shell.output;
  };
  CHECK_THAT(refusal("initial.eta1=1"), mentions("remove initial.eta1"));
  CHECK_THAT(refusal("tides={constituents: M2, atlas: {file: m2.nc}}"),
             mentions("the parent brings the tide"));
  CHECK_THAT(refusal("boundaries.parent=parent.diag.nc"), mentions("has no eta1"));
  CHECK_THAT(refusal("time.duration=2 days"), mentions("parent.nc"));
}

TEST_CASE("a tide and an earthquake give a member the same bits in any batch, and across a resume") {
  UserShell shell;
  shell.folder.write("coast.yaml", R"yaml(
parameters: {a: 0.5}
grid: {lon: [10, 12], lat: [40, 41], resolution: 0.1}
bathymetry: {depth: 60 * (11.7 - lon) + 5 * sin(200 * lat)}
physics: {wet_dry: true, roughness_drag: 0.1}
boundaries: {west: level}
tides: {constituents: [M2, K1], boundary: {M2: {amplitude: a, phase: 20 * lat}}}
earthquake: {faults: {lon: 11, lat: 40.5, depth: 10 km, strike: 0, dip: 20, rake: 90, slip: 1, length: 40 km, width: 20 km}}
forcing: {ramp: 30 min}
time: {duration: 3 h, step: 30}
output: {every: 25 min}
ensemble:
  vary: {parameters.a: [0.5, 0.3], tides.self_attraction: [0.09, 0], earthquake.slip_factor: [1, 2], physics.roughness_drag: [0, 0.2]}
)yaml");
  const std::string alone =
      "swsim coast.yaml -o alone.nc --set ensemble= --set parameters.a=0.3 --set tides.self_attraction=0 "
      "--set earthquake.slip_factor=2 --set physics.roughness_drag=0.2";
  REQUIRE(shell.run("swsim coast.yaml && " + alone + " --set time.duration=75min && " + alone +
                    " --resume") == 0);
  const auto surfaces = [&](const std::string& file) {
    return OutputReader(shell.folder / file).read<float>("eta1");
  };
  CHECK((surfaces("coast/member_0001.nc") == surfaces("alone.nc")));
  CHECK((surfaces("coast/member_0000.nc") != surfaces("alone.nc")));
}

}  // namespace swsim::test
