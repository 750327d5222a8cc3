// What must hold over any ground: rest, volume, energy and symmetry.
#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

/// Islands, shelves with one layer, and deeps with two.
const std::string rough_sea = R"(
grid: {lon: [10, 13.7], lat: [40, 42.9], resolution: 0.1}
bathymetry:
  depth: 150 + 170 * sin(3 * lon) * cos(4 * lat) + 30 * sin(41 * lon * lat)
)";
const std::string all_friction = R"(
physics: {viscosity: 50, linear_drag: 1e-4, quadratic_drag: 0.0025, interface_drag: 1e-4}
boundaries: {coast: no-slip}
)";
const std::string mounds = R"(
initial:
  eta1: 0.5 * exp(-((lon - 11.5)^2 + (lat - 41.5)^2) / 0.4^2)
  eta2: 2 * exp(-((lon - 12.5)^2 + (lat - 41)^2) / 0.4^2)
)";

double largest_energy_error(double step_s) {
  Ocean ocean(sea(rough_sea + mounds, {"time.filter=0", fmt::format("time.step={}", step_s)}));
  const double start_j = energy_j(ocean);
  std::vector<double> errors;
  for (int sample = 1; sample <= 100; ++sample) {
    ocean.advance_to_time(sample * 120);
    errors.push_back(energy_j(ocean) / start_j - 1);
  }
  return largest_size(errors);
}

/// One set-up with every term and no symmetry of its own, as it is or turned anticlockwise.
Settings turnable_sea(bool turned) {
  const auto place = [&](double x_km, double y_km) {
    return fmt::format("{} km, {} km", turned ? 116 - y_km : x_km, turned ? x_km : y_km);
  };
  // {0} and {1} are the unturned x and y. {2} and {3} name the unturned axes, and {4} is the second one's
  // sign.
  return sea(fmt::format(
      R"(
grid: {{{5}, f0: 1e-4}}
bathymetry:
  depth: 150 + 170 * sin({0} / 15e3) * cos({1} / 11e3)
physics: {{viscosity: 50, linear_drag: 1e-4, quadratic_drag: 0.0025, interface_drag: 1e-4}}
boundaries:
  coast: no-slip
  {6}: open
  {7}: open
  sponge_width: 6
  outside:
    eta1: 0.2 * sin(t / 900 + {1} / 50e3)
    {2}1: 0.05 * cos({0} / 9e3 + {1} / 20e3)
    {3}2: {4}0.03 * cos({0} / 20e3 + {1} / 9e3)
initial:
  eta2: 3 * sin({0} / 9e3 + {1} / 20e3)
  {2}2: 0.2 * cos({1} / 13e3)
  {3}1: {4}0.3 * sin({0} / 8e3)
forcing:
  wind_{2}: 5 + {1} / 20e3
  cyclone:
    track: [[0, {8}, 25, 990 hPa, 20 km], [6 h, {9}, 30, 980 hPa, 25 km]]
)",
      turned ? "y" : "x", turned ? "(Lx - x)" : "y", turned ? "v" : "u", turned ? "u" : "v",
      turned ? "-" : "", turned ? "nx: 29, ny: 37, dx: 4 km, dy: 3 km" : "nx: 37, ny: 29, dx: 3 km, dy: 4 km",
      turned ? "south" : "west", turned ? "west" : "north", place(20, 30), place(90, 70)));
}

}  // namespace

TEST_CASE("a lake over rough ground stays exactly at rest, whatever its level") {
  const std::string precision = GENERATE("float32", "float64");
  const std::string level = GENERATE("initial={}", "initial={eta1: 0.7, eta2: -3}");
  CAPTURE(precision, level);
  Ocean ocean(sea(rough_sea + all_friction, {"compute.precision=" + precision, level}));
  const Field surface_m = ocean.field(eta1);
  const Field interface_m = ocean.field(eta2);
  ocean.driver.advance_to(1000);
  CHECK(largest_size(difference(ocean.field(eta1), surface_m)) == 0);
  CHECK(largest_size(difference(ocean.field(eta2), interface_m)) == 0);
  for (const auto transport : {hu1, hv1, hu2, hv2}) {
    CHECK(largest_size(ocean.field(transport)) == 0);
  }
}

TEST_CASE("each layer keeps its volume to rounding") {
  const auto [precision, bound] =
      GENERATE(table<std::string, double>({{"float32", 1e-8}, {"float64", 1e-14}}));
  Ocean ocean(sea(rough_sea + all_friction + mounds, {"compute.precision=" + precision}));
  const Diagnostics start = ocean.diagnostics();
  ocean.driver.advance_to(5000);
  const Diagnostics end = ocean.diagnostics();
  REQUIRE(end.max_speed_m_s > 1e-3);
  CHECK(end.entrained_volume_m3 == 0);
  CHECK_THAT(end.volume_m3[0], WithinRel(start.volume_m3[0], bound));
  CHECK_THAT(end.volume_m3[1], WithinRel(start.volume_m3[1], bound));
}

TEST_CASE("without friction, the error of the energy is of second order in the step") {
  const double coarse = largest_energy_error(20);
  const double medium = largest_energy_error(10);
  const double fine = largest_energy_error(5);
  CHECK(coarse < 2e-3);
  CHECK_THAT(std::log2(coarse / medium), WithinAbs(2, 0.1));
  CHECK_THAT(std::log2(medium / fine), WithinAbs(2, 0.1));
}

TEST_CASE("the step limit is where the scheme turns unstable") {
  const auto survives = [](double share_of_limit) {
    Settings settings = sea(R"(
grid: {nx: 32, ny: 32, dx: 1 km, dy: 2 km, f0: 1e-4}
bathymetry: {depth: 200}
initial: {eta1: 0.01 * sin(x * y)}
)");
    settings.time.cfl = share_of_limit;
    settings.time.step_s = Ocean(settings).step_s;  // an automatic one would shorten itself
    Ocean ocean(settings);
    ocean.driver.advance_to(2000);
    return !ocean.driver.failures().front();
  };
  CHECK(survives(0.99));
  CHECK_FALSE(survives(1.02));
}

TEST_CASE("a quarter turn of the set-up turns the result") {
  Ocean plain(turnable_sea(false));
  Ocean turned(turnable_sea(true));
  plain.advance_to_time(5 * 3600);
  turned.advance_to_time(5 * 3600);
  struct Pair {
    std::string_view plain, turned;
    double sign;
  };
  for (const Pair& pair : {Pair{eta1, eta1, 1},
                           {eta2, eta2, 1},
                           {u1, v1, 1},
                           {v1, u1, -1},
                           {u2, v2, 1},
                           {v2, u2, -1},
                           {vorticity1, vorticity1, 1}}) {
    CAPTURE(info_of(pair.plain).name);
    const Field values = turned.field(pair.turned);
    Field turned_back;
    for (int j = 0; j < plain.grid.ny; ++j) {
      for (int i = 0; i < plain.grid.nx; ++i) {
        turned_back.push_back(pair.sign * values[turned.grid.index(turned.grid.nx - 1 - j, i)]);
      }
    }
    CHECK(largest_size(difference(plain.field(pair.plain), turned_back)) < 1e-10 * largest_size(values));
  }
}

TEST_CASE("the entrained volume is what the upper layer gains") {
  // The upper layer outcrops at one coast. In the shallower sea, the lower one runs out first at the other.
  const auto [depth_m, sign] = GENERATE(table<double, double>({{300, 1}, {65, -1}}));
  Ocean ocean(sea(fmt::format(R"(
grid: {{nx: 40, ny: 6, dx: 2 km}}
bathymetry: {{depth: {}}}
physics: {{viscosity: 200, interface_drag: 1e-4}}
forcing: {{tau_x: 1, ramp: 1 day}}
)",
                              depth_m)));
  const Diagnostics start = ocean.diagnostics();
  ocean.advance_to_time(1.5 * day_s);
  const Diagnostics end = ocean.diagnostics();
  REQUIRE_FALSE(ocean.driver.failures().front());
  CHECK(sign * end.entrained_volume_m3 > 1e-3 * start.volume_m3[0]);
  // Leapfrog's two chains of levels differ by about a step's entrainment.
  CHECK_THAT(end.entrained_volume_m3, WithinRel(end.volume_m3[0] - start.volume_m3[0], 1e-3));
  CHECK_THAT(end.volume_m3[0] + end.volume_m3[1], WithinRel(start.volume_m3[0] + start.volume_m3[1], 1e-13));
  CHECK_THAT(std::ranges::min(end.min_thickness_m), WithinAbs(ocean.settings.layers.min_thickness_m, 1e-9));
}

}  // namespace swsim::test
