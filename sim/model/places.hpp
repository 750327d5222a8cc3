// Finding a user's position on the grid. A place is a position in cells from the south-west corner.
#pragma once

#include <limits>

#include "sim/model/bed.hpp"

namespace swsim {

/// It may lie beyond the grid.
Position in_cells(Position position, const Grid& grid);

bool lies_in_grid(Position position, const Grid& grid);

/// 0 inside it.
double distance_from_region_m(Position position, const Grid& grid);

/// Throws InputError, naming `key`, for a position outside the grid.
Position place_in_cells(Position position, const Grid& grid, const std::string& key);
CellIndex cell_under(Position place, const Grid& grid);

struct NearestWetCell {
  CellIndex cell;
  double distance_m = std::numeric_limits<double>::infinity();  ///< 0 if the place lies in it
};
NearestWetCell nearest_wet_cell(Position place, const Grid& grid, const Bed& bed);

}  // namespace swsim
