#pragma once

#include "sim/core/reporter.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

struct Bathymetry {
  SharedField depth_m;  ///< 0 on land
  std::size_t deepened_cells = 0;
};

/// From the values of `depth` or `elevation`, whichever `settings` has. Throws InputError if there is no
/// water.
Bathymetry make_bathymetry(Field values_m, const BathymetrySettings& settings, const Grid& grid,
                           Reporter& reporter);

}  // namespace swsim
