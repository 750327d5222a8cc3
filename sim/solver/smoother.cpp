#include "sim/solver/smoother.hpp"

#include <numeric>

#include "sim/model/filter_weights.hpp"

namespace swsim {

Smoother::Smoother(const Batch& batch)
    : batch_(batch),
      settings_(batch.settings().smoothing.value()),
      fluxes_(batch.support_kernel("surface_fluxes")),
      apply_fluxes_(batch.support_kernel("apply_surface_fluxes")),
      convert_(batch.support_kernel("convert_transports")),
      velocities_(batch.support_kernel("smooth_velocities")) {
  const std::vector<double> weights = axis_weights(settings_.filter);
  radius_ = static_cast<int>(weights.size() / 2);
  weights_ = batch.queue().upload(narrowed(std::span(weights).subspan(radius_), batch.precision));
  std::vector<double> tails(radius_);
  std::partial_sum(weights.rbegin(), weights.rbegin() + radius_, tails.rbegin());
  tails_ = batch.queue().upload(narrowed(tails, batch.precision));
}

void Smoother::smooth_surface(int layer, const Buffer& level, const Buffer& spare) const {
  using namespace records;
  batch_.launch(fluxes_, {tails_, radius_, layer, X, level, spare});
  batch_.launch(apply_fluxes_, {layer, X, batch_.real(1), level, level, spare, spare});
  batch_.launch(fluxes_, {tails_, radius_, layer, Y, spare, spare});
  batch_.launch(apply_fluxes_, {layer, Y, batch_.real(settings_.strength), level, spare, spare, level});
}

void Smoother::smooth(const Planes& level, const Planes& spare) const {
  using namespace records;
  if (settings_.velocity) {
    batch_.launch(convert_, {1, level.buffer});
    batch_.launch(velocities_,
                  {weights_, radius_, X, batch_.real(1), level.buffer, level.buffer, spare.buffer});
    batch_.launch(velocities_, {weights_, radius_, Y, batch_.real(settings_.strength), level.buffer,
                                spare.buffer, level.buffer});
  }
  if (settings_.eta1) {
    smooth_surface(UPPER, level.buffer, spare.buffer);
  }
  if (settings_.eta2) {
    smooth_surface(LOWER, level.buffer, spare.buffer);
  }
  if (settings_.velocity) {
    batch_.launch(convert_, {0, level.buffer});
    batch_.queue().clear(spare.buffer);  // of the marks on closed faces
  }
}

}  // namespace swsim
