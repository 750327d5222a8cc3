#pragma once

#include "sim/model/grid.hpp"

namespace swsim {

struct StepLimit {
  double step_s = 0;
  CellIndex cell;  ///< the one that sets it
};

/// The largest stable step for an ocean at rest. `depth_m` has at least one wet cell.
StepLimit stability_limit(const Settings& settings, const Grid& grid, const Field& depth_m);

}  // namespace swsim
