#include "sim/solver/processes/smoother.hpp"

#include <numeric>

#include "sim/model/filter_weights.hpp"

namespace swsim {

Smoother::Smoother(const Batch& batch)
    : batch_(batch),
      settings_(batch.settings().smoothing.value()),
      mark_(batch.support_kernel("mark_surface")),
      fluxes_(batch.support_kernel("surface_fluxes")),
      allow_fluxes_(batch.support_kernel("allow_surface_fluxes")),
      apply_fluxes_(batch.support_kernel("apply_surface_fluxes")),
      carry_(batch.support_kernel("carry_flow")),
      measure_(batch.support_kernel("measure_faces")),
      velocities_(batch.support_kernel("smooth_velocities")),
      bound_(batch.support_kernel("bound_flow")) {
  const std::vector<double> weights = axis_weights(settings_.filter);
  radius_ = static_cast<int>(weights.size() / 2);
  weights_ = batch.queue().upload(narrowed(std::span(weights).subspan(radius_), batch.precision));
  std::vector<double> tails(radius_);
  std::partial_sum(weights.rbegin(), weights.rbegin() + radius_, tails.rbegin());
  tails_ = batch.queue().upload(narrowed(tails, batch.precision));
}

void Smoother::smooth_surface(int layer, const Buffer& level, const Buffer& spare,
                              const Buffer& fluxes) const {
  using namespace records;
  batch_.launch(mark_, {layer, level, level, fluxes});
  batch_.launch(fluxes_, {tails_, radius_, X, fluxes});
  batch_.launch(allow_fluxes_, {layer, X, level, level, fluxes});
  batch_.launch(apply_fluxes_, {layer, X, batch_.real(1), level, level, fluxes, spare});
  batch_.launch(mark_, {layer, level, spare, fluxes});
  batch_.launch(fluxes_, {tails_, radius_, Y, fluxes});
  batch_.launch(allow_fluxes_, {layer, Y, level, spare, fluxes});
  batch_.launch(apply_fluxes_, {layer, Y, batch_.real(settings_.strength), level, spare, fluxes, level});
}

void Smoother::smooth_velocities(const Buffer& level, const Buffer& spare, const Buffer& thicknesses) const {
  using namespace records;
  batch_.launch(measure_, {level, thicknesses});
  batch_.launch(velocities_, {weights_, radius_, X, batch_.real(1), thicknesses, level, level, spare});
  batch_.launch(velocities_,
                {weights_, radius_, Y, batch_.real(settings_.strength), thicknesses, level, spare, level});
}

void Smoother::smooth(const Buffer& previous, const Buffer& current, const Buffer& spare,
                      const Buffer& second_spare) const {
  // The substeps of a split step keep the surface waves of each level at one time already.
  const bool carries = (settings_.velocity || settings_.eta1) && !batch_.terms.split;
  const int as_velocity = settings_.velocity ? 1 : 0;
  const auto carry = [&](double span_s, int from_velocity, int to_velocity) {
    if (carries || settings_.velocity) {
      span_s = carries ? span_s : 0;
      batch_.launch(carry_, {batch_.real(span_s), from_velocity, to_velocity, current, previous});
      batch_.launch(carry_, {batch_.real(-span_s), from_velocity, to_velocity, previous, current});
    }
  };
  carry(batch_.step_s, 0, as_velocity);
  for (const Buffer& level : {previous, current}) {
    if (settings_.velocity) {
      smooth_velocities(level, spare, second_spare);
    }
    if (settings_.eta1) {
      smooth_surface(0, level, spare, second_spare);
    }
    if (settings_.eta2 && batch_.terms.layers == 2) {
      smooth_surface(1, level, spare, second_spare);
    }
  }
  carry(-batch_.step_s, as_velocity, 0);
  if (batch_.terms.wet_dry) {
    batch_.launch(bound_, {previous, current});
  }
}

}  // namespace swsim
