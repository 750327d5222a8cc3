#pragma once

#include <optional>
#include <vector>

#include "sim/solver/batch.hpp"

namespace swsim {

/// Reads the logs in which the step kernels note where a member broke down.
class FailureWatch {
 public:
  explicit FailureWatch(const Batch& batch);

  /// The log, and its count for the level after `step`.
  Arguments arguments_at(Step step);
  /// By slot. Waits for the device.
  const std::vector<std::optional<Failure>>& failures();

 private:
  void clear_logs();

  const Batch& batch_;
  Buffer logs_;
  std::optional<Step> origin_;  ///< the step that the logs count from
  std::vector<std::optional<Failure>> failures_;
};

}  // namespace swsim
