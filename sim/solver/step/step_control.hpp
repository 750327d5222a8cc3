// Shortening the step of a member whose water outruns it.
//
// The kernels log the first step that is too long, before anything is spoilt. The batch then goes back to a
// copy of an earlier state and makes the same steps again, with the same bits, until just before that one.
// There the member's step is halved. So the result does not depend on when the copy was made, nor on the
// other members, and nothing that was written earlier is taken back. The run's clock goes on counting whole
// steps.
#pragma once

#include <map>
#include <set>

#include "sim/solver/device_state.hpp"
#include "sim/solver/step/failure_watch.hpp"

namespace swsim {

/// A member whose step is still too long after this many has failed.
inline constexpr int most_halvings = 6;

class StepControl {
 public:
  StepControl(Batch& batch, DeviceState& state, FailureWatch& watch)
      : batch_(batch), state_(state), watch_(watch) {}

  /// Copies the state, which stands at this step, if the last copy is old enough.
  void mark_if_due(Step step, int steps_a_pass);

  /// The first step after this one at which a member's step is to be halved, or `target` if that is sooner.
  Step next_event(Step step, Step target) const;
  /// The slots whose step is to be halved as the run leaves this step.
  std::vector<std::size_t> due_at(Step step) const;

  /// Waits for the device. If any member has outrun its step, goes back to the copy and returns its step.
  std::optional<Step> rewind_if_outrun();

 private:
  Batch& batch_;
  DeviceState& state_;
  FailureWatch& watch_;
  std::optional<Step> marked_step_;
  std::vector<int> marked_halvings_;
  Step passes_between_marks_ = 0;
  std::multimap<Step, std::size_t> planned_;  ///< the slots to halve at each step since the copy
  std::set<std::size_t> given_up_;  ///< they stay failed, though going back gives them a longer step again
};

}  // namespace swsim
