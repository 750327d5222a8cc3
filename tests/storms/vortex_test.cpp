// The winds and pressures that the device makes from a track.
#include "sim/storms/cyclone.hpp"

#include "tests/physics/sea.hpp"
#include "tests/storms/samples.hpp"

namespace swsim::test {
namespace {

// The eye lies on a cell's centre, so each quadrant's middle runs through cells, at steps of 10√2 km.
constexpr int eye_cell = 32;
constexpr double diagonal_m = 14142.1356237;
constexpr std::array<CellIndex, 4> diagonals{{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};

/// In diagonal steps, for 34, 50 and 64 kt.
constexpr std::array<std::array<int, 4>, 3> isotach_steps{{{28, 22, 14, 18}, {16, 12, 8, 10}, {9, 7, 4, 5}}};

std::string radii_keys(std::size_t isotachs = 3) {
  std::string keys;
  for (std::size_t k = 0; k < isotachs; ++k) {
    const auto& steps = isotach_steps.at(k);
    keys += fmt::format("r{}: [{}, {}, {}, {}], ", isotachs_kt.at(k), steps[0] * diagonal_m,
                        steps[1] * diagonal_m, steps[2] * diagonal_m, steps[3] * diagonal_m);
  }
  return keys;
}

/// At the start it has the first size. It then moves north at `speed_m_s`, and has the second after 6 hours.
Settings storm(const std::string& size, const std::string& later_size, double speed_m_s,
               const Overrides& overrides = {}) {
  return sea(fmt::format(R"(
grid: {{nx: 65, ny: 65, dx: 10 km, f0: 6e-5}}
bathymetry: {{depth: 10}}
forcing:
  max_wind_drag: 0.0005
  cyclone:
    profile: wind_radii
    track:
      - [0 h, 325 km, 325 km, 100 kt, 950 hPa, 30 km, {{{}}}]
      - [6 h, 325 km, {}, 100 kt, 950 hPa, 30 km, {{{}}}]
)",
                         size, 325e3 + 6 * 3600 * speed_m_s, later_size),
             overrides);
}

/// The drag coefficient is at its low limit everywhere, so the stress gives back the wind.
Field wind_speeds(const Ocean& ocean) {
  Field speeds = ocean.field(tau_x);
  std::ranges::transform(speeds, ocean.field(tau_y), speeds.begin(),
                         [](double x, double y) { return std::sqrt(std::hypot(x, y) / (1.15 * 0.0005)); });
  return speeds;
}

std::size_t cell_on_diagonal(const Ocean& ocean, std::size_t quadrant, int steps) {
  return ocean.grid.index(eye_cell + steps * diagonals.at(quadrant).i,
                          eye_cell + steps * diagonals.at(quadrant).j);
}

}  // namespace

TEST_CASE(
    "the fitted vortex has each isotach's 10-minute wind at its radius, moving or not, north or south") {
  const double speed_m_s = GENERATE(0, 7);
  const double f = GENERATE(6e-5, -6e-5);
  const auto [averaging, factor] =
      GENERATE(table<std::string, double>({{"averaging: 1 min", 0.93}, {"averaging: 10 min", 1}}));
  const Ocean ocean(storm(radii_keys() + averaging, "", speed_m_s, {fmt::format("grid.f0={}", f)}));
  const Field wind = wind_speeds(ocean);
  for (std::size_t quadrant = 0; quadrant < 4; ++quadrant) {
    for (std::size_t k = 0; k < 3; ++k) {
      CHECK_THAT(wind[cell_on_diagonal(ocean, quadrant, isotach_steps.at(k).at(quadrant))],
                 WithinRel(factor * isotachs_kt.at(k) * knot_m_s, 1e-6));
    }
    for (int steps = 3; steps < eye_cell; ++steps) {
      CHECK(wind[cell_on_diagonal(ocean, quadrant, steps + 1)] <
            wind[cell_on_diagonal(ocean, quadrant, steps)]);
    }
  }
  CHECK_THAT(largest_size(wind), WithinRel(factor * 100 * knot_m_s, 0.005));
  CHECK(wind[ocean.grid.index(eye_cell + 1, eye_cell)] <= largest_size(wind) / 2.99);
}

TEST_CASE("the fitted pressure passes through the centre's and the outer isobar's") {
  const Ocean ocean(storm("outer_pressure: 1008 hPa, outer_radius: 300 km", "", 0));
  const Field anomaly_pa = ocean.field(pressure);
  CHECK_THAT(anomaly_pa[ocean.grid.index(eye_cell, eye_cell)], WithinAbs(95000 - 101325, 1e-3));
  CHECK_THAT(anomaly_pa[ocean.grid.index(eye_cell + 30, eye_cell)], WithinAbs(100800 - 101325, 1e-3));
}

TEST_CASE("without radii, or with radii that cannot be, the vortex is symmetric and has its maximum wind") {
  const Ocean ocean(
      storm(GENERATE("", "r34: 20 km, r64: 30 km", "outer_pressure: 1020 hPa, outer_radius: 10 km"), "", 0));
  const Field wind = wind_speeds(ocean);
  CHECK_THAT(wind[ocean.grid.index(eye_cell + 3, eye_cell)], WithinRel(0.93 * 100 * knot_m_s, 1e-9));
  const double north_east = wind[cell_on_diagonal(ocean, 0, 20)];
  CHECK((north_east > 1 && north_east < 15));
  CHECK_THAT(wind[cell_on_diagonal(ocean, 2, 20)], WithinRel(north_east, 1e-9));
}

TEST_CASE("a quadrant without an isotach that the others have stays below that wind") {
  const Ocean ocean(storm(radii_keys(2) + "r64: [90 km, 80 km, 0, 60 km]", "", 0));
  const Field wind = wind_speeds(ocean);
  for (int steps = 1; steps < eye_cell; ++steps) {
    CHECK(wind[cell_on_diagonal(ocean, 2, steps)] / (0.93 * 64 * knot_m_s) < 1 + 1e-9);
  }
}

TEST_CASE("the wind changes smoothly while isotachs vanish") {
  Ocean ocean(storm(radii_keys(), radii_keys(1), 0, {"time.step=300"}));
  Field wind = wind_speeds(ocean);
  for (int minutes = 10; minutes <= 360; minutes += 10) {
    ocean.advance_to_time(60 * minutes);
    const Field earlier = std::exchange(wind, wind_speeds(ocean));
    CHECK(largest_size(difference(wind, earlier)) < 0.5);
  }
}

TEST_CASE("both profiles reach the track's 10-minute wind") {
  const auto profile = GENERATE(as<std::string>{}, "holland", "wind_radii");
  const Ocean ocean(storm("", "", 0, {"forcing.cyclone.profile=" + profile}));
  CHECK_THAT(largest_size(wind_speeds(ocean)), WithinRel(0.93 * 100 * knot_m_s, 0.005));
}

TEST_CASE("Holland's gradient wind takes a 10-minute wind up to a 1-minute one") {
  const Overrides holland{"forcing.cyclone.profile=holland_gradient"};
  const Settings one_minute = storm("", "", 0, holland);
  const Settings ten_minutes = storm("averaging: 10 min", "", 0, holland);
  CHECK(vortex_at(one_minute.forcing, Grid(one_minute), 0).max_wind_m_s == 100 * knot_m_s);
  CHECK_THAT(vortex_at(ten_minutes.forcing, Grid(ten_minutes), 0).max_wind_m_s,
             WithinRel(100 * knot_m_s / 0.93, 1e-12));
}

}  // namespace swsim::test
