#include "sim/solver/step/scheme.hpp"

#include "sim/solver/step/split_scheme.hpp"

namespace swsim {

std::unique_ptr<Scheme> make_scheme(const Batch& batch, bool weather_varies, const Tuning& tuning) {
  std::optional<Tuning> fused;
  if (batch.settings().compute.kernel != KernelChoice::tiled) {
    fused =
        complete_tuning(tuning, batch.device.info(),
                        workload_of(batch.terms, batch.precision, batch.size() * batch.grid.cell_count()));
  }
  if (batch.terms.split) {
    return std::make_unique<SplitScheme>(batch, weather_varies, fused);
  }
  return std::make_unique<LeapfrogScheme>(batch, weather_varies, fused);
}

Workload workload_of(const Terms& terms, Precision precision, std::size_t cells) {
  return {precision,     cells,       terms.layers,
          terms.wet_dry, terms.split, static_cast<int>(terms.accumulated.size())};
}

}  // namespace swsim
