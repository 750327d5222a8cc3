// The diagnostics and the derived snapshot variables, against closed forms.
#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

constexpr double k_x = 2 * pi / 128e3;
constexpr double k_y = 2 * pi / 192e3;

/// Each velocity is constant along its own direction, so faces and centres agree.
const std::string harmonics = doubly_periodic + R"(
grid: {nx: 128, ny: 96, dx: 1 km, dy: 2 km, f0: 1e-4}
bathymetry: {depth: 200}
initial:
  eta1: 0.5 + 0.25 * cos(2*pi*x/Lx)
  eta2: 4 * sin(2*pi*y/Ly)
  u1: 0.4 * cos(2*pi*y/Ly)
  v1: 0.3 * sin(2*pi*x/Lx)
  u2: 0.1
  v2: -0.2 * sin(2*pi*x/Lx)
)";

}  // namespace

TEST_CASE("the diagnostics of harmonic fields have their closed forms") {
  const Diagnostics found = Ocean(sea(harmonics)).diagnostics();
  constexpr double area_m2 = 128e3 * 192e3;
  constexpr double exact = 1e-12;
  constexpr double sampled = 1e-3;  // no cell's centre lies on a crest
  const double surface_square = 0.5 * 0.5 + 0.25 * 0.25 / 2;

  CHECK_THAT(found.volume_m3[0], WithinRel(50.5 * area_m2, exact));
  CHECK_THAT(found.volume_m3[1], WithinRel(150 * area_m2, exact));
  CHECK_THAT(found.mass_kg, WithinRel((upper_density * 50.5 + lower_density * 150) * area_m2, exact));
  CHECK_THAT(found.kinetic_energy_j,
             WithinRel((upper_density * 50.5 * (0.16 + 0.09) / 2 + lower_density * 150 * (0.01 + 0.04 / 2)) *
                           area_m2 / 2,
                       exact));
  CHECK_THAT(found.potential_energy_j,
             WithinRel(gravity * (upper_density * surface_square + (lower_density - upper_density) * 16 / 2) *
                           area_m2 / 2,
                       exact));
  CHECK_THAT(found.eta_rms_m[0], WithinRel(std::sqrt(surface_square), exact));
  CHECK_THAT(found.eta_rms_m[1], WithinRel(4 / std::numbers::sqrt2, exact));
  CHECK_THAT(found.eta_mean_abs_m[0], WithinRel(0.5, exact));
  CHECK_THAT(found.eta_mean_abs_m[1], WithinRel(4 * 2 / pi, sampled));
  CHECK_THAT(found.max_speed_m_s, WithinRel(0.5, sampled));
  CHECK_THAT(found.min_thickness_m[0], WithinRel(50 + 0.25 - 4, sampled));
  CHECK_THAT(found.min_thickness_m[1], WithinRel(150.0 - 4, sampled));

  const double wave_per_s = 2 * std::sqrt(gravity * 200) * std::hypot(1 / 1e3, 1 / 2e3);
  CHECK_THAT(found.courant - 0.8, WithinRel(0.8 * (0.4 / 1e3 + 0.3 / 2e3) / wave_per_s, 0.01));
}

TEST_CASE("on the sphere, sums are weighted by area and cover only where a layer exists") {
  const Ocean ocean(sea(R"(
grid: {lon: [0, 30], lat: [0, 60], resolution: 0.5}
bathymetry:
  depth: "lon < 10 ? 0 : lon < 20 ? 40 : 200"
initial: {eta1: sin(radians(lat)), eta2: 2}
)"));
  const Diagnostics found = ocean.diagnostics();
  const double top = std::sin(pi / 3);
  const double strip_m2 = earth_radius_m * earth_radius_m * 10 * radians_per_degree * top;
  CHECK_THAT(found.volume_m3[0], WithinRel((40 + 48 + top) * strip_m2, 1e-5));
  CHECK_THAT(found.volume_m3[1], WithinRel(152 * strip_m2, 1e-5));
  CHECK_THAT(found.eta_mean_abs_m[0], WithinRel(top / 2, 1e-4));
  CHECK_THAT(found.eta_rms_m[1], WithinRel(2, 1e-12));

  const auto missing = [&](std::string_view variable) {
    return std::ranges::count_if(row_of(ocean.field(variable), ocean.grid, 7),
                                 [](double value) { return std::isnan(value); });
  };
  CHECK(missing(h1) == 20);
  CHECK(missing(h2) == 40);
}

TEST_CASE("the derived fields of harmonic fields have their closed forms") {
  const Ocean ocean(sea(harmonics));
  const auto lower_m = [](double, double y) { return 150 + 4 * std::sin(k_y * y); };
  const auto upper_m = [&](double x, double y) { return 200.5 + 0.25 * std::cos(k_x * x) - lower_m(x, y); };
  const auto upper_spin = [](double x, double y) {
    return 0.3 * k_x * std::cos(k_x * x) + 0.4 * k_y * std::sin(k_y * y);
  };
  const auto lower_spin = [](double x, double) { return -0.2 * k_x * std::cos(k_x * x); };

  CHECK(misfit(ocean, h1, upper_m) < 1e-12);
  CHECK(misfit(ocean, h2, lower_m) < 1e-12);
  CHECK(misfit(ocean, speed1, [](double x, double y) {
          return std::hypot(0.4 * std::cos(k_y * y), 0.3 * std::sin(k_x * x));
        }) < 1e-12);
  CHECK(misfit(ocean, speed2, [](double x, double) { return std::hypot(0.1, 0.2 * std::sin(k_x * x)); }) <
        1e-12);
  CHECK(misfit(ocean, vorticity1, upper_spin) < 1e-3);
  CHECK(misfit(ocean, vorticity2, lower_spin) < 1e-3);
  CHECK(misfit(ocean, pv1, [&](double x, double y) { return (1e-4 + upper_spin(x, y)) / upper_m(x, y); }) <
        1e-3);
  CHECK(misfit(ocean, pv2, [&](double x, double y) { return (1e-4 + lower_spin(x, y)) / lower_m(x, y); }) <
        1e-3);

  // Faces number one more than cells along their own direction.
  const Grid& grid = ocean.grid;
  CHECK_THAT(ocean.field(hu1).at(10 * (grid.nx + 1) + 30),
             WithinRel(upper_m(30e3, 21e3) * 0.4 * std::cos(k_y * 21e3), 1e-4));
  CHECK_THAT(ocean.field(hv2).at(grid.index(30, 10)),
             WithinRel(lower_m(30.5e3, 20e3) * -0.2 * std::sin(k_x * 30.5e3), 1e-4));

  const Flow<double> station = ocean.driver.sample({{30, 10}}).front();
  for (const auto& [variable, value] : {std::pair{eta1, station.eta1},
                                        {eta2, station.eta2},
                                        {u1, station.u1},
                                        {v1, station.v1},
                                        {u2, station.u2},
                                        {v2, station.v2}}) {
    CHECK(value == ocean.field(variable)[grid.index(30, 10)]);
  }
}

TEST_CASE("solid-body rotation on the sphere has the vorticity 2 u sin(lat) / a") {
  const Ocean ocean(sea(R"(
grid: {lon: [0, 16], lat: [20, 60], resolution: 1}
bathymetry: {depth: 200}
boundaries: {west: periodic, east: periodic}
initial: {u1: cos(radians(lat))}
)"));
  const Field vorticity = ocean.field(vorticity1);
  for (const int j : {1, 20, 38}) {
    CHECK_THAT(vorticity[ocean.grid.index(0, j)],
               WithinRel(2 * std::sin(ocean.grid.y_centre(j) * radians_per_degree) / earth_radius_m, 1e-3));
  }
}

TEST_CASE("eta1_max keeps the highest surface that a seiche has reached") {
  Ocean ocean(sea(R"(
grid: {nx: 100, ny: 3, dx: 1 km}
bathymetry: {depth: 40}
initial: {eta1: 0.01 * cos(pi*x/Lx)}
forcing: {interval: 1 min}
output: {variables: [eta1_max]}
)"));
  ocean.advance_to_time(0.75 * 2 * 100e3 / std::sqrt(gravity * 40));
  CHECK(misfit(ocean, eta1_max, [](double x, double) { return 0.01 * std::abs(std::cos(pi * x / 100e3)); }) <
        2e-3);
}

}  // namespace swsim::test
