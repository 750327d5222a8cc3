// How the two layers share a water column.
#pragma once

#include <array>

#include "sim/model/settings.hpp"

namespace swsim {

/// Upper and lower thickness at rest. The lower layer is absent (0) where it would be under twice the
/// minimum.
inline std::array<double, 2> rest_thickness_m(double depth_m, const LayerSettings& layers) {
  const double lower = depth_m - layers.upper_thickness_m;
  return lower >= 2 * layers.min_thickness_m ? std::array{depth_m - lower, lower} : std::array{depth_m, 0.0};
}

}  // namespace swsim
