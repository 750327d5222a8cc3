#include "sim/storms/wind_radii_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/storms/cyclone_relations.hpp"

namespace swsim {
namespace {

/// Broad storms need a B below Holland's limit of 1.
constexpr double least_shape = 0.7;
constexpr double greatest_shape = 2.5;

/// The gradient wind of Holland's pressure profile, scaled to give the vortex's maximum wind at its radius.
double symmetric_wind_m_s(const Vortex& vortex, double coriolis_per_s, double distance_m) {
  const double f = std::abs(coriolis_per_s);
  const double s = std::pow(vortex.radius_m / distance_m, vortex.shape);
  const double cyclostrophic =
      vortex.max_wind_m_s * (vortex.max_wind_m_s + vortex.radius_m * f) * s * std::exp(1 - s);
  const double half_rf = distance_m * f / 2;
  return cyclostrophic / (std::sqrt(cyclostrophic + half_rf * half_rf) + half_rf);
}

/// Holland's B from the outer isobar, or else from the radius of 34 kt, or else from wind and pressure.
double fit_shape(Vortex vortex, const TrackPoint& point, double coriolis_per_s) {
  const double recovered = (point.outer_pressure_pa - point.central_pressure_pa) / vortex.pressure_drop_pa;
  if (recovered > 1 / std::numbers::e && recovered < 1 && point.outer_radius_m > vortex.radius_m) {
    const double shape = -std::log(-std::log(recovered)) / std::log(point.outer_radius_m / vortex.radius_m);
    return std::clamp(shape, least_shape, greatest_shape);
  }
  const double gale_radius_m = mean_gale_radius_m(point);
  const double gale_m_s = isotachs_kt.front() * knot_m_s * ten_minute_factor(point.averaging_s);
  if (gale_radius_m <= vortex.radius_m || gale_m_s >= vortex.max_wind_m_s) {
    return holland_shape(vortex.max_wind_m_s / ten_minute_factor(60), vortex.pressure_drop_pa);
  }
  double low = least_shape;
  double high = greatest_shape;
  for (int halving = 0; halving < 20; ++halving) {  // the wind out there falls as B grows
    vortex.shape = (low + high) / 2;
    (symmetric_wind_m_s(vortex, coriolis_per_s, gale_radius_m) > gale_m_s ? low : high) = vortex.shape;
  }
  return vortex.shape;
}

/// The whole wind over the vortex's own, in the middle of a quadrant, once the storm's motion is added.
double gain_from_motion(const Vortex& vortex, double coriolis_per_s, std::size_t quadrant) {
  const double bearing = (45 + 90.0 * quadrant) * radians_per_degree;
  const double turn = (90 + inflow_angle_deg) * radians_per_degree;
  const double heading = bearing + (coriolis_per_s < 0 ? turn : -turn);
  return std::hypot(std::sin(heading) + vortex.velocity_m_s[0] / (2 * vortex.max_wind_m_s),
                    std::cos(heading) + vortex.velocity_m_s[1] / (2 * vortex.max_wind_m_s));
}

QuadrantFit fit_quadrant(const Vortex& vortex, const TrackPoint& point, double coriolis_per_s,
                         std::size_t quadrant) {
  const double gain = gain_from_motion(vortex, coriolis_per_s, quadrant);
  const auto own_wind_m_s = [&](std::size_t k) {
    return isotachs_kt.at(k) * knot_m_s * ten_minute_factor(point.averaging_s) / gain;
  };

  // A wind that is reported in other quadrants, but not in this one, is not reached in this one.
  double wind_m_s = vortex.max_wind_m_s;
  for (std::size_t k = isotachs_kt.size(); k-- > 0;) {
    if (point.wind_radii_m.at(k).at(quadrant) != 0) {
      break;
    }
    if (point.wind_radii_m.at(k) != QuadrantRadii{}) {
      wind_m_s = std::min(wind_m_s, own_wind_m_s(k));
    }
  }

  QuadrantFit fit{{{0, std::log(wind_m_s / vortex.max_wind_m_s)}}};
  double inner_radius_m = vortex.radius_m;
  for (std::size_t node = 1; node < fit.size(); ++node) {
    const std::size_t k = isotachs_kt.size() - node;
    const double radius_m = point.wind_radii_m.at(k).at(quadrant);
    fit.at(node) = fit.at(node - 1);
    if (radius_m > 1.05 * inner_radius_m) {  // any closer would make a cliff in the wind
      wind_m_s = std::min(wind_m_s, own_wind_m_s(k));
      fit.at(node) = {std::log(radius_m / vortex.radius_m),
                      std::log(wind_m_s / symmetric_wind_m_s(vortex, coriolis_per_s, radius_m))};
      inner_radius_m = radius_m;
    }
  }
  return fit;
}

}  // namespace

Vortex fit_wind_radii(const TrackPoint& point, double reference_pressure_pa, double coriolis_per_s,
                      const std::array<double, 2>& velocity_m_s) {
  Vortex vortex;
  vortex.velocity_m_s = velocity_m_s;
  vortex.max_wind_m_s =
      without_motion_m_s(point.max_wind_m_s * ten_minute_factor(point.averaging_s), velocity_m_s);
  vortex.radius_m = point.max_wind_radius_m;
  vortex.pressure_drop_pa = std::max(reference_pressure_pa - point.central_pressure_pa, 0.0);
  vortex.shape = fit_shape(vortex, point, coriolis_per_s);
  for (std::size_t quadrant = 0; quadrant < vortex.quadrants.size(); ++quadrant) {
    vortex.quadrants.at(quadrant) = fit_quadrant(vortex, point, coriolis_per_s, quadrant);
  }
  return vortex;
}

}  // namespace swsim
