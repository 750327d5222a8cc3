#pragma once

#include "sim/core/reporter.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

/// Notes what was estimated. Warns of a storm that misses the run, is sampled too seldom, or has a wind that
/// does not suit its pressure.
void report_on_cyclone(const Settings& settings, const Grid& grid, Reporter& reporter);

/// The least time in which the storm moves by its radius, near the region. It is infinite if there is none.
double quickest_passage_s(const Settings& settings, const Grid& grid);

}  // namespace swsim
