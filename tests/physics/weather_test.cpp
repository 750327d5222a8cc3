// The stress and pressure that the sea feels, from given fields and from a cyclone.
#include <complex>
#include <functional>

#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

/// Eastward and northward parts.
using Vector = std::complex<double>;

const std::string open_water = doubly_periodic + R"(
grid: {nx: 16, ny: 3, dx: 10 km}
bathymetry: {depth: 200}
)";

Vector stress_of(Vector wind) {
  return 1.15 * std::min((0.75 + 0.067 * std::abs(wind)) * 1e-3, 0.0025) * std::abs(wind) * wind;
}

/// Holland (1980), as docs/reference/storms.md gives it.
struct Holland {
  double max_wind_m_s = 45;
  double drop_pa = 6000;
  double radius_m = 40e3;
  double f = 0;
  Vector velocity;

  double symmetric_wind_m_s() const { return 0.93 * max_wind_m_s - std::abs(velocity) / 2; }
  double closeness(Vector from_eye) const {
    const double shape =
        1.15 * std::numbers::e * std::pow((max_wind_m_s - std::abs(velocity) / 2) / 0.9, 2) / drop_pa;
    return std::pow(radius_m / std::abs(from_eye), std::clamp(shape, 1.0, 2.5));
  }
  double pressure_pa(Vector from_eye) const { return drop_pa * (std::exp(-closeness(from_eye)) - 1); }
  Vector wind(Vector from_eye) const {
    const double s = closeness(from_eye);
    const double half_rf = std::abs(from_eye * f) / 2;
    const double peak_m2_s2 = symmetric_wind_m_s() * (symmetric_wind_m_s() + radius_m * std::abs(f));
    const double speed = std::sqrt(peak_m2_s2 * s * std::exp(1 - s) + half_rf * half_rf) - half_rf;
    const double heading = std::arg(from_eye) + std::copysign(110 * radians_per_degree, f);
    return std::polar(speed, heading) + velocity * speed / (2 * symmetric_wind_m_s());
  }
};

/// The great circle from the eye: its length, in the direction that it has on arrival.
Vector from_eye_m(const Grid& grid, Position eye, double x, double y) {
  if (!grid.spherical) {
    return {x - eye.x, y - eye.y};
  }
  const double lat = y * radians_per_degree;
  const double eye_lat = eye.y * radians_per_degree;
  const double east = (x - eye.x) * radians_per_degree;
  const double haversine = std::pow(std::sin((lat - eye_lat) / 2), 2) +
                           std::cos(lat) * std::cos(eye_lat) * std::pow(std::sin(east / 2), 2);
  return std::polar(
      2 * earth_radius_m * std::asin(std::sqrt(haversine)),
      std::atan2(std::sin(lat) * std::cos(east) - std::cos(lat) * std::tan(eye_lat), std::sin(east)));
}

struct StormScale {
  double wind = 1;
  double pressure = 1;
};

void check_storm(const Ocean& ocean, const Holland& storm, Position eye, StormScale scale = {},
                 Vector breeze = {}) {
  const auto stress = [&](double x, double y) {
    return stress_of(breeze + scale.wind * storm.wind(from_eye_m(ocean.grid, eye, x, y)));
  };
  CHECK(misfit(ocean, tau_x, [&](double x, double y) { return stress(x, y).real(); }) < 1e-6);
  CHECK(misfit(ocean, tau_y, [&](double x, double y) { return stress(x, y).imag(); }) < 1e-6);
  CHECK(misfit(ocean, pressure, [&](double x, double y) {
          return scale.pressure * storm.pressure_pa(from_eye_m(ocean.grid, eye, x, y));
        }) < 1e-6);
}

/// A storm that deepens as it moves at (5, 2.5) m/s, and is Holland's default after 3 hours.
Settings plane_storm(const std::vector<std::string>& overrides) {
  Settings settings = sea(R"(
grid: {nx: 48, ny: 40, dx: 10 km, f0: 6e-5}
bathymetry: {depth: 200}
forcing:
  cyclone:
    track:
      - [1 h, 204 km, 182 km, 40, 96325, 50 km]
      - [5 h, 276 km, 218 km, 50, 94325, 30 km]
)",
                          overrides);
  settings.time.step_s = 60;
  return settings;
}

}  // namespace

TEST_CASE("wind becomes stress by the drag law, and adds to a given stress") {
  const auto [speed_m_s, coefficient] =
      GENERATE(table<double, double>({{5, 1.085e-3}, {20, 2.09e-3}, {26, 2.492e-3}, {50, 2.5e-3}}));
  const Ocean ocean(sea(open_water + fmt::format("forcing: {{wind_u: {}, wind_v: {}, tau_x: 0.02}}",
                                                 -0.6 * speed_m_s, 0.8 * speed_m_s)));
  const double stress = 1.15 * coefficient * speed_m_s * speed_m_s;
  CHECK_THAT(mean_of(ocean.field(tau_x)), WithinRel(0.02 - 0.6 * stress, 1e-12));
  CHECK_THAT(mean_of(ocean.field(tau_y)), WithinRel(0.8 * stress, 1e-12));
}

TEST_CASE("the ramp scales stress and pressure linearly") {
  Ocean ocean(sea(open_water + "forcing: {wind_u: 10, pressure: 100325, ramp: 4 h}", {"time.step=60"}));
  const double full = stress_of(10).real();
  for (const double hours : {0, 1, 3, 4, 6}) {
    ocean.advance_to_time(hours * 3600);
    const double share = std::min(hours / 4, 1.0);
    CHECK_THAT(mean_of(ocean.field(tau_x)), WithinAbs(share * full, 1e-12));
    CHECK_THAT(mean_of(ocean.field(pressure)), WithinAbs(share * -1000, 1e-9));
  }
  CHECK_THAT(mean_of(ocean.field(hu1)), WithinRel(full * (6 - 2) * 3600 / upper_density, 1e-4));
}

TEST_CASE("a formula in t is sampled at each interval, and is linear in between") {
  // The step does not divide the interval, so frames fall between steps.
  Ocean ocean(sea(open_water + "forcing: {tau_y: 0.1 * (t / 3600)^2, interval: 1 h}", {"time.step=37"}));
  for (const double until_h : {0.4, 1.0, 2.5, 2.99, 5.7}) {
    ocean.advance_to_time(until_h * 3600);
    const double hours = ocean.time_s() / 3600;
    const double whole = std::floor(hours);
    const double stress = 0.1 * std::lerp(whole * whole, (whole + 1) * (whole + 1), hours - whole);
    CHECK_THAT(mean_of(ocean.field(tau_y)), WithinRel(stress, 1e-12));
    // The trapezoid rule, which is exact for these frames.
    const double impulse =
        0.1 * (std::pow(whole, 3) / 3 + whole / 6) + (hours - whole) * (0.1 * whole * whole + stress) / 2;
    CHECK_THAT(mean_of(ocean.field(hv1)), WithinRel(impulse * 3600 / upper_density, 2e-3));
  }
}

TEST_CASE("a cyclone on the plane follows Holland's profile, and turns with the hemisphere") {
  const double f = GENERATE(6e-5, -6e-5);
  Ocean ocean(plane_storm({fmt::format("grid.f0={}", f)}));
  ocean.advance_to_time(3 * 3600);
  check_storm(ocean, {.f = f, .velocity = {5, 2.5}}, {240e3, 200e3});

  // Whatever the formulas: east of the eye, a northern storm blows northward and inward.
  const std::size_t east_of_eye = ocean.grid.index(28, 20);
  CHECK(ocean.field(tau_y)[east_of_eye] * f > 0);
  CHECK(ocean.field(tau_x)[east_of_eye] < 0);
}

TEST_CASE("a cyclone on the sphere follows Holland's profile, across the date line too") {
  const double lat = GENERATE(25, -25);
  const double shift_m = GENERATE(0, 30e3);
  Ocean ocean(sea(fmt::format(R"(
grid: {{lon: [176, 184], lat: [{0}, {1}], resolution: 0.2}}
bathymetry: {{depth: 200}}
forcing:
  cyclone:
    track: [[0, -179.6, {2}, 45, 95325, 40 km], [4 h, 179.6, {3}, 45, 95325, 40 km]]
    shift_x: {4}
    shift_y: {4}
)",
                              lat - 4, lat + 4, lat - 0.2, lat + 0.2, shift_m),
                  {"time.step=60"}));
  ocean.advance_to_time(2 * 3600);
  const double degree_m = earth_radius_m * radians_per_degree;
  const double narrowing = std::cos(lat * radians_per_degree);
  const Position eye{180 + shift_m / (degree_m * narrowing), lat + shift_m / degree_m};
  check_storm(ocean,
              {.f = 2 * earth_rotation_per_s * std::sin(eye.y * radians_per_degree),
               .velocity = Vector(-0.8 * narrowing, 0.4) * degree_m / (4.0 * 3600)},
              eye);
}

TEST_CASE("a cyclone can be shifted, delayed, scaled and added to a wind") {
  Ocean ocean(plane_storm({"forcing.cyclone.shift_x=20 km", "forcing.cyclone.shift_y=-30 km",
                           "forcing.cyclone.delay=2 h", "forcing.cyclone.wind_factor=0.8", "forcing.wind_v=7",
                           "forcing.cyclone.blend=none"}));
  ocean.advance_to_time(5 * 3600);
  check_storm(ocean, {.f = 6e-5, .velocity = {5, 2.5}}, {260e3, 170e3}, {.wind = 0.8}, {0, 7});
}

TEST_CASE("a cyclone gives way to the wind and the pressure that are given, and leaves them as it fades") {
  Ocean ocean(plane_storm({"forcing.wind_v=7", "forcing.pressure=100325"}));
  const auto check = [&](const Holland& storm, Position eye, double strength) {
    const auto mixed = [&](double x, double y, auto vortex, auto given) {
      const Vector from_eye(x - eye.x, y - eye.y);
      const double share = strength * std::clamp((5 - std::abs(from_eye) / storm.radius_m) / 2, 0.0, 1.0);
      return share * std::invoke(vortex, storm, from_eye) + (1 - share) * given;
    };
    CHECK(misfit(ocean, tau_y, [&](double x, double y) {
            return stress_of(mixed(x, y, &Holland::wind, Vector(0, 7))).imag();
          }) < 1e-6);
    CHECK(misfit(ocean, pressure,
                 [&](double x, double y) { return mixed(x, y, &Holland::pressure_pa, -1000.0); }) < 1e-6);
  };
  ocean.advance_to_time(3 * 3600);
  check({.f = 6e-5, .velocity = {5, 2.5}}, {240e3, 200e3}, 1);
  ocean.advance_to_time(9 * 3600);
  check({50, 7000, 30e3, 6e-5, {}}, {276e3, 218e3}, 1.0 / 3);
}

TEST_CASE("a cyclone keeps its whole pressure where only a wind is given") {
  Ocean ocean(plane_storm({"forcing.wind_v=7"}));
  ocean.advance_to_time(3 * 3600);
  const Holland storm{.f = 6e-5, .velocity = {5, 2.5}};
  CHECK(misfit(ocean, pressure, [&](double x, double y) {
          return storm.pressure_pa({x - 240e3, y - 200e3});
        }) < 1e-6);
}

TEST_CASE("a cyclone rains as R-CLIPER says") {
  Ocean ocean(plane_storm({"forcing.cyclone.rain=true"}));
  ocean.advance_to_time(3 * 3600);
  const double u = 1 + (45 * 3600 / 1852.0 - 35) / 33;
  CHECK(misfit(ocean, "rain", [&](double x, double y) {
          const double km = std::hypot(x - 240e3, y - 200e3) / 1000;
          const double peak_km = 64.5 - 13 * u;
          const double inches_a_day = km < peak_km
                                          ? std::lerp(3.96 * u - 1.1, 4.8 * u - 1.6, km / peak_km)
                                          : (4.8 * u - 1.6) * std::exp((peak_km - km) / (150 - 16 * u));
          return inches_a_day * 0.0254 / day_s;
        }) < 1e-6);
}

TEST_CASE("a delayed cyclone waits at its first position, as strong as it would have been at the start") {
  const Ocean ocean(plane_storm({"forcing.cyclone.delay=4 h"}));
  check_storm(ocean, {40, 5000, 50e3, 6e-5, {}}, {204e3, 182e3}, {5.0 / 6, 5.0 / 6});
}

TEST_CASE("beyond its track a cyclone stands still, and fades over six hours") {
  Ocean ocean(plane_storm({}));
  check_storm(ocean, {40, 5000, 50e3, 6e-5, {}}, {204e3, 182e3}, {5.0 / 6, 5.0 / 6});
  ocean.advance_to_time(9 * 3600);
  check_storm(ocean, {50, 7000, 30e3, 6e-5, {}}, {276e3, 218e3}, {1.0 / 3, 1.0 / 3});
  ocean.advance_to_time(11 * 3600);
  CHECK(largest_size(ocean.field(tau_x)) == 0);
  CHECK(largest_size(ocean.field(pressure)) == 0);
}

}  // namespace swsim::test
