#pragma once

#include <functional>
#include <vector>

#include "sim/solver/batch.hpp"

namespace swsim {

/// What the diagnostics read.
struct TallySources {
  Arguments frames;  ///< FRAME_PARAMETERS, for the powers
  Buffer friction;
  Buffer previous;  ///< null to leave out the powers
  Buffer current;
  Buffer entrained;
  Planes accumulated;
};

/// Waits for the device, and gives them once, by slot.
using LaterDiagnostics = std::function<std::vector<Diagnostics>()>;

/// Volume, mass, energy, powers and extremes, by a work-group reduction on the device.
class Reducer {
 public:
  explicit Reducer(const Batch& batch);

  /// Does not wait for the device.
  LaterDiagnostics diagnostics(const TallySources& sources) const;

 private:
  const Batch& batch_;
  int wall_rows_;
  int own_rows_;
  Kernel tally_states_;
  Kernel tally_powers_;
  Kernel reduce_tallies_;
  Buffer partial_;
  Buffer result_;
};

}  // namespace swsim
