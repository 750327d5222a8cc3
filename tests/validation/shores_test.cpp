// Moving shores and vanishing layers, against exact solutions.
#include <fmt/core.h>
#include <complex>

#include "tests/validation/shipped_case.hpp"

namespace swsim::test {
namespace {

constexpr double gravity_m_s2 = 9.81;

/// The summed size of the errors, over the summed exact values.
double l1_error(const Field& values, const Field& exact) {
  return std::transform_reduce(values.begin(), values.end(), exact.begin(), 0.0, std::plus{},
                               [](double a, double b) { return std::abs(a - b); }) /
         std::reduce(exact.begin(), exact.end());
}

/// Of a layer with this thickness, as x + iy.
std::complex<double> centre_of_mass_m(const Grid& grid, const Field& thickness_m) {
  const auto mean = [&](auto coordinate) {
    return std::inner_product(thickness_m.begin(), thickness_m.end(), at_centres(grid, coordinate).begin(),
                              0.0) /
           std::reduce(thickness_m.begin(), thickness_m.end());
  };
  return {mean([](double x, double) { return x; }), mean([](double, double y) { return y; })};
}

/// The easternmost place in the first row at which `values` fall through `level`.
double front_m(const Grid& grid, const Field& values, double level) {
  int i = grid.nx - 2;
  while (i > 0 && values[i] <= level) {
    --i;
  }
  return grid.x_centre(i) + grid.spacing.x * (values[i] - level) / (values[i] - values[i + 1]);
}

double thacker_error(int cells) {
  const ShippedCase run("thacker_basin", {fmt::format("grid.nx={}", cells), fmt::format("grid.ny={}", cells),
                                          fmt::format("grid.dx={}", 12e3 / cells)});
  const double h0 = run.parameter("h0");
  const double a = run.parameter("a");
  const auto centre =
      std::polar(run.parameter("reach"), std::sqrt(2 * gravity_m_s2 * h0) / a * run.times_s.back());
  return l1_error(run.field("water_depth", run.last_record()), at_centres(run.grid, [&](double x, double y) {
                    return std::max(h0 * (1 - std::norm(std::complex(x, y) - centre) / (a * a)), 0.0);
                  }));
}

/// Behind a dam of 1 m, at `speed_m_s` = x / t.
double rarefaction_m(double speed_m_s) {
  const double c = std::sqrt(gravity_m_s2);
  return std::pow(std::clamp((2 * c - speed_m_s) / 3, 0.0, c), 2) / gravity_m_s2;
}

}  // namespace

TEST_CASE("islands_at_rest") {
  const ShippedCase run("islands_at_rest", {EITHER_SCHEME});
  const Field elevation_m = run.snapshots.read("elevation");
  REQUIRE(std::ranges::max(elevation_m) > 10);
  REQUIRE(std::ranges::count_if(elevation_m, [](double z) { return z < 0 && z > -60; }) > 20);
  check_between("rest: largest speed, m/s", largest_size(run.series.read("max_speed")), 0, 0);
  for (const auto* const layer : {"h1", "h2"}) {
    check_between(fmt::format("rest: largest change of {}, m", layer),
                  largest_size(difference(run.field(layer, run.last_record()), run.field(layer, 0))), 0, 0);
  }
}

TEST_CASE("thacker_basin") {
  const std::array errors{thacker_error(50), thacker_error(100), thacker_error(200)};
  check_between("Thacker: L1 error at 100 x 100", errors[1], 0, 0.04);
  check_between("Thacker: order from 50 to 100 cells", std::log2(errors[0] / errors[1]), 1, 2);
  check_between("Thacker: order from 100 to 200 cells", std::log2(errors[1] / errors[2]), 1, 2);
}

TEST_CASE("ritter_dam_break") {
  const ShippedCase run("ritter_dam_break");
  const double time_s = run.times_s.back();
  const Field depth_m = run.field("water_depth", run.last_record());
  check_between(
      "Ritter: L1 error",
      l1_error(depth_m, at_centres(run.grid, [&](double x, double) { return rarefaction_m(x / time_s); })), 0,
      0.003);
  check_relative("Ritter: speed of the 1 cm contour, m/s",
                 std::sqrt(gravity_m_s2) * (2 - 3 * std::sqrt(0.01)),
                 front_m(run.grid, depth_m, 0.01) / time_s, 0.01);
}

TEST_CASE("stoker_dam_break") {
  const ShippedCase run("stoker_dam_break");
  const double time_s = run.times_s.back();
  const double ahead_m = run.depth_m();
  // Behind the bore, the rarefaction's current equals the one that the jump conditions ask for.
  const auto current_m_s = [](double h) { return 2 * std::sqrt(gravity_m_s2) * (1 - std::sqrt(h)); };
  double behind_m = 0.5;
  for (int halving = 2; halving < 40; ++halving) {
    const double jump_m_s =
        (behind_m - ahead_m) * std::sqrt(gravity_m_s2 * (behind_m + ahead_m) / (2 * behind_m * ahead_m));
    behind_m += std::copysign(std::ldexp(1, -halving), current_m_s(behind_m) - jump_m_s);
  }
  const double bore_m_s = behind_m * current_m_s(behind_m) / (behind_m - ahead_m);
  const Field depth_m = run.field("water_depth", run.last_record());
  const Field exact_m = at_centres(run.grid, [&](double x, double) {
    return x / time_s < bore_m_s ? std::max(rarefaction_m(x / time_s), behind_m) : ahead_m;
  });
  check_between("Stoker: L1 error", l1_error(depth_m, exact_m), 0, 0.0045);
  check_relative("Stoker: speed of the bore, m/s", bore_m_s,
                 front_m(run.grid, depth_m, (behind_m + ahead_m) / 2) / time_s, 0.006);
}

TEST_CASE("synolakis_beach") {
  const ShippedCase run("synolakis_beach");
  check_relative("Synolakis: run-up, m", 2.831 * std::sqrt(19.85) * std::pow(run.parameter("H"), 1.25),
                 largest_size(run.field("eta1_max", run.last_record())), 0.05);
}

TEST_CASE("lock_exchange") {
  const ShippedCase run("lock_exchange", {EITHER_SCHEME});
  const double time_s = run.times_s.back();
  const double tip_m_s = std::sqrt(reduced_gravity_m_s2(run.settings) * run.depth_m());
  const Field h2 = run.field("h2", run.last_record());
  const double passed_m2 =
      std::reduce(h2.begin() + run.grid.nx / 2, h2.begin() + run.grid.nx) * run.grid.spacing.x;
  check_relative("lock exchange: flux, m2/s", tip_m_s * run.depth_m() / 4, passed_m2 / time_s, 0.015);
  check_relative("lock exchange: speed of the 1 m contour, m/s", 0.9 * tip_m_s,
                 front_m(run.grid, h2, 1) / time_s, 0.05);
}

TEST_CASE("nof_lens") {
  const ShippedCase run("nof_lens", {EITHER_SCHEME});
  const auto moved_m = centre_of_mass_m(run.grid, run.field("h2", run.last_record())) -
                       centre_of_mass_m(run.grid, run.field("h2", 0));
  check_relative("Nof: speed along the slope, m/s",
                 -reduced_gravity_m_s2(run.settings) * run.parameter("slope") / run.grid.coriolis_per_s(0),
                 moved_m.real() / run.times_s.back(), 0.01);
}

TEST_CASE("upwelling_outcrop") {
  const ShippedCase run("upwelling_outcrop", {EITHER_SCHEME});
  const Field h1 = run.field("h1", run.last_record());
  check_between("outcrop: upper layer from 25 to 45 km out, m",
                largest_size({h1.begin() + 12, h1.begin() + 22}), 0, 0.02);
  for (const auto* const layer : {"volume1", "volume2"}) {
    const Field volume_m3 = run.series.read(layer);
    check_between(fmt::format("outcrop: drift of {}", layer),
                  std::abs(volume_m3.back() / volume_m3.front() - 1), 0, 4e-6);
  }
}

TEST_CASE("strait_exchange") {
  const ShippedCase run("strait_exchange", {EITHER_SCHEME});
  const Field hu2 = run.field("hu2", run.last_record());
  const int sponge = run.settings.boundaries.sponge_width_cells;
  const Field inside(hu2.begin() + sponge, hu2.begin() + run.grid.nx - sponge);
  const auto [lowest, highest] = std::ranges::minmax(inside);
  check_between("strait: lower layer's transport, m2/s", mean_of(inside), -160, -100);
  check_between("strait: its range along the strait, over its mean", (lowest - highest) / mean_of(inside), 0,
                0.02);
}

}  // namespace swsim::test
