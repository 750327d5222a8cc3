#pragma once

#include "sim/model/grid.hpp"

namespace swsim {

inline constexpr double air_density_kg_m3 = 1.15;
inline constexpr double surface_share_of_gradient_wind = 0.9;

inline constexpr double inflow_angle_deg = 20;

/// At the distance R exp(log_radius) from the eye, the symmetric wind is multiplied by exp(log_factor).
struct FitNode {
  double log_radius = 0;
  double log_factor = 0;
};

/// Outwards: at the radius of maximum wind R, then at each isotach. A missing node repeats the one before it.
using QuadrantFit = std::array<FitNode, isotachs_kt.size() + 1>;

/// Linear from the eye to a radius, and exponential beyond it.
struct StormRain {
  double at_eye_m_s = 0;
  double peak_m_s = 0;
  double radius_m = 0;
  double decay_m = 0;
};

/// A cyclone at one moment, on the profile of Holland (1980).
struct Vortex {
  Position centre;
  std::array<double, 2> velocity_m_s{};
  double max_wind_m_s = 0;  ///< without the part that comes from its motion
  double radius_m = 0;      ///< of maximum wind
  double shape = 1;         ///< Holland's B
  double pressure_drop_pa = 0;
  double wind_scale = 0;
  std::array<QuadrantFit, 4> quadrants{};  ///< with `profile: wind_radii`, in the order of QuadrantRadii
  StormRain rain{};
  double strength = 1;  ///< under 1 while it fades; it is already in the wind, the pressure and the rain
  std::array<double, 2> blend_m{};  ///< the distances between which it gives way to the given weather
};

/// The maximum wind less the part that the storm's motion adds.
double without_motion_m_s(double max_wind_m_s, const std::array<double, 2>& velocity_m_s);

/// Holland's B, from a 1-minute wind at 10 m.
double holland_shape(double max_wind_m_s, double pressure_drop_pa);

/// Linear between the track's points. Beyond either end the storm stands still and fades, though one
/// that would be there at the start but for its delay does not.
Vortex vortex_at(const ForcingSettings& forcing, const Grid& grid, double time_s);

}  // namespace swsim
