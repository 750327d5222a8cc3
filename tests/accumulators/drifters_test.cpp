#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/storms/cyclone.hpp"
#include "tests/accumulators/gathered.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

/// A calm, periodic sea of 160 km by 160 km, with one drifter in the middle.
Settings calm_sea(const std::vector<std::string>& overrides) {
  return settings_of(all_sides_periodic + R"(
grid: {nx: 16, ny: 16, dx: 10 km, f0: 0}
bathymetry: {depth: 100}
layers: {upper_thickness: 40}
forcing: {wind_u: 0}
drifters: {one: {at: [83 km, 86 km]}}
time: {duration: 10 days, step: 50 s})",
                     overrides);
}

Field of_drifters(const Ocean& ocean, const std::string& variable) {
  return gathered(ocean, "drifters", variable);
}

double mean_product(const Field& a, double about_a, const Field& b, double about_b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus<>(),
                            [&](double x, double y) { return (x - about_a) * (y - about_b); }) /
         a.size();
}

}  // namespace

TEST_CASE("drifters in either layer follow their inertial circles, to second order") {
  const auto worst_miss_m = [](const std::string& step) {
    Ocean ocean(calm_sea({"grid.f0=1e-4", "grid.dx=100km", "initial={u1: 0.5, v2: 0.2}", "time.filter=0",
                          "time.step=" + step, "drifters.deep={at: [300 km, 86 km], layer: 2}"}));
    double worst_m = 0;
    for (int hours = 1; hours < 18; ++hours) {
      ocean.advance_to_time(hours * 3600);
      const double turn = 1e-4 * ocean.time_s();
      const Field x = of_drifters(ocean, "x");
      const Field y = of_drifters(ocean, "y");
      worst_m = std::max(
          {worst_m,
           std::hypot(x[0] - 83e3 - 5000 * std::sin(turn), y[0] - 86e3 - 5000 * (std::cos(turn) - 1)),
           std::hypot(x[1] - 300e3 - 2000 * (1 - std::cos(turn)), y[1] - 86e3 - 2000 * std::sin(turn))});
    }
    return worst_m;
  };
  const double with_long_steps_m = worst_miss_m("30");
  CHECK(with_long_steps_m < 4);  // on a circle of 5 km
  CHECK_THAT(with_long_steps_m / worst_miss_m("15"), WithinAbs(4, 0.4));
}

TEST_CASE("a drifter in an eddy keeps its distance from the centre") {
  // Solid rotation at 0.1 / 3600 rad/s, which the surface's bowl holds.
  Ocean ocean(
      calm_sea({"grid={nx: 48, ny: 48, dx: 5 km, f0: 0}", "time.step=20",
                "initial.u1=-(y - 120e3) / 36000 * exp(-(((x - 120e3)^2 + (y - 120e3)^2) / 80e3^2)^3)",
                "initial.v1=(x - 120e3) / 36000 * exp(-(((x - 120e3)^2 + (y - 120e3)^2) / 80e3^2)^3)",
                "layers.upper_thickness=1000", "drifters.one.at=[132 km, 120 km]"}));
  ocean.advance_to_time(72000);
  const double east_m = of_drifters(ocean, "x").front() - 120e3;
  const double north_m = of_drifters(ocean, "y").front() - 120e3;
  CHECK_THAT(std::hypot(east_m, north_m), WithinRel(12e3, 0.005));
  CHECK_THAT(std::atan2(north_m, east_m), WithinRel(2, 0.005));
}

TEST_CASE("a random walk spreads as 2 K t, and a release fills its disc evenly") {
  Ocean ocean(calm_sea({"drifters.one={at: [83 km, 86 km], count: 20000, diffusivity: 500, start: 1010 s}",
                        "drifters.disc={at: [83 km, 86 km], count: 20000, radius: 30 km}"}));
  ocean.advance_to_time(1050 + 20000);
  const Field all_x = of_drifters(ocean, "x");
  const Field all_y = of_drifters(ocean, "y");
  for (const auto& [first, variance_m2] :
       {std::pair{0, 2 * 500 * 20000.0}, std::pair{20000, 30e3 * 30e3 / 4}}) {
    const Field x(all_x.begin() + first, all_x.begin() + first + 20000);
    const Field y(all_y.begin() + first, all_y.begin() + first + 20000);
    // Each bound is three standard errors.
    CHECK_THAT(mean_product(x, 83e3, x, 83e3), WithinRel(variance_m2, 0.03));
    CHECK_THAT(mean_product(y, 86e3, y, 86e3), WithinRel(variance_m2, 0.03));
    CHECK_THAT(mean_product(x, 83e3, y, 86e3) / variance_m2, WithinAbs(0, 0.021));
    CHECK_THAT(std::reduce(x.begin(), x.end()) / x.size(), WithinAbs(83e3, 0.021 * std::sqrt(variance_m2)));
  }
}

TEST_CASE("windage adds its share of the wind, and carries a drifter across a periodic side") {
  const double wind_m_s = GENERATE(3, 20, 40);
  Ocean ocean(
      calm_sea({fmt::format("forcing={{wind_u: {}, wind_v: {}}}", 0.6 * wind_m_s, -0.8 * wind_m_s),
                "drifters={plain: {at: [159 km, 1 km]}, blown: {at: [159 km, 1 km], windage: 0.03}}"}));
  ocean.advance_to_time(30000);
  const Field x = of_drifters(ocean, "x");
  const Field y = of_drifters(ocean, "y");
  CHECK_THAT(std::remainder(x[1] - x[0], 160e3), WithinRel(0.03 * 0.6 * wind_m_s * 30000, 1e-3));
  CHECK_THAT(std::remainder(y[1] - y[0], 160e3), WithinRel(-0.03 * 0.8 * wind_m_s * 30000, 1e-3));
  CHECK((x[1] < 80e3 && y[1] > 80e3));
}

TEST_CASE("where only a stress is given, windage takes the wind that would exert it") {
  // Garratt's drag coefficient at 20 m/s is 0.00209.
  Ocean ocean(calm_sea({fmt::format("forcing={{tau_x: {}, ramp: 1 day}}", air_density_kg_m3 * 0.00209 * 400),
                        "drifters.blown={at: [83 km, 86 km], windage: 0.03}"}));
  ocean.advance_to_time(30000);
  const Field x = of_drifters(ocean, "x");
  CHECK_THAT(x[1] - x[0], WithinRel(0.03 * 20 * 30000, 1e-3));
}

TEST_CASE("drifters strand on a coast that no random step jumps, and leave by an open side") {
  Ocean ocean(calm_sea({"bathymetry.depth=\"x > 100e3 && x < 110e3 ? 0 : 100\"",
                        "boundaries={west: open, south: periodic, north: periodic, sponge_width: 3}",
                        "drifters.one={at: [70 km, 86 km], count: 4000, diffusivity: 1e5}"}));
  ocean.advance_to_time(2 * 86400);  // the number afloat falls by e every three hours
  const Field x = of_drifters(ocean, "x");
  const Field stranded = of_drifters(ocean, "stranded");
  CHECK(std::ranges::all_of(x, [](double x_m) { return x_m <= 100e3 || x_m == fill_value; }));
  CHECK(
      std::ranges::equal(x, stranded, [](double x_m, double flag) { return (x_m == 100e3) == (flag == 1); }));
  // The gambler's ruin between x = 10 km and 100 km. A step of 12.6 km overshoots each by 0.58 of that on
  // average.
  CHECK_THAT(std::ranges::count(stranded, 1) / 4000.0, WithinAbs((60 + 7.4) / (90 + 14.8), 0.025));
  CHECK(std::ranges::count(stranded, 1) + std::ranges::count(x, fill_value) == 4000);

  const Field passage = ocean.field("drifter_passage");
  const Field share = ocean.field("drifter_share");
  CHECK((passage[9] == 1 && std::isnan(passage[10]) && passage[11] == 0));
  double at_coast = 0;
  for (int j = 0; j < 16; ++j) {
    at_coast += share[ocean.grid.index(9, j)];
  }
  CHECK_THAT(at_coast, WithinRel(std::ranges::count(stranded, 1) / 4000.0, 1e-9));
}

TEST_CASE("a drifter crosses the date line at the speed of its latitude") {
  Ocean ocean(settings_of(R"(
grid: {lon: [-180, 180], lat: [50, 70], resolution: 2}
bathymetry: {depth: 100}
layers: {upper_thickness: 40}
boundaries: {west: periodic, east: periodic}
initial: {eta1: -2 * 7.292115e-5 * 6.371e6 * 0.2 / 9.81 * (0.5 - cos(lat * pi / 180)), u1: 0.2, u2: 0.2,
          eta2: -2 * 7.292115e-5 * 6.371e6 * 0.2 / 9.81 * (0.5 - cos(lat * pi / 180))}
forcing: {wind_u: 0}
drifters: {one: {at: [179.9, 60.4]}}
time: {duration: 1 day})"));
  ocean.advance_to_time(86400);
  const double degrees =
      0.2 * ocean.time_s() / (earth_radius_m * std::cos(60.4 * radians_per_degree)) / radians_per_degree;
  CHECK_THAT(of_drifters(ocean, "lon").front() + 360 - 179.9, WithinRel(degrees, 0.005));
  CHECK_THAT(of_drifters(ocean, "lat").front(), WithinAbs(60.4, 0.002));
}

TEST_CASE("a drifter on a tidal flat strands on the ebb and floats on the flood") {
  Ocean ocean(settings_of(R"(
grid: {nx: 8, ny: 4, dx: 1 km}
bathymetry: {depth: "x < 6e3 ? 30 : x < 7e3 ? 0.2 : -5"}
physics: {wet_dry: true, linear_drag: 0.01}
boundaries: {west: level, outside: {eta1: -0.8 * sin(2 * pi * t / 43200)}}
drifters: {flat: {at: [6.99 km, 2 km]}, ashore: {at: [7.5 km, 2 km]}}
time: {duration: 1 day})"));
  for (const auto& [hours, stranded] : {std::pair{0, 0}, std::pair{5, 1}, std::pair{9, 0}}) {
    ocean.advance_to_time(hours * 3600);
    CHECK(of_drifters(ocean, "stranded") == Field{static_cast<double>(stranded), 1});
  }
  CHECK(of_drifters(ocean, "x").back() == 7500);
}
