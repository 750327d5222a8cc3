#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

/// Smooths the running state of a batch whose settings have `smoothing`.
class Smoother {
 public:
  explicit Smoother(const Batch& batch);

  /// `spare` is scratch. It stays zero on land, which the fused kernel relies on.
  void smooth(const Planes& level, const Planes& spare) const;

 private:
  void smooth_surface(int layer, const Buffer& level, const Buffer& spare) const;

  const Batch& batch_;
  const SmoothingSettings& settings_;
  int radius_ = 0;
  Buffer weights_;  ///< from the middle outward
  Buffer tails_;
  Kernel fluxes_;
  Kernel apply_fluxes_;
  Kernel convert_;
  Kernel velocities_;
};

}  // namespace swsim
