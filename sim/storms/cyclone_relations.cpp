#include "sim/storms/cyclone_relations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/storms/cyclone.hpp"

namespace swsim {

double ten_minute_factor(double averaging_s) { return std::lerp(0.93, 1.0, std::log10(averaging_s / 60)); }

double one_minute_wind_m_s(const TrackPoint& point) {
  return point.max_wind_m_s * (ten_minute_factor(point.averaging_s) / ten_minute_factor(60));
}

double typical_wind_m_s(double central_pressure_pa) {
  return 4.4 * knot_m_s * std::pow(std::max(1010 - central_pressure_pa / 100, 0.0), 0.76);
}

double typical_pressure_pa(double max_wind_m_s) {
  return 100 * (1010 - std::pow(max_wind_m_s / (4.4 * knot_m_s), 1 / 0.76));
}

double mean_gale_radius_m(const TrackPoint& point) {
  const QuadrantRadii& radii_m = point.wind_radii_m.front();
  const auto given = std::ranges::count_if(radii_m, [](double radius_m) { return radius_m > 0; });
  return given == 0 ? 0 : std::accumulate(radii_m.begin(), radii_m.end(), 0.0) / given;
}

// The relation gives the fraction of angular momentum that air keeps as it spirals in from the gale radius.
double radius_from_gales_m(double max_wind_m_s, double gale_radius_m, double latitude_deg) {
  constexpr double gale_m_s = 34 * knot_m_s;
  const double f = 2 * earth_rotation_per_s * std::sin(std::abs(latitude_deg) * radians_per_degree);
  const double planetary_m_s = f * gale_radius_m / 2;
  const double kept = 0.699 * std::exp(-(max_wind_m_s - gale_m_s) * (0.00618 + 0.00210 * planetary_m_s));
  const double momentum_m2_s = kept * gale_radius_m * (gale_m_s + planetary_m_s);
  return 2 * momentum_m2_s / (max_wind_m_s + std::sqrt(max_wind_m_s * max_wind_m_s + 2 * f * momentum_m2_s));
}

double typical_radius_m(double max_wind_m_s, double latitude_deg) {
  const double gradient_wind_m_s = max_wind_m_s / surface_share_of_gradient_wind;
  return 46.4e3 * std::exp(-0.0155 * gradient_wind_m_s + 0.0169 * std::abs(latitude_deg));
}

}  // namespace swsim
