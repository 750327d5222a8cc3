// The part of the grid that the maps of a run's files cover, by `output.region`.
#pragma once

#include "sim/model/state.hpp"

namespace swsim {

/// The smallest block whose cell centres span the region, so that a nest interpolates in all of it. Throws
/// InputError if the region misses the grid.
CellBox output_window(const Settings& settings, const Grid& grid);

/// The grid of that block.
inline Grid output_grid(const Settings& settings, const Grid& grid) {
  return grid.refined(output_window(settings, grid), 1);
}

/// Cuts a map of the whole grid down to that block.
void crop_to_window(RealArray& map, Staggering staggering, const Settings& settings, const Grid& grid);

/// The cell of `window` that holds a place. Absent if it lies outside.
std::optional<CellIndex> cell_in_window(Position place, const Grid& window);

}  // namespace swsim
