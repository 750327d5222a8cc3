// How the two layers share a water column.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/model/settings/settings.hpp"

namespace swsim {

/// Upper and lower thickness at rest. The lower layer is absent (0) where it would be under twice the
/// minimum.
inline std::array<double, 2> rest_thickness_m(double depth_m, const LayerSettings& layers) {
  const double lower = depth_m - layers.upper_thickness_m;
  return lower >= 2 * layers.min_thickness_m ? std::array{depth_m - lower, lower} : std::array{depth_m, 0.0};
}

inline double reduced_gravity_m_s2(const Settings& settings) {
  const auto [light, heavy] = settings.layers.density_kg_m3;
  return settings.physics.gravity_m_s2 * (1 - light / heavy);
}

/// That of the fastest waves which a run has.
inline double wave_gravity_m_s2(const Settings& settings) {
  return settings.layers.reduced_gravity ? reduced_gravity_m_s2(settings) : settings.physics.gravity_m_s2;
}

/// In a sea at rest of this depth.
inline double internal_wave_speed_m_s(double depth_m, const Settings& settings) {
  if (settings.layers.reduced_gravity) {
    return std::sqrt(reduced_gravity_m_s2(settings) * depth_m);
  }
  const auto [upper_m, lower_m] = rest_thickness_m(depth_m, settings.layers);
  return std::sqrt(reduced_gravity_m_s2(settings) * upper_m * lower_m / std::max(depth_m, 1e-9));
}

/// Upper and lower thickness when the surface and the interface stand at these heights above their rest
/// levels. With wetting and drying, a layer is absent where that puts it under the bed.
inline std::array<double, 2> thickness_m(double depth_m, double eta1_m, double eta2_m,
                                         const LayerSettings& layers) {
  const double column_m = std::max(depth_m + eta1_m, 0.0);
  const double lower_m = std::clamp(depth_m - layers.upper_thickness_m + eta2_m, 0.0, column_m);
  return {column_m - lower_m, lower_m};
}

}  // namespace swsim
