// Which cell's water reaches each pixel, and from what level on. A cell has one level, but a ridge or a levee
// may part a pixel from it, and leave that pixel open to a neighbour.
#pragma once

#include "sim/model/subgrid/pixels.hpp"

namespace swsim {

struct PixelReach {
  struct Way {
    CellIndex cell;
    double sill_m = 0;  ///< the level at which that cell's water arrives; at least the pixel's height
  };

  /// That from the pixel's own cell, unless a neighbour's is lower.
  const Way& lowest() const { return other.sill_m < own.sill_m ? other : own; }

  Way own;
  Way other;
};

/// As the patch's heights lie. It holds for all but the patch's outermost cells, unless those are the grid's.
/// Gates count as closed, and a cell's water reaches no further than its neighbours. `ground_m` gives the
/// level at which a cell begins to fill: below that, its pixels are left to the `other` way of a neighbour.
std::vector<PixelReach> reach_of_pixels(const PixelPatch& patch, const std::vector<Levee>& levees,
                                        const Grid& grid,
                                        const std::function<double(CellIndex)>& ground_m = {});

/// With one more cell on each side, as far as the grid goes.
CellBox with_rim(CellBox box, const Grid& grid);

}  // namespace swsim
