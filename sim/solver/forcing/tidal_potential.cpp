#include "sim/solver/forcing/tidal_potential.hpp"

#include "sim/model/tides.hpp"

namespace swsim {

namespace {

Field held_row_factors(const Batch& batch) {
  const Field all = equilibrium_row_factors(batch.grid);
  Field held;
  for (int species = 0; species < potential_species; ++species) {
    for (int row = 0; row < batch.layout.ny; ++row) {
      held.push_back(all[species * batch.grid.ny + batch.slab.grid_row(row)]);
    }
  }
  return held;
}

}  // namespace

TidalPotential::TidalPotential(const Batch& batch)
    : batch_(batch),
      kernel_(batch.support_kernel("add_tidal_potential")),
      row_factors_(batch.queue().upload(narrowed(held_row_factors(batch), batch.precision))),
      column_factors_(batch.queue().allocate(bytes_in(batch.precision) * potential_species * batch.grid.nx)) {
}

void TidalPotential::add_to(const Planes& frame, double time_s) {
  const Field factors_m = equilibrium_column_factors_m(batch_.settings(), batch_.grid, time_s);
  batch_.queue().write(column_factors_, narrowed(factors_m, batch_.precision));
  batch_.launch(kernel_, {row_factors_, column_factors_, potential_species, frame.buffer});
}

}  // namespace swsim
