#pragma once

#include <functional>

#include "sim/model/series.hpp"
#include "sim/solver/batch.hpp"
#include "sim/solver/observe/energy_ledger.hpp"

namespace swsim {

/// Keeps the energy budgets of a batch. It costs nothing until the first interval is closed, which opens the
/// next.
class EnergyWatch {
 public:
  /// By slot, of the newest level.
  using Measure = std::function<std::vector<Diagnostics>(bool with_powers)>;

  EnergyWatch(const Batch& batch, Measure measure);

  /// The step of the next sample between two points of the series, or `target` if that is sooner.
  Step next_event(Step step, Step target) const;
  void sample_if_due(Step step);
  /// Counts what `change` takes from the energy as dissipated.
  void account_for(Step step, const std::function<void()>& change);

  /// The ledgers stand at this step. After `rewind` they stand there again, and ignore the steps before it.
  void mark(Step step);
  void rewind() { ledgers_ = marked_; }
  /// By slot: the state now, and the budget since the last call.
  std::vector<SeriesRow> close_interval(Step step);

  EnergyLedger& ledger(std::size_t slot) { return ledgers_.at(slot); }

 private:
  std::vector<Diagnostics> sample(Step step);
  bool is_open() const { return ledgers_.front().is_open(); }

  double step_s_;
  Step sample_steps_;
  Measure measure_;
  std::vector<EnergyLedger> ledgers_;
  std::vector<EnergyLedger> marked_;
  Step marked_step_ = 0;
};

}  // namespace swsim
