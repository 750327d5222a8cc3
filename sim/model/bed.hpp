#pragma once

#include <memory>
#include <vector>

#include "sim/model/subgrid/subgrid.hpp"

namespace swsim {

/// Ground where the relief has no values lies this far above still water, so that it never floods.
inline constexpr double unsurveyed_height_m = 10'000;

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

  CellShape shape(CellIndex cell, const Grid& grid) const {
    return (subgrid ? subgrid->cell(cell) : std::nullopt)
        .value_or(CellShape::flat(-depth_m[grid.index(cell)]));
  }
  /// The level at which a cell begins to fill.
  double ground_m(std::size_t cell, const Grid& grid) const {
    return subgrid ? shape(grid.cell_at(cell), grid).level_m(0) : 0 - depth_m[cell];
  }

  /// Below still water, and so negative on land. With a sub-grid it is CellShape::depth_m.
  Field depth_m;
  std::vector<bool> wet;                     ///< false also on low ground that the sea does not reach
  std::size_t deepened_cells = 0;            ///< that were shallower than the minimum depth
  std::shared_ptr<const Subgrid> subgrid{};  ///< null with flat cells and no levees
};

/// Members with equal bathymetry share one.
using SharedBed = std::shared_ptr<const Bed>;

}  // namespace swsim
