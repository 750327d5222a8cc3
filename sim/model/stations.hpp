#pragma once

#include <vector>

#include "sim/core/reporter.hpp"
#include "sim/model/places.hpp"

namespace swsim {

/// The nearest wet cell to each station, or its own if it lies inland. Throws InputError for one outside the
/// grid, and for one that the water can never reach, unless `keeps_dry_ones`.
std::vector<CellIndex> locate_stations(const Member& member, const Grid& grid, bool keeps_dry_ones,
                                       Reporter& reporter);

}  // namespace swsim
