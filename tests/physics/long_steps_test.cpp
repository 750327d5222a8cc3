// The split scheme against leapfrog and at its limit, and what float32 keeps of weak forces.
#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

double relative_rms(const Field& values, const Field& expected) {
  return rms_of(difference(values, expected)) / rms_of(expected);
}

}  // namespace

TEST_CASE("split steps give leapfrog's answer for a tide that comes in over a ridge") {
  const auto side = GENERATE(as<std::string>{}, "open", "level");
  const auto config = fmt::format(R"(
grid: {{nx: 96, ny: 3, dx: 4 km, f0: 5e-5}}
bathymetry: {{depth: 2000 - 1200 * exp(-((x - Lx / 2) / 25e3)^2)}}
physics: {{viscosity: 50}}
boundaries: {{west: {}, east: open, south: periodic, north: periodic, outside: {{eta1: 0.5 * sin(t / 7116) * (x < Lx / 2)}}}}
forcing: {{ramp: 12 h}}
)",
                                  side);
  Ocean plain(sea(config, {"time.step=8", "time.filter=0.05"}));
  Ocean split(sea(config, {"time.step=200", "time.scheme=split"}));
  plain.advance_to_time(160e3);
  split.advance_to_time(160e3);
  CAPTURE(side);
  CHECK(relative_rms(split.field(eta1), plain.field(eta1)) < 0.005);
  // Within the zones of the sides, the transport depends on the length of the steps that relax it.
  const auto between_zones = [](const Field& field) { return Field(field.begin() + 17, field.begin() + 80); };
  CHECK(relative_rms(between_zones(split.field(hu2)), between_zones(plain.field(hu2))) < 0.005);
  CHECK(relative_rms(split.field(eta2), plain.field(eta2)) < 0.03);
}

TEST_CASE("the automatic split step is stable in a current of time.max_speed") {
  Ocean ocean(sea(doubly_periodic + R"(
grid: {nx: 32, ny: 32, dx: 2 km}
bathymetry: {depth: 4000}
initial: {u1: 2.8, v1: 2.8, u2: 2.8, v2: 2.8, eta2: 0.1 * sin(x * y / 1e6), eta1: 0.001 * cos(x * y / 7e5)}
)",
                  {"time.scheme=split"}));
  CHECK(ocean.step_s > 100);
  ocean.driver.advance_to(3000);
  CHECK(largest_size(ocean.field(eta2)) < 0.2);
  CHECK(largest_size(ocean.field(eta1)) < 0.002);
  CHECK(ocean.diagnostics().courant < 1);
}

TEST_CASE("split steps give leapfrog's answer in a broad tidal race") {
  // A pit in the land sets the number of substeps, and so their reach.
  const double pit_m = GENERATE(25, 2000);
  const auto kind = GENERATE(as<std::string>{}, "physics.wet_dry=true", "physics.wet_dry=false",
                             "layers={upper_thickness: 12, density: [1000, 1027]}");
  const auto config = fmt::format(R"yaml(
grid: {{nx: 80, ny: 14, dx: 500 m, f0: 1e-4}}
bathymetry: {{depth: "y < 500 && abs(x - 20e3) < 500 ? {} : y < 1000 ? -10 : 25 + sin(x / 1700) * cos(y / 1300)"}}
physics: {{wet_dry: true, manning: 0.02}}
boundaries: {{west: level, east: level, outside: {{eta1: 3 * (0.5 - x / Lx) * sin(t / 7116)}}}}
forcing: {{ramp: 3 h}}
output: {{variables: [eta1_max]}}
)yaml",
                                  pit_m);
  Ocean plain(sea(config, {"layers=null", kind, "time.step=1"}));
  Ocean split(sea(config, {"layers=null", kind, "time.scheme=split"}));
  split.advance_to_time(5 * 3600);
  plain.advance_to_time(split.time_s());
  CAPTURE(pit_m, kind, split.step_s);
  CHECK(plain.diagnostics().max_speed_m_s > 2.5);
  CHECK(relative_rms(split.field(hu1), plain.field(hu1)) < 0.01);
  CHECK(largest_size(difference(split.field(eta1_max), plain.field(eta1_max))) < 0.02);
}

TEST_CASE("a high viscosity feeds no waves on a shelf in split steps") {
  const auto coast = GENERATE(as<std::string>{}, "physics.wet_dry=true", "physics.wet_dry=false");
  const std::string config = R"yaml(
grid: {nx: 60, ny: 30, dx: 10 km, f0: 1e-4}
bathymetry: {depth: 12 + 2000 * (1 + tanh((x - 450e3) / 20e3))}
physics: {viscosity: 6000, quadratic_drag: 0.0025}
forcing: {tau_y: 0.1, ramp: 1 day}
)yaml";
  Ocean plain(sea(config, {"layers=null", coast}));
  Ocean split(sea(config, {"layers=null", coast, "time.scheme=split"}));
  split.advance_to_time(6 * day_s);
  plain.advance_to_time(split.time_s());
  CAPTURE(coast, split.step_s);
  CHECK(relative_rms(split.field(eta1), plain.field(eta1)) < 0.01);
}

TEST_CASE("substeps that span only part of the leap keep the speed of a wave") {
  Ocean ocean(sea(doubly_periodic + R"(
grid: {nx: 256, ny: 3, dx: 1 km}
bathymetry: {depth: 4000}
initial: {eta1: 0.01 * cos(2 * pi * x / Lx)}
)",
                  {"layers=null", "time.scheme=split", "time.step=40"}));
  const double frequency_per_s = 2 * pi / 256e3 * std::sqrt(gravity * 4000);
  ocean.advance_to_time(10.25 * 2 * pi /
                        frequency_per_s);  // the surface is nearly flat, so its height shows the phase
  const double crest_m = std::hypot(ocean.field(eta1)[0], ocean.field(u1)[64] * std::sqrt(4000 / gravity));
  CHECK_THAT(ocean.field(eta1)[0] / crest_m, WithinAbs(std::cos(frequency_per_s * ocean.time_s()), 0.05));
}

TEST_CASE("float32 feels a drag or a wind that changes a deep current by under its last digit in a step") {
  const auto scheme = GENERATE(as<std::string>{}, "time.scheme=leapfrog", "time.scheme=split");
  const auto spacing = GENERATE(as<std::string>{}, "grid.dx=5 km", "grid.dx=1 km", "grid.dx=50 m");
  const double start_m_s = GENERATE(0.02, 0.03);
  CAPTURE(scheme, spacing, start_m_s);
  const auto slowing_m_s2 = [&](const std::string& force) {
    Ocean ocean(sea(doubly_periodic + "grid: {nx: 16, ny: 3, dx: 1 km}\nbathymetry: {depth: 4000}\nphysics: "
                                      "{quadratic_drag: 1e-30}\nforcing: {tau_x: 1e-30}",
                    {"layers=null", "compute.precision=float32", fmt::format("initial.u1={}", start_m_s),
                     scheme, spacing, force}));
    ocean.driver.advance_to(scheme.ends_with("split") ? 1000 : 100000);
    return (start_m_s - ocean.field(u1)[0]) / ocean.time_s();
  };
  CHECK_THAT(slowing_m_s2("physics.quadratic_drag=0.0025"),
             WithinRel(0.0025 * start_m_s * start_m_s / 4000, 0.05));
  CHECK_THAT(slowing_m_s2("forcing.tau_x=-0.001"), WithinRel(0.001 / upper_density / 4000, 0.05));
}

TEST_CASE("the automatic split step bears the interface drag on a thin layer") {
  Ocean ocean(sea(R"(
grid: {nx: 30, ny: 20, dx: 20 km, f0: 5e-5}
bathymetry: {depth: 5 + x / 3000}
physics: {interface_drag: 1 mm/s, quadratic_drag: 0.0025, viscosity: 200}
forcing: {tau_y: 0.05}
)",
                  {"time.scheme=split", "layers.upper_thickness=10"}));
  ocean.advance_to_time(10 * day_s);
  CHECK(ocean.diagnostics().max_speed_m_s < 0.3);
}

}  // namespace swsim::test
