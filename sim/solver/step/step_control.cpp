#include "sim/solver/step/step_control.hpp"

#include <algorithm>

namespace swsim {

// A copy costs about a pass. They are frequent at the start and after a halving, when another is likely.
void StepControl::mark_if_due(Step step, int steps_a_pass) {
  constexpr Step most_passes = 256;
  if (marked_step_ &&
      (step == *marked_step_ || step - *marked_step_ < passes_between_marks_ * steps_a_pass)) {
    return;
  }
  passes_between_marks_ = std::min(2 * passes_between_marks_ + 4, most_passes);
  state_.mark();
  marked_step_ = step;
  marked_halvings_ = batch_.halvings();
  planned_.erase(planned_.begin(), planned_.lower_bound(step));
}

Step StepControl::next_event(Step step, Step target) const {
  const auto next = planned_.upper_bound(step);
  return next == planned_.end() ? target : std::min(target, next->first);
}

std::vector<std::size_t> StepControl::due_at(Step step) const {
  const auto [first, last] = planned_.equal_range(step);
  std::vector<std::size_t> slots;
  std::transform(first, last, std::back_inserter(slots), [](const auto& due) { return due.second; });
  return slots;
}

std::optional<Step> StepControl::rewind_if_outrun() {
  const auto failures = watch_.failures();
  const std::size_t planned_before = planned_.size();
  for (std::size_t slot = 0; slot < failures.size(); ++slot) {
    const auto& failure = failures[slot];
    if (failure && failure->cause == FailureCause::step_too_long && batch_.halvings()[slot] < most_halvings &&
        !given_up_.contains(slot)) {
      planned_.emplace(failure->step - 1, slot);
      watch_.forget(slot);
    } else if (failure) {
      given_up_.insert(slot);
    }
  }
  if (planned_.size() == planned_before) {
    return std::nullopt;
  }
  state_.rewind();
  for (std::size_t slot = 0; slot < failures.size(); ++slot) {
    batch_.set_halvings(slot, marked_halvings_[slot]);
  }
  passes_between_marks_ = 0;
  return marked_step_;
}

}  // namespace swsim
