#include "sim/solver/step/scheme.hpp"

#include <utility>

#include "sim/solver/step/split_scheme.hpp"

namespace swsim {

std::unique_ptr<Scheme> make_scheme(const Batch& batch, bool weather_varies, const Tuning& tuning) {
  std::optional<FusedTunings> fused;
  if (batch.settings().compute.kernel != KernelChoice::tiled) {
    Workload work = workload_of(batch.terms, batch.precision,
                                batch.size() * batch.grid.cell_count() / batch.slab.team.count);
    fused = {complete_tuning(tuning, batch.device.info(), work)};
    if (std::exchange(work.subgrid, false)) {
      Tuning same_steps = tuning;
      same_steps.steps = fused->whole.steps;
      fused->flat = complete_tuning(same_steps, batch.device.info(), work);
    }
  }
  if (batch.terms.split) {
    return std::make_unique<SplitScheme>(batch, weather_varies, fused);
  }
  return std::make_unique<LeapfrogScheme>(batch, weather_varies, fused);
}

Workload workload_of(const Terms& terms, Precision precision, std::size_t cells) {
  return {precision,     cells,       terms.layers,
          terms.wet_dry, terms.split, static_cast<int>(terms.accumulated.size()),
          terms.subgrid};
}

}  // namespace swsim
