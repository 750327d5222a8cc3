#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

/// Starts and shows the variables that the step kernels update at every step, such as `eta1_max`.
class AccumulatedVariables {
 public:
  /// `values` has a plane for each of the batch's `terms.accumulated`.
  AccumulatedVariables(const Batch& batch, const Planes& values) : batch_(batch), values_(values) {}

  /// Begins one of them at this level.
  void start(std::string_view variable, const Planes& level, Step step) const;
  /// The same for one that has been running.
  void restart(std::string_view variable, const Planes& level, Step step) const {
    launch("start_accumulated", variable, level, step, {});
  }
  /// Writes one of them, with the newest level included, into `result`, indexed by member, row and column.
  void show(std::string_view variable, const Planes& level, Step step, const Buffer& result) const {
    launch("show_accumulated", variable, level, step, {result});
  }

 private:
  void launch(const std::string& kernel, std::string_view variable, const Planes& level, Step step,
              const Arguments& rest) const;

  const Batch& batch_;
  const Planes& values_;
};

}  // namespace swsim
