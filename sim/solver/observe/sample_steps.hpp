#pragma once

#include "sim/model/schedule.hpp"

namespace swsim {

/// The steps at which an integral over time takes its samples, and their weights in the trapezoidal rule.
///
/// Sampling every step would cost more than the step itself. Sampling at a fixed stride would alias: a wave
/// whose period divides the stride is always seen in one phase, and so passes for a steady offset. Here each
/// stride has one sample, at a pseudo-random step within it, so that such a wave averages out.
class SampleSteps {
 public:
  /// The samples lie after `begin` and include `end`. They are `spacing_steps` apart on average, or closer.
  SampleSteps(Step begin, Step end, double spacing_steps);

  Step begin() const { return begin_; }
  bool is_first(Step sample) const { return sample == begin_ + 1; }
  Step next_after(Step step) const;
  /// The number of steps that a sample stands for.
  double weight(Step sample) const { return weight_up_to(sample) - weight_up_to(sample - 1); }
  /// Of all the samples up to and including this step.
  double weight_up_to(Step step) const;

 private:
  Step sample_in(std::int64_t stride) const;

  Step begin_;
  Step end_;
  Step stride_steps_;
};

}  // namespace swsim
