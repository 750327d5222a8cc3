#include "sim/solver/observe/accumulators.hpp"

#include <algorithm>

namespace swsim {

// Each is defined in a file of its name.
extern const AccumulatorKind means_accumulator, harmonics_accumulator, drifters_accumulator;

std::vector<const AccumulatorKind*> accumulator_kinds(const Settings& settings) {
  std::vector kinds{&means_accumulator, &harmonics_accumulator, &drifters_accumulator};
  std::erase_if(kinds, [&](const AccumulatorKind* kind) { return kind->state(settings).empty(); });
  return kinds;
}

void Accumulators::begin(const AddedOutput& added) {
  for (const auto* const kind : accumulator_kinds(batch_.settings())) {
    by_name_[kind->name] = kind->make({batch_, state_, added, now_()});
  }
}

Step Accumulators::next_event(Step step, Step target) const {
  for (const auto& [name, accumulator] : by_name_) {
    target = std::min(target, accumulator->next_after(step));
  }
  return target;
}

void Accumulators::update(Step step) {
  if (next_event(step - 1, step + 1) != step) {
    return;
  }
  owe_an_update_ = true;
  const Instant now = now_();
  owe_an_update_ = false;
  for (const auto& [name, accumulator] : by_name_) {
    if (accumulator->next_after(step - 1) == step) {
      accumulator->update(now);
    }
  }
}

}  // namespace swsim
