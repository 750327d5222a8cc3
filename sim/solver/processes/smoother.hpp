#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

/// Smooths the running state of a batch whose settings have `smoothing`.
class Smoother {
 public:
  explicit Smoother(const Batch& batch);

  /// The spare levels are scratch. They stay zero on land, which the fused kernel relies on.
  void smooth(const Buffer& previous, const Buffer& current, const Buffer& spare,
              const Buffer& second_spare) const;

 private:
  void smooth_velocities(const Buffer& level, const Buffer& spare, const Buffer& thicknesses) const;
  void smooth_surface(int layer, const Buffer& level, const Buffer& spare, const Buffer& fluxes) const;

  const Batch& batch_;
  const SmoothingSettings& settings_;
  int radius_ = 0;
  Buffer weights_;  ///< from the middle outward
  Buffer tails_;
  Kernel mark_;
  Kernel fluxes_;
  Kernel allow_fluxes_;
  Kernel apply_fluxes_;
  Kernel carry_;
  Kernel measure_;
  Kernel velocities_;
  Kernel bound_;
};

}  // namespace swsim
