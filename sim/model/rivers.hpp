// Where rivers enter the grid.
#pragma once

#include <functional>

#include "sim/model/grid.hpp"

namespace swsim {

/// In m³/s, as a function of seconds since the start. Safe to share between threads.
using Discharge = std::function<double(double time_s)>;

struct RiverCell {
  CellIndex cell;
  double share = 0;  ///< of the discharge
};

/// The cells under its disc, by the part of it that each holds. Throws InputError if it lies outside the
/// grid.
std::vector<RiverCell> cells_of(const River& river, const Grid& grid);

/// Whether a river enters so near to a cell at the grid's edge that its water would leave there at once.
bool lies_by_a_river(CellIndex cell, const std::vector<River>& rivers, const Grid& grid);

}  // namespace swsim
