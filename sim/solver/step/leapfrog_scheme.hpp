#pragma once

#include <optional>
#include <vector>

#include "sim/solver/step/pass_kernels.hpp"
#include "sim/solver/step/scheme.hpp"

namespace swsim {

/// Plain leapfrog steps, by the fused kernel if there is a tuning and by the tiled ones if not.
class LeapfrogScheme : public Scheme {
 public:
  /// With `waves` it makes the long step of a split step, and leaves its results there.
  LeapfrogScheme(const Batch& batch, bool weather_varies, const std::optional<FusedTunings>& fused,
                 Buffer waves = {});

  int most_steps_a_pass() const override { return most_steps_a_pass_; }
  void pass(TimeStep step, const Arguments& arguments, const std::vector<const Planes*>& read) const override;

 private:
  const Batch& batch_;
  Buffer waves_;
  PassKernels kernels_{batch_};
  int most_steps_a_pass_ = 1;
};

/// With the macros that kernels/step and kernels/split ask for.
Program step_program(const Batch& batch, const std::string& file, int lanes, bool weather_varies);

}  // namespace swsim
