#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/solver/observe/streamfunction.hpp"
#include "tests/accumulators/gathered.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

/// The largest error of the streamfunction of a known flow: that of `psi` on the corners, plus one down the
/// gradient of `potential` that only fills and drains. Both take their arguments in cells.
double worst_error(const std::string& yaml, bool (*is_land)(int, int), double (*psi)(int, int),
                   double (*potential)(int, int)) {
  const Settings settings = settings_of("bathymetry: {depth: 1}\ntime: {duration: 1}\n" + yaml);
  const Grid grid(settings);
  const auto bed = std::make_shared<Bed>();
  Field eastward;
  Field northward;
  for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
    const auto [i, j] = grid.cell_at(cell);
    const auto rise = [&](CellIndex from, CellIndex to, bool inside) {
      const bool is_open = inside && !is_land(from.i, from.j) && !is_land(to.i, to.j);
      return is_open ? potential(to.i, to.j) - potential(from.i, from.j) : 0;
    };
    bed->wet.push_back(!is_land(i, j));
    eastward.push_back((psi(i, j) - psi(i, j + 1)) / grid.dy_m() +
                       rise({(i + grid.nx - 1) % grid.nx, j}, {i, j}, i > 0 || grid.periodic_x) /
                           grid.dx_m(j));
    northward.push_back((psi(i + 1, j) - psi(i, j)) / grid.dx_south_m(j) +
                        rise({i, j - 1}, {i, j}, j > 0) / grid.dy_m());
  }
  const Field found = Streamfunction(grid, settings.boundaries, bed).of(eastward, northward);
  double worst = 0;
  for (std::size_t cell = 0; cell < found.size(); ++cell) {
    const auto [i, j] = grid.cell_at(cell);
    REQUIRE(std::isnan(found[cell]) == is_land(i, j));
    const double expected = (psi(i, j) + psi(i + 1, j) + psi(i, j + 1) + psi(i + 1, j + 1)) / 4;
    worst = std::fmax(worst, std::abs(found[cell] - expected));
  }
  return worst;
}

double waves(int i, int j) { return 10 * std::sin(0.3 * i + 0.2 * j); }

}  // namespace

TEST_CASE("the streamfunction finds the flow around each island, and leaves out waves") {
  const auto is_land = [](int i, int j) {
    return (std::abs(i - 20) < 4 && std::abs(j - 20) < 4) || (i == 45 && j == 15);
  };
  const auto psi = [](int i, int j) {
    return std::clamp(2 - std::hypot(i - 20, j - 20) / 6, 0.0, 1.0) -
           0.5 * std::clamp(1.5 - std::hypot(i - 45, j - 15) / 4, 0.0, 1.0);
  };
  CHECK(worst_error("grid: {nx: 60, ny: 41, dx: 3 km, dy: 2 km}", is_land, psi, waves) < 1e-6);
  CHECK(worst_error("grid: {lon: [0, 60], lat: [20, 61], resolution: 1}", is_land, psi, waves) < 1e-6);
}

TEST_CASE("the streamfunction holds a channel's net transport, through periodic or open ends") {
  const auto no_land = [](int, int) { return false; };
  const auto psi = [](int i, int j) {
    return -j / 20.0 + std::sin(std::numbers::pi * j / 20) * std::cos(std::numbers::pi * i / 15);
  };
  const std::string grid = "grid: {nx: 60, ny: 20, dx: 3 km}\n";
  CHECK(worst_error(grid + "boundaries: {west: periodic, east: periodic}", no_land, psi, waves) < 1e-6);
  // As in a run, the outermost faces are closed.
  const auto straight = [](int, int j) { return -j * j / 400.0; };
  CHECK(worst_error(grid + "boundaries: {west: open, east: level, sponge_width: 4}", no_land, straight,
                    [](int, int) { return 0.0; }) < 1e-6);
}

TEST_CASE("a run's streamfunction counts both layers, and its mean is that of the mean flow") {
  // The wind speeds up a current between two walls.
  Ocean ocean(settings_of(R"(
grid: {nx: 16, ny: 10, dx: 10 km, f0: 0}
bathymetry: {depth: 100}
layers: {upper_thickness: 40}
boundaries: {west: periodic, east: periodic}
initial: {u1: 0.1, u2: 0.2}
forcing: {tau_x: 0.1}
output: {means: {every: 10000 s, variables: [streamfunction]}}
time: {duration: 1 day, step: 50 s})"));
  const auto across = [&](const Field& psi) {
    return (psi[ocean.grid.index(3, 0)] - psi[ocean.grid.index(3, 9)]) / 90e3;
  };
  ocean.advance_to_time(10000);
  const double gain_m2_s = 0.1 / 1025 * 10000;
  CHECK_THAT(across(ocean.field("streamfunction")), WithinRel(16 + gain_m2_s, 1e-5));
  CHECK_THAT(across(gathered(ocean, "means", "streamfunction")), WithinRel(16 + gain_m2_s / 2, 1e-5));
}

TEST_CASE("the wind in snapshots, at stations and in means is not ramped, though its stress is") {
  Ocean ocean(settings_of(all_sides_periodic + R"(
grid: {nx: 16, ny: 16, dx: 10 km, f0: 0}
bathymetry: {depth: 100}
layers: {upper_thickness: 40}
forcing: {wind_u: 10 + t / 1000, wind_v: -x / 1e4, ramp: 10000 s}
output: {means: {every: 2500 s, variables: [wind_u]}}
time: {duration: 1 day, step: 50 s})"));
  CHECK(ocean.field("wind_u").front() == 10);
  CHECK(ocean.field("tau_x").front() == 0);
  ocean.advance_to_time(2500);
  CHECK_THAT(ocean.field("wind_u").front(), WithinRel(12.5, 1e-6));
  // The first of the 50 samples also stands for the half step before it.
  CHECK_THAT(gathered(ocean, "means", "wind_u").front(), WithinRel(11.25 + 0.05 / 2 / 50, 1e-6));
  CHECK(ocean.driver.sample("wind_v", {{0, 0}, {7, 3}}) == Field{-0.5, -7.5});
}
