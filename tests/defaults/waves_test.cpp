// Waves and tides come through whole, with no key that says how finely to sample them.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "tests/defaults/brief_run.hpp"

namespace swsim::test {
namespace {

/// Half of the hump goes east, as a wave of 1 m and about ten minutes.
constexpr const char* hump = R"(
grid: {nx: 400, ny: 3, dx: 2 km}
bathymetry: {depth: 1000 m}
boundaries: {west: open, east: open}
initial: {eta1: 2 * exp(-((x - 150e3) / 15e3)^2)}
time: {duration: 2 h}
output: {variables: [eta1, u1, v1, eta1_max, arrival_time], stations: {Buoy: [541 km, 3 km]}}
)";

constexpr const char* nest = R"(
grid: {nx: 200, ny: 6, dx: 500 m, dy: 1 km, origin: [500 km, 0]}
bathymetry: {depth: 1000 m}
boundaries: {parent: parent.nc}
time: {start: 2000-01-01T00:30, end: 2000-01-01T01:30}
output: {variables: [eta1_max, arrival_time], stations: {Buoy: [541 km, 3 km]}}
)";

}  // namespace

TEST_CASE_METHOD(BriefRun, "a short pulse at a side is not lost between two samples") {
  REQUIRE(launch(R"(
grid: {nx: 200, ny: 3, dx: 200 m}
bathymetry: {depth: 50 m}
boundaries:
  west: open
  east: open
  outside:
    eta1: "x < Lx / 2 && t < 480 ? sin(pi * t / 480)^2 : 0"
    u1: "x < Lx / 2 && t < 480 ? sqrt(9.81 / 50) * sin(pi * t / 480)^2 : 0"
time: {duration: 2 h}
output: {variables: [eta1_max]}
)") == 0);
  CHECK_THAT(last("eta1_max").at(300), WithinAbs(1, 0.05));
}

TEST_CASE_METHOD(BriefRun,
                 "a pulse of height alone enters whole, however late, and under the ramp of a tide") {
  const auto options =
      GENERATE(as<std::string>{}, "--set parameters.at=8h",
               "--set 'tides={constituents: [M2], boundary: {M2: {amplitude: 0.01, phase: 0}}}'");
  REQUIRE(launch(R"(
parameters: {at: 10 min}
grid: {nx: 100, ny: 3, dx: 200 m}
bathymetry: {depth: 50 m}
boundaries: {west: open, outside: {eta1: exp(-((t - at) / 100)^2)}}
time: {duration: 9 h}
output: {every: 1 min, variables: [eta1_max]}
)",
                 options) == 0);
  const std::size_t minute = options.find("8h") != std::string::npos ? 490 : 20;  // before its echo is back
  CHECK_THAT(OutputReader(folder / "run.nc").read("eta1_max", {minute}).at(130), WithinAbs(1, 0.05));
}

TEST_CASE_METHOD(BriefRun, "a nest maps its parent's peaks, and takes all of its wind or none") {
  const std::string windy = std::string(hump) + "forcing: {wind_u: 3, wind_v: 5}";
  REQUIRE(launch(windy, "--set output.every=30s", "parent") == 0);
  const Settings settings = resolved(nest, "--set output=");
  CHECK(settings.output.includes("eta1_max"));
  CHECK(settings.output.includes("arrival_time"));
  CHECK(settings.fields.constant(input::wind_v) == 5);

  REQUIRE(launch(windy, "--overwrite --set output.every=30s --set forcing.wind_v=t/1e3", "parent") == 0);
  CHECK_FALSE(resolved(nest).fields[input::wind_u]);
  CHECK_THAT(output, mentions("lacks its parent's weather"));
}

TEST_CASE_METHOD(BriefRun, "a station's series holds the peak that passes it") {
  REQUIRE(launch(hump) == 0);
  CHECK(last("eta1_max").at(670) > 0.95);
  CHECK_THAT(highest("station_eta1", "run.diag.nc"), WithinRel(last("eta1_max").at(670), 0.01));
}

TEST_CASE_METHOD(BriefRun, "a nest refuses snapshots that miss its wave, and keeps its parent's clock") {
  REQUIRE(launch(hump, "", "parent") == 0);
  CHECK(launch(nest) == 2);
  CHECK_THAT(output, mentions("Run it again with output.every at"));

  REQUIRE(launch(hump, "--overwrite --set output.every=30s", "parent") == 0);
  REQUIRE(launch(nest) == 0);
  CHECK_THAT(last("eta1_max").at(482), WithinAbs(1, 0.05));
  CHECK_THAT(last("arrival_time").at(482), WithinAbs(last("arrival_time", "parent.nc").at(670), 30));
}

TEST_CASE_METHOD(BriefRun, "a tide of heights alone stands in a gulf as theory has it, from any phase") {
  const int phase_deg = GENERATE(45, 135);
  const auto side = GENERATE(as<std::string>{}, "open", "level");
  CAPTURE(phase_deg, side);
  REQUIRE(launch(fmt::format(R"(
grid: {{nx: 50, ny: 3, dx: 2 km}}
bathymetry: {{depth: 50 m}}
physics: {{manning: 0.025}}
boundaries: {{west: {}}}
tides: {{constituents: [M2], boundary: {{M2: {{amplitude: 1 m, phase: {}}}}}}}
time: {{duration: 4 days}}
output: {{variables: [eta1_max], harmonics: {{}}}}
)",
                             side, phase_deg)) == 0);
  const double wavenumber_per_m = 2 * std::numbers::pi / 44714 / std::sqrt(9.81 * 50);
  const double at_head_m = 1 / std::cos(wavenumber_per_m * 99e3);
  CHECK_THAT(highest("eta1_M2_amplitude", "run.harmonics.nc"), WithinRel(at_head_m, 0.01));
  // The nodal factor is 1.02 in January 2000. A start without a ramp would double the height.
  CHECK_THAT(highest("eta1_max"), WithinRel(1.02 * at_head_m, 0.05));
  // A step's delay would be 0.5 degrees.
  CHECK_THAT(last("eta1_M2_phase", "run.harmonics.nc").at(50), WithinAbs(phase_deg, 0.15));
}

TEST_CASE_METHOD(BriefRun, "self-attraction does not inflate a set-up, in a region or on the globe") {
  const auto grid = GENERATE(as<std::string>{}, "{lon: [-95, -93], lat: [28, 29], resolution: 0.1}",
                             "{lon: [-180, 180], lat: [-10, 10], resolution: 5}");
  const std::string windy = "grid: " + grid + R"(
bathymetry: {depth: 2000 m}
physics: {linear_drag: 0.1}
forcing: {tau_y: 1, ramp: 1 day}
time: {duration: 3 days}
output: {variables: [eta1]}
)";
  REQUIRE(launch(windy, "", "plain") == 0);
  REQUIRE(launch(windy + "tides: {constituents: [Sa]}") == 0);  // which has no potential
  CHECK_THAT(last("eta1").back(), WithinRel(last("eta1", "plain.nc").back(), 0.01));
}

TEST_CASE_METHOD(BriefRun, "a second layer leaves a shallow bay as deep as it is") {
  const std::string bay = R"(
grid: {nx: 50, ny: 3, dx: 1 km}
bathymetry: {depth: "x < 2000 ? 30 : 3"}
physics: {manning: 0.025}
forcing: {tau_x: 0.5, ramp: 1 day}
time: {duration: 2 days}
)";
  REQUIRE(launch(bay, "", "one") == 0);
  REQUIRE(launch(bay + "layers: {upper_thickness: 100 m}") == 0);
  CHECK(last("eta1").back() > 0.35);
  CHECK_THAT(last("eta1").back(), WithinRel(last("eta1", "one.nc").back(), 0.01));
}

TEST_CASE_METHOD(BriefRun, "the one shallow cell of a steep, fixed shore is deepened for two layers") {
  const std::string cliff = R"(
grid: {nx: 10, ny: 3, dx: 1 km}
bathymetry: {depth: 300.1 - 0.04 * x}
layers: {upper_thickness: 100 m}
time: {duration: 1 h}
)";
  CHECK(resolved(cliff).bathymetry.min_depth_m == 10);
  CHECK(resolved(cliff, "--set layers=").bathymetry.min_depth_m == 0);
  CHECK(resolved(cliff, "--set physics.wet_dry=true").bathymetry.min_depth_m == 0);
}

TEST_CASE_METHOD(BriefRun, "land that starts wet is on the flood map") {
  REQUIRE(launch(R"(
grid: {nx: 60, ny: 3, dx: 200 m}
bathymetry: {elevation: "x < 4000 ? -5 : 0.1"}
physics: {wet_dry: true, manning: 0.025}
initial: {eta1: 0.3}
boundaries: {west: level, outside: {eta1: 0.3 + 3 * t / 21600}}
time: {duration: 6 h}
output: {variables: [flood_depth_max]}
)") == 0);
  CHECK_THAT(last("flood_depth_max").at(30), WithinAbs(3.2, 0.1));
  CHECK(std::isnan(last("flood_depth_max").at(10)));
}

}  // namespace swsim::test
