#pragma once

#include <optional>
#include <vector>

#include "sim/model/state.hpp"
#include "sim/solver/batch.hpp"

namespace swsim {

/// Reads the logs in which the step kernels note where a member broke down, or outran its step.
class FailureWatch {
 public:
  explicit FailureWatch(const Batch& batch);

  /// The log, and its count for a pass of members whose step is halved so often. The pass begins `own_steps`
  /// of theirs after the run's step `step`.
  Arguments arguments_at(Step step, int halvings, Step own_steps);

  /// By slot. Waits for the device. Call it before any member's step changes.
  const std::vector<std::optional<Failure>>& failures();
  /// For a member that will make the steps again.
  void forget(std::size_t slot) { failures_.at(slot).reset(); }

 private:
  /// A step of the log, and a cell of the grid with its cause.
  using Entry = std::array<Step, 2>;

  void clear_logs();
  /// By slot.
  std::vector<Entry> earliest_of_slabs() const;

  const Batch& batch_;
  Buffer logs_;
  std::optional<Step> origin_;  ///< the step that the logs count from; absent while they are empty
  std::vector<std::optional<Failure>> failures_;
};

}  // namespace swsim
