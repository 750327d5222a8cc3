#pragma once

#include <vector>

#include "sim/core/reporter.hpp"
#include "sim/model/places.hpp"

namespace swsim {

/// The nearest wet cell to each station, or with wetting and drying its own if it lies inland. Warns of one
/// that is far, and throws InputError for a station outside the grid.
std::vector<CellIndex> locate_stations(const Settings& settings, const Grid& grid, const Bed& bed,
                                       Reporter& reporter);

}  // namespace swsim
