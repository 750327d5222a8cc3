// The tidal potential acts as an air pressure that is low where the equilibrium tide is high.
#include "kernels/base/storage.cl"

kernel void add_tidal_potential(BASIN_PARAMETERS, global const real* row_factors,
                                global const real* column_factors_m, const int species, global real* frame) {
  const Basin basin = BASIN(get_global_id(2));
  const Place place = {get_global_id(0), get_global_id(1)};
  if (place.column >= layout.nx || place.row >= layout.ny) {
    return;
  }
  real equilibrium_m = 0;
  for (int n = 0; n < species; ++n) {
    equilibrium_m += row_factors[n * layout.ny + place.row] * column_factors_m[n * layout.nx + place.column];
  }
  const real air_pa = load(&basin, frame, WEATHER_PLANES, AIR_PRESSURE_PLANE, place);
  const real weight_pa_m = basin.physics.gravity_m_s2 / basin.physics.per_density_m3_kg;
  store(&basin, frame, WEATHER_PLANES, PRESSURE_PLANE, place, air_pa - weight_pa_m * equilibrium_m);
}
