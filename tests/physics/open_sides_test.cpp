// What leaves through an open side, and what comes in.
#include "sim/io/output/output_reader.hpp"
#include "tests/physics/sea.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {
namespace {

constexpr int zone = 16;  // cells
const std::string channel = R"(
grid: {nx: 160, ny: 3, dx: 1 km}
bathymetry: {depth: 200}
boundaries: {west: open, east: open}
)";

Mode mode_named(const std::string& name) {
  const Modes modes(sea(channel), 200);
  return name == "surface" ? modes.surface : modes.internal;
}

/// The fields of a wave that lifts the interface by `shape`, and runs with or against (`heading` 1 or -1) the
/// velocity `component`.
std::string travelling(const Mode& mode, const std::string& shape, char component = 'u', int heading = 1) {
  const double surface = 1 / mode.interface_over_surface;
  return fmt::format("{{eta1: '{1} * {0}', eta2: '{0}', {2}1: '{3} * {0}', {2}2: '{4} * {0}'}}", shape,
                     surface, component, heading * gravity * surface / mode.speed_m_s,
                     heading * mode.speed_m_s / 150);
}

double share_of_energy_left(Ocean& ocean, double time_s) {
  const double start_j = energy_j(ocean);
  ocean.advance_to_time(time_s);
  return energy_j(ocean) / start_j;
}

/// The lowest and highest amplitude of the interface between the zones, over one period.
std::ranges::minmax_result<double> amplitudes_m(Ocean& ocean, double from_s, double period_s) {
  constexpr int samples = 20;
  std::vector<std::vector<double>> histories(ocean.grid.nx - 2 * zone);
  for (int sample = 0; sample < samples; ++sample) {
    ocean.advance_to_time(from_s + sample * period_s / samples);
    const Field interface_m = ocean.field(eta2);
    for (std::size_t i = 0; i < histories.size(); ++i) {
      histories[i].push_back(std::numbers::sqrt2 * interface_m[zone + i]);
    }
  }
  std::vector<double> amplitudes(histories.size());
  std::ranges::transform(histories, amplitudes.begin(), rms_of);
  return std::ranges::minmax(amplitudes);
}

}  // namespace

TEST_CASE("under 0.5% of a pulse's energy comes back from an open side") {
  const std::string name = GENERATE("surface", "internal");
  const auto [side, axis, heading] = GENERATE(table<std::string, char, int>(
      {{"west", 'x', -1}, {"east", 'x', 1}, {"south", 'y', -1}, {"north", 'y', 1}}));
  CAPTURE(name, side);
  const Mode mode = mode_named(name);
  const std::string pulse = fmt::format("0.01 * exp(-(({} - 80e3) / 8e3)^2)", axis);
  // The other sides are walls, so whatever comes back stays until the pulse would be back at its start.
  Ocean ocean(sea(channel, {axis == 'x' ? "grid.nx=160" : "grid={nx: 3, ny: 160, dx: 1 km}",
                            "boundaries={" + side + ": open}",
                            "initial=" + travelling(mode, pulse, axis == 'x' ? 'u' : 'v', heading)}));
  CHECK(share_of_energy_left(ocean, 40e3 / mode.speed_m_s) > 0.99);
  CHECK(share_of_energy_left(ocean, 160e3 / mode.speed_m_s) < 0.005);
}

TEST_CASE("a wave given by its height and velocity enters with its amplitude and phase") {
  const std::string name = GENERATE("surface", "internal");
  CAPTURE(name);
  const Mode mode = mode_named(name);
  constexpr double wavelength_m = 100e3;
  const double period_s = wavelength_m / mode.speed_m_s;
  const std::string wave = fmt::format("0.01 * sin(2*pi * (x / {} - t / {}))", wavelength_m, period_s);
  Settings settings =
      sea(channel, {"boundaries.outside=" + travelling(mode, wave),
                    fmt::format("forcing={{ramp: {}, interval: {}}}", period_s, period_s / 60)});
  Ocean at_usual_step(settings);
  const auto [lowest_m, highest_m] = amplitudes_m(at_usual_step, 4 * period_s, period_s);
  CHECK_THAT(lowest_m, WithinRel(0.01, 0.01));
  CHECK_THAT(highest_m, WithinRel(0.01, 0.01));

  // The outside acts a step late, so the phase is right only when the step is a small part of the period.
  settings.time.step_s = period_s / (name == "surface" ? 2000 : 16000);
  Ocean ocean(settings);
  ocean.advance_to_time(5 * period_s);
  const Field errors_m =
      difference(ocean.field(eta2), at_centres(ocean.grid, [&](double x, double) {
                   return 0.01 * std::sin(2 * pi * (x / wavelength_m - ocean.time_s() / period_s));
                 }));
  CHECK(largest_size({errors_m.begin() + zone, errors_m.begin() + ocean.grid.nx - zone}) < 0.02 * 0.01);
}

TEST_CASE("a long tide given by its height alone enters at half its amplitude") {
  constexpr double period_s = 44712;
  const std::string tide = fmt::format("0.01 * sin(2*pi * t / {}) * (x < Lx/2)", period_s);
  Ocean ocean(sea(channel, {"boundaries.outside.eta1=" + tide, "boundaries.outside.eta2=0.75 * " + tide}));
  const auto [lowest_m, highest_m] = amplitudes_m(ocean, period_s, period_s);
  CHECK_THAT(lowest_m, WithinRel(0.75 * 0.01 / 2, 0.01));
  CHECK_THAT(highest_m, WithinRel(0.75 * 0.01 / 2, 0.01));
}

TEST_CASE("a Kelvin wave leaves where its coast meets an open side") {
  const Mode mode = mode_named("internal");
  const std::string wave =
      fmt::format("0.01 * exp(-((x - 80e3) / 16e3)^2 - (y - 6e3) / {})", mode.speed_m_s / 1e-4);
  Ocean ocean(sea(R"(
grid: {nx: 80, ny: 32, dx: 2 km, f0: 1e-4}
bathymetry: {depth: 200 * (y > 6e3)}
boundaries: {east: open}
)",
                  {"initial=" + travelling(mode, wave)}));
  CHECK(share_of_energy_left(ocean, 160e3 / mode.speed_m_s) < 0.005);
}

TEST_CASE("the zone stops at land, so a lagoon inside it is left alone") {
  Ocean ocean(sea(R"(
grid: {nx: 48, ny: 20, dx: 1 km}
bathymetry: # a ring of land, and a headland on the open side
  depth: 30 * (abs(hypot(x - 8e3, y - 8e3) - 4e3) > 1e3) * (x + Ly - y > 4e3)
boundaries: {west: open, outside: {eta1: 0.3}}
forcing: {ramp: 6 h}
)"));
  ocean.advance_to_time(3 * day_s);
  const Field surface_m = ocean.field(eta1);
  CHECK(surface_m[ocean.grid.index(8, 8)] == 0);
  CHECK_THAT(surface_m[ocean.grid.index(14, 8)], WithinRel(0.3, 1e-3));
  CHECK_THAT(surface_m.back(), WithinRel(0.3, 1e-3));
}

TEST_CASE("high pressure pushes water out through an open side, unless the outside has that in it already") {
  const bool barometer = GENERATE(true, false);
  Ocean ocean(
      sea(channel + "forcing: {pressure: 1000, ramp: 6 h}",
          {"bathymetry.depth=40", fmt::format("boundaries.outside.inverse_barometer={}", barometer)}));
  ocean.advance_to_time(day_s);
  const double expected_m = barometer ? -1000 / (upper_density * gravity) : 0;
  const auto [lowest_m, highest_m] = std::ranges::minmax(ocean.field(eta1));
  CHECK_THAT(lowest_m, WithinAbs(expected_m, 1e-5));
  CHECK_THAT(highest_m, WithinAbs(expected_m, 1e-5));
}

TEST_CASE("a region that a parent run's snapshots drive follows the parent") {
  const std::string common = R"(
bathymetry: {depth: 200 + 10 * (lat - 40)}
layers: {upper_thickness: 50}
compute: {precision: float64}
time: {duration: 4 h, step: 15}
output: {every: 5 min}
)";
  UserShell shell;
  shell.folder.write("parent.yaml", common + R"(
grid: {lon: [0, 12], lat: [36, 44], resolution: 0.1}
initial: {eta1: 0.1 * exp(-((lon - 2)^2 + (lat - 39)^2) / 0.9^2)}
)");
  std::string child = common + R"(
grid: {lon: [5, 11], lat: [37, 43], resolution: 0.1}
forcing: {interval: 5 min}
boundaries:
  west: open
  east: open
  south: open
  north: open
  outside:
)";
  for (const char* const name : {"eta1", "eta2", "u1", "v1", "u2", "v2"}) {
    child += fmt::format("    {0}: {{file: parent.nc, variable: {0}}}\n", name);
  }
  shell.folder.write("child.yaml", child);
  REQUIRE(shell.run("swsim parent.yaml && swsim child.yaml") == 0);

  const OutputReader parent(shell.folder / "parent.nc");
  const OutputReader region(shell.folder / "child.nc");
  std::vector<double> expected_m;
  std::vector<double> measured_m;
  for (std::size_t record = 0; record < region.read("time").size(); ++record) {
    expected_m.push_back(parent.read("eta1", {record, 40, 80}).front());
    measured_m.push_back(region.read("eta1", {record, 30, 30}).front());
  }
  REQUIRE(largest_size(expected_m) > 0.005);
  CHECK(largest_size(difference(measured_m, expected_m)) < 0.03 * largest_size(expected_m));
}

TEST_CASE("a head between two level sides drives Torricelli's speed, and no more") {
  const auto scheme = GENERATE(as<std::string>{}, "time.scheme=leapfrog", "time.scheme=split");
  const double direction = GENERATE(1, -1);
  Ocean ocean(sea(fmt::format(R"(
grid: {{nx: 12, ny: 3, dx: 500 m}}
bathymetry: {{depth: 50}}
boundaries: {{west: level, east: level, outside: {{eta1: {} * (1 - 2 * (x > Lx / 2))}}}}
forcing: {{ramp: 1 h}}
)",
                              0.05 * direction),
                  {"layers=null", scheme}));
  ocean.advance_to_time(day_s / 2);
  const double head_m = std::abs(ocean.field(eta1)[0] - ocean.field(eta1)[11]);
  CHECK(head_m > 0.09);
  CHECK_THAT(ocean.field(u1)[6], WithinRel(direction * std::sqrt(2 * gravity * head_m), 0.005));
}

TEST_CASE("a quick, shallow outflow follows its backwater curve to a level side") {
  const auto step = GENERATE(as<std::string>{}, "time.scheme=leapfrog", "time.step=2", "time.scheme=split");
  const double direction = GENERATE(1, -1);
  Ocean ocean(sea(fmt::format(R"(
grid: {{nx: 3, ny: 61, dx: 500 m}}
bathymetry: {{depth: 8}}
physics: {{wet_dry: true, quadratic_drag: 0.0025}}
boundaries: {{south: level, north: level, outside: {{eta1: {} * (1 - 2 * (y > Ly / 2))}}}}
forcing: {{ramp: 2 h}}
)",
                              2.5 * direction),
                  {"layers=null", step}));
  ocean.advance_to_time(day_s / 2);
  // The steady flux q per width loses g h³ - q² times the surface's slope to the drag, and q² / 2gh² to get
  // going.
  const double inflow_m = 10.5;
  const double outflow_m = 5.5;
  const double flux_m2_s = std::sqrt(gravity * (std::pow(inflow_m, 4) - std::pow(outflow_m, 4)) / 4 /
                                     (0.0025 * 30e3 + 1.5 * inflow_m - outflow_m));
  CAPTURE(step, direction);
  CHECK_THAT(ocean.field(hv1)[ocean.grid.index(1, 30)], WithinRel(direction * flux_m2_s, 0.01));
}

TEST_CASE("a nearly critical outflow by a level side is steady in split steps") {
  Ocean ocean(sea(R"(
grid: {nx: 60, ny: 3, dx: 50 m}
bathymetry: {depth: 2}
physics: {wet_dry: true, manning: 0.015}
boundaries: {west: level, east: level, outside: {eta1: 1 - 2 * (x > Lx / 2)}}
forcing: {ramp: 20 min}
)",
                  {"layers=null", "time.scheme=split"}));
  ocean.advance_to_time(2 * 3600);
  const Field flux_m2_s = ocean.field(hu1);
  CHECK(flux_m2_s[30] > 4);
  CHECK_THAT(flux_m2_s[59], WithinRel(flux_m2_s[30], 0.001));
}

TEST_CASE("a level side lets an internal wave out") {
  const auto scheme = GENERATE(as<std::string>{}, "time.scheme=leapfrog", "time.scheme=split");
  Ocean ocean(sea(R"(
grid: {nx: 120, ny: 3, dx: 2 km}
bathymetry: {depth: 200}
boundaries: {west: level, east: level}
initial: {eta2: 2 * exp(-((x - Lx / 2) / 12e3)^2)}
)",
                  {scheme}));
  ocean.advance_to_time(12 * 3600);
  REQUIRE(largest_size(ocean.field(eta2)) > 0.9);
  ocean.advance_to_time(2.2 * day_s);
  CHECK(largest_size(ocean.field(eta2)) < 0.05);
}

}  // namespace swsim::test
