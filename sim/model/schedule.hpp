// Events on the integer clock: time is a step count times the step.
#pragma once

#include <cstdint>

namespace swsim {

using Step = std::int64_t;

/// The first step at or after `time_s`, forgiving the rounding of an interval that the step divides.
Step first_step_at(double time_s, double step_s);

/// A time within rounding of a whole millisecond is that millisecond, so that 6 h reads as 6 h.
double time_of_step(Step step, double step_s);

/// Due at the first step at or after each multiple of an interval, 0 included.
class Schedule {
 public:
  Schedule(double interval_s, double step_s) : interval_s_(interval_s), step_s_(step_s) {}

  /// The largest n whose multiple falls at or before `step`.
  std::int64_t latest_multiple(Step step) const;
  bool due(Step step) const { return step_of(latest_multiple(step)) == step; }
  Step last_up_to(Step step) const { return step_of(latest_multiple(step)); }
  Step next_after(Step step) const { return step_of(latest_multiple(step) + 1); }

 private:
  Step step_of(std::int64_t multiple) const;

  double interval_s_;
  double step_s_;
};

}  // namespace swsim
