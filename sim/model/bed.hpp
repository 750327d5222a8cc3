#pragma once

#include <memory>
#include <vector>

#include "sim/model/grid.hpp"

namespace swsim {

/// The sea bed and the land, and which cells the sea covers at rest.
struct Bed {
  bool is_wet(std::size_t cell) const { return wet[cell]; }
  /// Of the water at rest: 0 where there is none.
  double rest_depth_m(std::size_t cell) const { return wet[cell] ? depth_m[cell] : 0; }
  Field rest_depths_m() const {
    Field depths(depth_m.size());
    for (std::size_t cell = 0; cell < depths.size(); ++cell) {
      depths[cell] = rest_depth_m(cell);
    }
    return depths;
  }

  Field depth_m;                   ///< below still water, and so negative on land
  std::vector<bool> wet;           ///< false also on low ground that the sea does not reach
  std::size_t deepened_cells = 0;  ///< that were shallower than the minimum depth
};

/// Members with equal bathymetry share one.
using SharedBed = std::shared_ptr<const Bed>;

}  // namespace swsim
