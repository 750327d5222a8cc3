// The integrals and extremes of a level.
#include "kernels/base/stencil.cl"
#include "kernels/observe/reduce.cl"

// The step over the largest stable one, with the current's frequency added to the fastest wave's.
INLINE real courant_number(const Physics* physics, const Row* row, real depth_m, real advection_per_s) {
  const real k2 =
      4 * (row->per_spacing_m[X] * row->per_spacing_m[X] + row->per_spacing_m[Y] * row->per_spacing_m[Y]);
  const real omega = sqrt(row->coriolis_per_s * row->coriolis_per_s + physics->gravity_m_s2 * depth_m * k2) +
                     advection_per_s;
  const real damping = physics->viscosity_m2_s * k2;
  const real room = (1 - physics->filter) / (1 + physics->filter);
  return physics->step_s * (damping + sqrt(damping * damping + 4 * omega * omega * room)) / (2 * room);
}

INLINE void tally_cell(Tally* tally, const Basin* basin, int2 cell, global const real* level,
                       global const wide* entrained) {
  const Place place = {cell.x, cell.y};
  const real depth_m = load_depth(basin, place);
  if (depth_m <= 0) {
    return;
  }
  const Row row = metrics_of(basin, place.row);
  const wide area_m2 = (wide)row.dx_m * row.dy_m;
  const Level state = load_level(basin, level, place);
  const Layers rest = rest_thickness(&basin->physics, depth_m);
  const Layers h = thickness(rest, state.eta);
  Layers on_face[2];
  Layers centred[2];
  EACH_DIRECTION(d) {
    const Place after = place_at(basin, cell + along(d));
    const Layers behind = thickness_at(basin, level, cell - along(d));
    const Layers ahead = thickness_at(basin, level, cell + along(d));
    on_face[d] = velocity_between(behind, h, state.transport[d]);
    const Layers beyond = velocity_between(h, ahead, load_layers(basin, level, transport_plane(d), after));
    centred[d] = midway(on_face[d], beyond);
  }
  real advection_per_s = 0;
  real speed_squared = 0;
  EACH_LAYER(k) {
    if (rest.layer[k] > 0) {
      const real u = centred[X].layer[k];
      const real v = centred[Y].layer[k];
      // Twice the kinetic energy over density, with the south face's own area in it.
      const real motion = state.transport[X].layer[k] * on_face[X].layer[k] +
                          state.transport[Y].layer[k] * on_face[Y].layer[k] *
                              (4 * row.quarter_width_m[Y] * row.per_spacing_m[X]);
      tally_moments(tally, ETA_CHANNEL + k, state.eta.layer[k], area_m2);
      tally_moments(tally, REST_CHANNEL + k, rest.layer[k], area_m2);
      tally_moments(tally, KINETIC_CHANNEL + k, motion, area_m2);
      tally_peak(tally, THINNESS_PEAK + k, -h.layer[k]);
      speed_squared = greater(speed_squared, u * u + v * v);
      advection_per_s =
          greater(advection_per_s, fabs(u) * row.per_spacing_m[X] + fabs(v) * row.per_spacing_m[Y]);
    }
  }
  tally_moments(tally, ENTRAINED_CHANNEL, entrained[offset_of(basin, 1, 0, place)], area_m2);
  tally_peak(tally, SPEED_PEAK, sqrt(speed_squared));
  tally_peak(tally, COURANT_PEAK, courant_number(&basin->physics, &row, depth_m, advection_per_s));
}

// Each work-group tallies `band_rows` rows.
kernel void tally_bands(BASIN_PARAMETERS, global const real* level, global const wide* entrained,
                        const int band_rows, global Tally* partial) {
  local Tally shared_tallies[REDUCTION_WIDTH];
  const Basin basin = BASIN(get_group_id(2));
  const int band = get_group_id(1);
  Tally own;
  clear_tally(&own);
  for (int j = band * band_rows; j < min((band + 1) * band_rows, layout.ny); ++j) {
    for (int i = get_local_id(0); i < layout.nx; i += REDUCTION_WIDTH) {
      tally_cell(&own, &basin, (int2)(i, j), level, entrained);
    }
  }
  reduce_group(own, shared_tallies, partial + get_group_id(2) * get_num_groups(1) + band);
}
