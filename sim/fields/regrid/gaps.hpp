#pragma once

#include "sim/model/grid.hpp"

namespace swsim {

/// Gives each cell that is not finite the value of the nearest one that is, in linear time. Returns false,
/// and changes nothing, if no cell is finite.
bool fill_from_nearest(Field& field, const Grid& grid);

}  // namespace swsim
