#include "sim/solver/observe/energy_watch.hpp"

#include <algorithm>

namespace swsim {

// Samples this far apart take about a hundredth of the time. Primes do not keep step with periodic forcing.
EnergyWatch::EnergyWatch(const Batch& batch, Measure measure)
    : step_s_(batch.step_s),
      sample_steps_(batch.terms.split ? 31 : 509),
      measure_(std::move(measure)),
      ledgers_(batch.size()) {}

Step EnergyWatch::next_event(Step step, Step target) const {
  return is_open() ? std::min(target, (step / sample_steps_ + 1) * sample_steps_) : target;
}

void EnergyWatch::sample_if_due(Step step) {
  if (is_open() && step >= marked_step_ && step % sample_steps_ == 0) {
    sample(step);
  }
}

void EnergyWatch::mark(Step step) {
  marked_ = ledgers_;
  marked_step_ = step;
}

void EnergyWatch::account_for(Step step, const std::function<void()>& change) {
  const bool counts = is_open() && step > marked_step_;
  const auto before = counts ? measure_(false) : std::vector<Diagnostics>{};
  change();
  const auto after = counts ? measure_(false) : before;
  for (std::size_t slot = 0; slot < after.size(); ++slot) {
    ledgers_[slot].add_loss(before[slot], after[slot]);
  }
}

std::vector<SeriesRow> EnergyWatch::close_interval(Step step) {
  std::vector<SeriesRow> rows;
  for (const Diagnostics& now : sample(step)) {
    rows.push_back({.diagnostics = now, .budget = ledgers_[rows.size()].close()});
  }
  return rows;
}

std::vector<Diagnostics> EnergyWatch::sample(Step step) {
  auto all = measure_(true);
  for (std::size_t slot = 0; slot < all.size(); ++slot) {
    ledgers_[slot].add_sample(static_cast<double>(step) * step_s_, all[slot]);
  }
  return all;
}

}  // namespace swsim
