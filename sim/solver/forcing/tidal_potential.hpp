#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

/// Puts the tidal potential into frames of the weather, as the air pressure that would push as hard.
class TidalPotential {
 public:
  explicit TidalPotential(const Batch& batch);
  void add_to(const Planes& frame, double time_s);

 private:
  const Batch& batch_;
  Kernel kernel_;
  Buffer row_factors_;
  Buffer column_factors_;
};

}  // namespace swsim
