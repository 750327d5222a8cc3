// The faces that a line on the map crosses. Places are in cells from the south-west corner.
#pragma once

#include <functional>

#include "sim/model/grid.hpp"

namespace swsim {

/// A west or south face whose two cells lie on either side of a segment.
struct Crossing {
  CellIndex cell;
  int direction = 0;  ///< 0 for the west face
  double along = 0;   ///< from 0 at the segment's start to 1 at its end
  int sign = 1;       ///< 1 if a flow east or north passes to the segment's right
};

/// The place that stands for a cell, from its own south-west corner.
using PlaceInCell = std::function<Position(CellIndex)>;
inline Position middle_of_cell(CellIndex /*cell*/) { return {0.5, 0.5}; }

/// The crossings of a line's segments leave no gap, and none stands twice. Walls are left out.
std::vector<Crossing> crossings_of(Position from, Position to, const Grid& grid,
                                   const PlaceInCell& place_in = middle_of_cell);

/// Of a whole line, from its positions.
std::vector<Crossing> crossings_of(const std::vector<Position>& line, const Grid& grid);

}  // namespace swsim
