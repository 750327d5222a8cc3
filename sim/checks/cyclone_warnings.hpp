#pragma once

#include "sim/core/reporter.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

/// Notes what was estimated. Warns of a storm that misses the run, or has a wind that
/// does not suit its pressure.
void report_on_cyclone(const Settings& settings, const Grid& grid, Reporter& reporter);

}  // namespace swsim
