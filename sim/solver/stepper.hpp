#pragma once

#include <vector>

#include "sim/solver/batch.hpp"
#include "sim/solver/tuning.hpp"

namespace swsim {

/// The kernels that make one pass over a batch: tiled or fused, as its settings ask.
class Stepper {
 public:
  Stepper(const Batch& batch, bool weather_varies, const Tuning& tuning);

  int most_steps_a_pass() const { return most_steps_a_pass_; }

  /// `arguments` are the STEP_PARAMETERS that follow the basin's.
  void pass(const Arguments& arguments) const;

 private:
  void prepare_tiled(bool weather_varies);
  void prepare_fused(bool weather_varies, const Tuning& tuning);
  Program program(const std::string& file, int lanes, bool weather_varies) const;

  const Batch& batch_;
  std::vector<Kernel> kernels_;
  LaunchSize range_{};
  Arguments last_arguments_;
  int most_steps_a_pass_ = 1;
};

}  // namespace swsim
