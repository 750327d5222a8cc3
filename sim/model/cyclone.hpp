#pragma once

#include "sim/model/grid.hpp"

namespace swsim {

inline constexpr double air_density_kg_m3 = 1.15;
inline constexpr double surface_share_of_gradient_wind = 0.9;

/// A Holland (1980) vortex at one moment.
struct Vortex {
  Position centre;
  std::array<double, 2> velocity_m_s{};
  double max_wind_m_s = 0;  ///< without the part that comes from its motion
  double radius_m = 0;      ///< of maximum wind
  double shape = 1;         ///< Holland's B
  double pressure_drop_pa = 0;
  double wind_scale = 0;
};

/// Linear between the track's points. Beyond either end the storm stands still and fades.
Vortex vortex_at(const ForcingSettings& forcing, const Grid& grid, double time_s);

}  // namespace swsim
