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
  if (!is_open() || step < marked_step_ || step % sample_steps_ != 0) {
    return;
  }
  // A recent point of the series serves as well. The samples that still wait are older than that.
  if (static_cast<double>(step) - ledgers_.front().newest_time_s() / step_s_ > sample_steps_ / 4.0) {
    enter_later([this, step, now = measure_(true)] { add_sample(step, now()); });
  }
}

void EnergyWatch::mark(Step step) {
  enter_all_but(0);
  marked_ = ledgers_;
  marked_step_ = step;
}

void EnergyWatch::rewind() {
  waiting_.clear();
  ledgers_ = marked_;
}

void EnergyWatch::account_for(Step step, const std::function<void()>& change) {
  if (!is_open() || step <= marked_step_) {
    change();
    return;
  }
  const LaterDiagnostics unchanged = measure_(false);
  change();
  enter_later([this, unchanged, changed = measure_(false)] {
    const auto before = unchanged();
    const auto after = changed();
    for (std::size_t slot = 0; slot < after.size(); ++slot) {
      ledgers_[slot].add_loss(before[slot], after[slot]);
    }
  });
}

std::vector<SeriesRow> EnergyWatch::close_interval(Step step) {
  const auto by_slot = measure_(true)();
  enter_all_but(0);
  add_sample(step, by_slot);
  std::vector<SeriesRow> rows;
  rows.reserve(by_slot.size());
  for (const Diagnostics& now : by_slot) {
    rows.push_back({.diagnostics = now, .budget = ledgers_[rows.size()].close()});
  }
  return rows;
}

EnergyLedger& EnergyWatch::ledger(std::size_t slot) {
  enter_all_but(0);
  return ledgers_.at(slot);
}

void EnergyWatch::add_sample(Step step, const std::vector<Diagnostics>& by_slot) {
  for (std::size_t slot = 0; slot < by_slot.size(); ++slot) {
    ledgers_[slot].add_sample(static_cast<double>(step) * step_s_, by_slot[slot]);
  }
}

void EnergyWatch::enter_later(std::function<void()> entry) {
  waiting_.push_back(std::move(entry));
  enter_all_but(2);
}

void EnergyWatch::enter_all_but(std::size_t newest) {
  for (; waiting_.size() > newest; waiting_.pop_front()) {
    waiting_.front()();
  }
}

}  // namespace swsim
