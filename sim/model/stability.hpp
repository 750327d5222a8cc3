#pragma once

#include "sim/model/bed.hpp"

namespace swsim {

struct StepLimit {
  double step_s = 0;
  CellIndex cell;  ///< the one that sets it
};

/// The largest stable step for an ocean at rest.
StepLimit stability_limit(const Settings& settings, const Grid& grid, const Bed& bed);

}  // namespace swsim
