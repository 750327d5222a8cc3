#pragma once

#include "sim/solver/step/leapfrog_scheme.hpp"

namespace swsim {

/// A long leapfrog step, corrected by substeps of the surface waves. Nothing of the substeps outlives a step.
class SplitScheme : public Scheme {
 public:
  SplitScheme(const Batch& batch, bool weather_varies, const std::optional<FusedTunings>& tunings);

  int most_steps_a_pass() const override { return 1; }
  void pass(TimeStep step, const Arguments& arguments, const std::vector<const Planes*>& read) const override;

 private:
  void prepare_substeps(const std::optional<Tuning>& fused);

  const Batch& batch_;
  Planes waves_;
  LeapfrogScheme long_step_;
  Kernel aim_;
  Kernel correct_;
  LaunchSize lane_range_{};
  PassKernels substeps_{batch_};
  int rounds_a_pass_ = 1;
};

}  // namespace swsim
