// How long a step may be.
#pragma once

#include <limits>

#include "sim/model/member.hpp"

namespace swsim {

struct StepLimit {
  double step_s = std::numeric_limits<double>::infinity();  ///< the largest stable one
  CellIndex cell;                                           ///< the one that sets it
  /// The largest at which a current of `time.max_speed` is not throttled, with wetting and drying.
  double unthrottled_s = std::numeric_limits<double>::infinity();

  /// What `time.step: auto` may take.
  double automatic_s(const TimeSettings& time) const;
  /// Makes this the limit of both.
  void include(const StepLimit& other);
};

/// For the ocean at rest, and with wetting and drying for its first state too.
StepLimit stability_limit(const Member& member, const Grid& grid);

/// The deepest water in a row whose surface waves a step can follow.
double deepest_stable_m(const Settings& settings, const Grid& grid, int j, double step_s);

/// With wetting and drying: the fastest that water may leave a cell, in cells a second.
double outflow_limit_per_s(const Settings& settings, double step_s);

}  // namespace swsim
