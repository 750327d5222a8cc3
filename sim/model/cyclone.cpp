#include "sim/model/cyclone.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace swsim {
namespace {

constexpr double fade_s = 6 * 3600;

/// Metres for each unit of a Position's x and y.
std::array<double, 2> metres_per_unit(const Grid& grid, double y) {
  constexpr double degree_m = earth_radius_m * radians_per_degree;
  return grid.spherical ? std::array{degree_m * std::cos(y * radians_per_degree), degree_m}
                        : std::array{1.0, 1.0};
}

}  // namespace

Vortex vortex_at(const ForcingSettings& forcing, const Grid& grid, double time_s) {
  const CycloneSettings& cyclone = forcing.cyclone.value();
  const auto& track = cyclone.track;
  const double track_time_s = time_s - cyclone.delay_s;
  const double clamped_s = std::clamp(track_time_s, track.front().time_s, track.back().time_s);
  const auto after =
      std::min(std::ranges::upper_bound(track, clamped_s, {}, &TrackPoint::time_s), track.end() - 1);
  const auto before = after == track.begin() ? after : after - 1;
  const double leg_s = after->time_s - before->time_s;
  const double share = leg_s > 0 ? (clamped_s - before->time_s) / leg_s : 0;
  const auto between = [&](double TrackPoint::*value) {
    return std::lerp((*before).*value, (*after).*value, share);
  };

  Vortex vortex;
  const double track_y = std::lerp(before->centre.y, after->centre.y, share);
  const auto unit_m = metres_per_unit(grid, track_y);
  vortex.centre = {std::lerp(before->centre.x, after->centre.x, share) + cyclone.shift_x_m / unit_m[0],
                   track_y + cyclone.shift_y_m / unit_m[1]};
  if (leg_s > 0 && clamped_s == track_time_s) {
    vortex.velocity_m_s = {(after->centre.x - before->centre.x) * unit_m[0] / leg_s,
                           (after->centre.y - before->centre.y) * unit_m[1] / leg_s};
  }
  const double speed_m_s = std::hypot(vortex.velocity_m_s[0], vortex.velocity_m_s[1]);
  constexpr double calm_m_s = 1e-3;  // a weak, fast storm must not divide by zero
  vortex.max_wind_m_s = std::max(between(&TrackPoint::max_wind_m_s) - speed_m_s / 2, calm_m_s);
  vortex.radius_m = between(&TrackPoint::max_wind_radius_m);

  const double drop_pa =
      std::max(forcing.reference_pressure_pa - between(&TrackPoint::central_pressure_pa), 0.0);
  const double gradient_wind_m_s = vortex.max_wind_m_s / surface_share_of_gradient_wind;
  vortex.shape = std::clamp(
      air_density_kg_m3 * std::numbers::e * gradient_wind_m_s * gradient_wind_m_s / drop_pa, 1.0, 2.5);
  const double strength = std::max(1 - std::abs(track_time_s - clamped_s) / fade_s, 0.0);
  vortex.pressure_drop_pa = strength * drop_pa;
  vortex.wind_scale = strength * cyclone.wind_factor;
  return vortex;
}

}  // namespace swsim
