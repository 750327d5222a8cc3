// How long a step may be.
#pragma once

#include <limits>

#include "sim/model/member.hpp"

namespace swsim {

/// A step, and the substeps into which the split scheme cuts the surface waves of each leap.
struct TimeStep {
  double length_s = 0;
  int substeps = 0;  ///< 0 for leapfrog
};

struct StepLimit {
  double step_s = std::numeric_limits<double>::infinity();  ///< the largest stable one
  CellIndex cell;                                           ///< the one that sets it
  /// The largest at which a current of `time.max_speed` is not throttled, with wetting and drying.
  double unthrottled_s = std::numeric_limits<double>::infinity();
  double storm_s = std::numeric_limits<double>::infinity();  ///< the largest that follows a cyclone well
  /// The highest frequency of surface waves in the sea at rest, and in its first state.
  double rest_frequency_per_s = 0;
  double first_frequency_per_s = 0;

  /// What `time.step: auto` may take.
  double automatic_s(const TimeSettings& time) const;
  TimeStep with_substeps(double length_s, const TimeSettings& time) const;
  /// Makes this the limit of both.
  void include(const StepLimit& other);
};

/// Of the member's scheme, for the ocean at rest and for its first state.
StepLimit stability_limit(const Member& member, const Grid& grid);

/// The deepest water in a row whose surface waves a step can follow.
double deepest_stable_m(const Settings& settings, const Grid& grid, int j, TimeStep step);

/// In a split step: the thickness up to which a layer's surface waves are slow enough for the long step.
double slow_depth_m(const Settings& settings, const Grid& grid, int j, double step_s);

/// With wetting and drying: the fastest that water may leave a cell, in cells a second.
double outflow_limit_per_s(const Settings& settings, double step_s);

}  // namespace swsim
