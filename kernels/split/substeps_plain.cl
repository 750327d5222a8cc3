// The plain arrangement of the substeps: one round a pass, and one work-item a cell.
#include "kernels/base/beside.cl"
#include "kernels/split/waves.cl"

// Loads a cell's wave, and moves its surface.
INLINE lane felt_at(const Pass* pass, Round round, int2 cell, bool owns, Wave* wave) {
  const Basin* const basin = &pass->basin;
  const Place place = place_at(basin, cell);
  lane onward[2];
  EACH_DIRECTION(d) {
    onward[d] =
        load(basin, pass->waves, WAVE_PLANES, pass->source + FLUX_PART + d, place_at(basin, cell + unit(d)));
  }
  *wave = load_wave(pass, place, owns);
  lane rise_m = drift(wave, round, per_area_of(pass, place.row), onward[X], onward[Y]);
  if (round.drift != ZERO && has_pull(pass, place)) {
    rise_m += relax_part(load_relaxation(pass, place, SURFACE_PART), round, wave, SURFACE_PART);
  }
  return felt_surface(wave, round, rise_m);
}

kernel void make_substeps(PASS_PARAMETERS) {
  const Pass pass = PASS(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&pass.basin, cell)) {
    return;
  }
  const Round round = round_of(first_round, substeps);
  const Place place = {cell.x, cell.y};
  Wave wave, behind;
  const lane felt = felt_at(&pass, round, cell, true, &wave);
  EACH_DIRECTION(d) {
    kick(&wave, round, d, felt_at(&pass, round, cell - unit(d), false, &behind), felt);
    if (round.drift != ZERO && has_pull(&pass, place)) {
      relax_part(load_relaxation(&pass, place, FLUX_PART + d), round, &wave, FLUX_PART + d);
    }
  }
  store_wave(&pass, place, &wave);
}
