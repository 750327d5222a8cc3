// The `drifters` section of a config.
#pragma once

#include <string>

#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

struct DrifterRelease {
  std::string name;
  Position position{};
  double radius_m = 0;
  int count = 1;
  double start_s = 0;
  double duration_s = 0;
  int layer = 1;  ///< 1 or 2, as in the names of variables
  double windage = 0;
  double diffusivity_m2_s = 0;
  bool operator==(const DrifterRelease&) const = default;
};

}  // namespace swsim
