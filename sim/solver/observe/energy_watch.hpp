#pragma once

#include <deque>
#include <functional>

#include "sim/model/series.hpp"
#include "sim/solver/observe/energy_ledger.hpp"
#include "sim/solver/observe/reducer.hpp"

namespace swsim {

/// Keeps the energy budgets of a batch. It costs nothing until the first interval is closed, which opens the
/// next.
class EnergyWatch {
 public:
  /// Of the newest level.
  using Measure = std::function<LaterDiagnostics(bool with_powers)>;

  EnergyWatch(const Batch& batch, Measure measure);

  /// The step of the next sample between two points of the series, or `target` if that is sooner.
  Step next_event(Step step, Step target) const;
  void sample_if_due(Step step);
  /// Counts what `change` takes from the energy as dissipated.
  void account_for(Step step, const std::function<void()>& change);

  /// The ledgers stand at this step. After `rewind` they stand there again, and ignore the steps before it.
  void mark(Step step);
  void rewind();
  /// By slot: the state now, and the budget since the last call.
  std::vector<SeriesRow> close_interval(Step step);

  EnergyLedger& ledger(std::size_t slot);

 private:
  void add_sample(Step step, const std::vector<Diagnostics>& by_slot);
  /// Entries wait for a while, so that the device never runs out of work for their sake.
  void enter_later(std::function<void()> entry);
  void enter_all_but(std::size_t newest);
  bool is_open() const { return ledgers_.front().is_open(); }

  double step_s_;
  Step sample_steps_;
  Measure measure_;
  std::vector<EnergyLedger> ledgers_;
  std::vector<EnergyLedger> marked_;
  Step marked_step_ = 0;
  std::deque<std::function<void()>> waiting_;
};

}  // namespace swsim
