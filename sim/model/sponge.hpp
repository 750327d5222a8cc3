// The zones inside open sides, where the ocean relaxes towards the one outside.
#pragma once

#include <array>
#include <vector>

#include "sim/model/bed.hpp"

namespace swsim {

/// The cells in which neither the centre nor the west or south face relaxes. It may be empty.
CellBox interior_block(const BoundarySettings& boundaries, const Grid& grid);

/// Rates, per second, at centres, west faces and south faces.
std::array<Field, 3> sponge_rates(const Settings& settings, const Grid& grid, const Bed& bed);

}  // namespace swsim
