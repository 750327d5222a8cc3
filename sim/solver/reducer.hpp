#pragma once

#include <vector>

#include "sim/solver/batch.hpp"

namespace swsim {

/// Volume, mass, energy and extremes, by a work-group reduction on the device.
class Reducer {
 public:
  explicit Reducer(const Batch& batch);

  /// By slot.
  std::vector<Diagnostics> diagnostics(const Planes& level, const Planes& entrained,
                                       const Planes& accumulated) const;

 private:
  const Batch& batch_;
  int band_rows_;
  int bands_;
  Kernel tally_bands_;
  Kernel reduce_tallies_;
  Buffer partial_;
  Buffer result_;
};

}  // namespace swsim
