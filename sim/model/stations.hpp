#pragma once

#include <vector>

#include "sim/core/reporter.hpp"
#include "sim/model/places.hpp"

namespace swsim {

/// The cell whose water a station reads.
struct StationPlace {
  CellIndex cell;
  double sill_m = -HUGE_VAL;  ///< with a sub-grid: the level at which that water reaches the station's pixel
};

/// The nearest wet cell to each station, or its own if it lies inland. Throws InputError for one outside the
/// grid, and for one that the water can never reach, unless `keeps_dry_ones`.
std::vector<StationPlace> locate_stations(const Member& member, const Grid& grid, bool keeps_dry_ones,
                                          Reporter& reporter);

}  // namespace swsim
