#include "sim/storms/cyclone.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/storms/cyclone_relations.hpp"
#include "sim/storms/wind_radii_fit.hpp"

namespace swsim {
namespace {

constexpr double fade_s = 6 * 3600;

Vortex holland_between(const TrackPoint& before, const TrackPoint& after, double share,
                       const ForcingSettings& forcing, const std::array<double, 2>& velocity_m_s) {
  const double one_minute_m_s = std::lerp(one_minute_wind_m_s(before), one_minute_wind_m_s(after), share);
  const bool is_gradient_wind = forcing.cyclone.value().profile == CycloneProfile::holland_gradient;
  Vortex vortex;
  vortex.max_wind_m_s =
      without_motion_m_s(one_minute_m_s * (is_gradient_wind ? 1 : ten_minute_factor(60)), velocity_m_s);
  vortex.radius_m = std::lerp(before.max_wind_radius_m, after.max_wind_radius_m, share);
  vortex.pressure_drop_pa = std::max(
      forcing.reference_pressure_pa - std::lerp(before.central_pressure_pa, after.central_pressure_pa, share),
      0.0);
  vortex.shape = holland_shape(without_motion_m_s(one_minute_m_s, velocity_m_s), vortex.pressure_drop_pa);
  return vortex;
}

/// Blending the fits, not the radii, keeps the wind continuous when an isotach appears or vanishes.
Vortex blend_of_fits(Vortex vortex, const Vortex& after, double share) {
  for (const auto member :
       {&Vortex::max_wind_m_s, &Vortex::radius_m, &Vortex::shape, &Vortex::pressure_drop_pa}) {
    vortex.*member = std::lerp(vortex.*member, after.*member, share);
  }
  for (std::size_t quadrant = 0; quadrant < vortex.quadrants.size(); ++quadrant) {
    QuadrantFit& fit = vortex.quadrants.at(quadrant);
    std::ranges::transform(fit, after.quadrants.at(quadrant), fit.begin(),
                           [&](FitNode first, FitNode second) {
                             return FitNode{std::lerp(first.log_radius, second.log_radius, share),
                                            std::lerp(first.log_factor, second.log_factor, share)};
                           });
  }
  return vortex;
}

/// The climatology R-CLIPER (Tuleya et al. 2007), which is in inches a day and kilometres.
StormRain rain_of_storm(double max_wind_m_s, double strength) {
  constexpr double inch_a_day_m_s = 0.0254 / 86400;
  const double u = std::clamp(1 + (max_wind_m_s / knot_m_s - 35) / 33, 1.0 / 3, 4.8);
  return {strength * inch_a_day_m_s * (3.96 * u - 1.1), strength * inch_a_day_m_s * (4.8 * u - 1.6),
          1e3 * (64.5 - 13 * u), 1e3 * (150 - 16 * u)};
}

double strength_at(const CycloneSettings& cyclone, double track_time_s) {
  const double early_s = cyclone.track.front().time_s - std::max(track_time_s, 0.0);
  const double late_s = track_time_s - cyclone.track.back().time_s;
  return std::clamp(1 - std::max(early_s, late_s) / fade_s, 0.0, 1.0);
}

/// The end of the leg that the storm is on. At lead 0 it still moves as it came, in every member alike.
std::vector<TrackPoint>::const_iterator end_of_leg(const CycloneSettings& cyclone, double track_time_s) {
  const auto& track = cyclone.track;
  if (cyclone.lead_0_s() > 0 && track[*cyclone.lead_0_row].time_s == track_time_s) {
    return track.begin() + static_cast<std::ptrdiff_t>(*cyclone.lead_0_row);
  }
  return std::min(std::ranges::upper_bound(track, track_time_s, {}, &TrackPoint::time_s), track.end() - 1);
}

}  // namespace

double without_motion_m_s(double max_wind_m_s, const std::array<double, 2>& velocity_m_s) {
  constexpr double calm_m_s = 1e-3;  // a weak, fast storm must not divide by zero
  return std::max(max_wind_m_s - std::hypot(velocity_m_s[0], velocity_m_s[1]) / 2, calm_m_s);
}

double holland_shape(double max_wind_m_s, double pressure_drop_pa) {
  const double gradient_wind_m_s = max_wind_m_s / surface_share_of_gradient_wind;
  return std::clamp(
      air_density_kg_m3 * std::numbers::e * gradient_wind_m_s * gradient_wind_m_s / pressure_drop_pa, 1.0,
      2.5);
}

Vortex vortex_at(const ForcingSettings& forcing, const Grid& grid, double time_s) {
  const CycloneSettings& cyclone = forcing.cyclone.value();
  const auto& track = cyclone.track;
  const double track_time_s = time_s - cyclone.delay_s;
  const double clamped_s = std::clamp(track_time_s, track.front().time_s, track.back().time_s);
  const auto after = end_of_leg(cyclone, clamped_s);
  const auto before = after == track.begin() ? after : after - 1;
  const double leg_s = after->time_s - before->time_s;
  const double share = leg_s > 0 ? (clamped_s - before->time_s) / leg_s : 0;

  const double track_y = std::lerp(before->centre.y, after->centre.y, share);
  const auto unit_m = grid.metres_per_unit(track_y);
  const Position centre{std::lerp(before->centre.x, after->centre.x, share) + cyclone.shift_x_m / unit_m.x,
                        track_y + cyclone.shift_y_m / unit_m.y};
  std::array<double, 2> velocity_m_s{};
  if (leg_s > 0 && clamped_s == track_time_s) {
    velocity_m_s = {(after->centre.x - before->centre.x) * unit_m.x / leg_s,
                    (after->centre.y - before->centre.y) * unit_m.y / leg_s};
  }
  const auto fit = [&](const TrackPoint& point) {
    return fit_wind_radii(point, forcing.reference_pressure_pa, grid.coriolis_at(centre.y), velocity_m_s);
  };
  Vortex vortex = cyclone.profile == CycloneProfile::wind_radii
                      ? blend_of_fits(fit(*before), fit(*after), share)
                      : holland_between(*before, *after, share, forcing, velocity_m_s);
  vortex.centre = centre;
  vortex.velocity_m_s = velocity_m_s;
  vortex.strength = strength_at(cyclone, track_time_s);
  vortex.pressure_drop_pa *= vortex.strength;
  const double later_share = std::clamp((time_s - cyclone.lead_0_s().value_or(0)) / fade_s, 0.0, 1.0);
  vortex.wind_scale =
      vortex.strength * cyclone.wind_factor * std::lerp(1.0, cyclone.later_wind_factor, later_share);
  vortex.rain = rain_of_storm(std::lerp(one_minute_wind_m_s(*before), one_minute_wind_m_s(*after), share),
                              vortex.strength);
  if (const auto& radii = cyclone.blend_radii) {
    vortex.blend_m = {radii->front() * vortex.radius_m, radii->back() * vortex.radius_m};
  }
  return vortex;
}

}  // namespace swsim
