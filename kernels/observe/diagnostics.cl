// The integrals and extremes of a level.
#include "kernels/base/stencil.cl"
#include "kernels/observe/reduce.cl"

// The step over the largest stable one, with the current's frequency added to that of the fastest wave that
// the step itself carries. For a split step it is that of the substeps, if higher.
INLINE real courant_number(const Physics* physics, const Row* row, real depth_m, Layers h,
                           real advection_per_s) {
  const real k2 =
      4 * (row->per_spacing_m[X] * row->per_spacing_m[X] + row->per_spacing_m[Y] * row->per_spacing_m[Y]);
  const real surface_m2_s2 = physics->gravity_m_s2 * depth_m;
  const real internal_m2_s2 = TWO_LAYERS ? physics->interface_gravity_m_s2 * h.layer[UPPER] * h.layer[LOWER] /
                                               divisor(physics, total(h))
                                         : ZERO;
  const bool split = physics->per_substeps > 0;
  const real omega =
      sqrt(row->coriolis_per_s * row->coriolis_per_s + (split ? internal_m2_s2 : surface_m2_s2) * k2) +
      advection_per_s;
  const real damping = physics->viscosity_m2_s * k2;
  const real room = (1 - physics->filter) / (1 + physics->filter);
  const real of_step =
      physics->step_s * (damping + sqrt(damping * damping + 4 * omega * omega * room)) / (2 * room);
  return split
             ? fmax(of_step, physics->step_s * physics->per_substeps * sqrt((real)1.2f * surface_m2_s2 * k2))
             : of_step;
}

// How near a transport between two deep cells comes to its bound, from 0 to 1.
INLINE real throttling(const Physics* physics, const Row* row, int direction, real before_m, real after_m,
                       real transport) {
  const bool deep =
      lesser(before_m, after_m) > greater(physics->deep_thickness_m, HALF * greater(before_m, after_m));
  const real bound = transport > 0 ? before_m * row->outflow_limit_m_s[direction][BEFORE]
                                   : after_m * row->outflow_limit_m_s[direction][AFTER];
  return deep ? fabs(transport) / bound : ZERO;
}

// The buffers beside the level. Either may be null.
typedef struct {
  global const wide* entrained;
  global const real* accumulated;  // whose first plane is flood_depth_max
  int accumulated_planes;
} History;

INLINE void tally_cell(Tally* tally, const Basin* basin, int2 cell, global const real* level,
                       History history) {
  const Physics* const physics = &basin->physics;
  const Place place = {cell.x, cell.y};
  const real depth_m = load_depth(basin, place);
  if (!is_active(physics, depth_m)) {
    return;
  }
  const Row row = metrics_of(basin, place.row);
  const wide area_m2 = (wide)row.dx_m * row.dy_m;
  const Level state = load_level(basin, level, place);
  const Layers rest = rest_thickness(physics, depth_m);
  const Layers h = thickness(rest, state.eta);
  const bool wet = !WET_DRY || total(h) > physics->dry_thickness_m;
  Layers on_face[2];
  Layers centred[2];
  EACH_DIRECTION(d) {
    const Place after = place_at(basin, cell + along(d));
    const Layers behind = thickness_at(basin, level, cell - along(d));
    const Layers ahead = thickness_at(basin, level, cell + along(d));
    on_face[d] = velocity_between(physics, behind, h, state.transport[d]);
    centred[d] = midway(on_face[d], velocity_between(physics, h, ahead,
                                                     load_layers(basin, level, transport_plane(d), after)));
    if (WET_DRY) {
      EACH_LAYER(k) {
        tally_peak(tally, THROTTLE_PEAK,
                   throttling(physics, &row, d, behind.layer[k], h.layer[k], state.transport[d].layer[k]));
      }
    }
  }
  real advection_per_s = 0;
  real speed_squared = 0;
  EACH_LAYER(k) {
    const wide eta = state.eta.layer[k];
    const wide lift = bed_lift(physics, depth_m).layer[k];
    // Twice the kinetic energy over density, with the south face's own area in it.
    const real motion = state.transport[X].layer[k] * on_face[X].layer[k] +
                        state.transport[Y].layer[k] * on_face[Y].layer[k] *
                            (4 * row.quarter_width_m[Y] * row.per_spacing_m[X]);
    tally_sum(tally, REST_SUM + k, area_m2 * rest.layer[k]);
    tally_sum(tally, ETA_SUM + k, area_m2 * eta);
    tally_sum(tally, POTENTIAL_SUM + k, area_m2 * eta * (eta + 2 * lift));
    tally_sum(tally, KINETIC_SUM + k, area_m2 * motion);
    const bool present = WET_DRY ? h.layer[k] > physics->dry_thickness_m : rest.layer[k] > 0;
    if (present || (k == UPPER && wet)) {
      tally_sum(tally, AREA_SUM + k, area_m2);
      tally_sum(tally, ABSOLUTE_HEIGHT_SUM + k, area_m2 * fabs(eta + lift));
      tally_sum(tally, SQUARED_HEIGHT_SUM + k, area_m2 * (eta + lift) * (eta + lift));
    }
    if (present || WET_DRY) {
      tally_peak(tally, THINNESS_PEAK + k, -h.layer[k]);
    }
    if (present) {
      const real u = centred[X].layer[k];
      const real v = centred[Y].layer[k];
      speed_squared = greater(speed_squared, u * u + v * v);
      advection_per_s =
          greater(advection_per_s, fabs(u) * row.per_spacing_m[X] + fabs(v) * row.per_spacing_m[Y]);
    }
  }
  if (WET_DRY) {
    const bool began_dry =
        load(basin, history.accumulated, history.accumulated_planes, 0, place) < FILL_VALUE;
    tally_sum(tally, FLOODED_AREA_SUM, wet && began_dry ? area_m2 : 0);
  } else if (TWO_LAYERS) {
    const wide entrained_m = history.entrained[offset_of(basin, 1, 0, place)];
    tally_sum(tally, ENTRAINED_SUM, area_m2 * entrained_m);
    tally_sum(tally, CLAMPED_VOLUME_SUM, area_m2 * fabs(entrained_m));
  }
  tally_peak(tally, SPEED_PEAK, sqrt(speed_squared));
  tally_peak(tally, COURANT_PEAK,
             courant_number(physics, &row, WET_DRY ? total(h) : depth_m, h, advection_per_s));
}

// Each work-group tallies `band_rows` rows.
kernel void tally_bands(BASIN_PARAMETERS, global const real* level, global const wide* entrained,
                        global const real* accumulated, const int accumulated_planes, const int band_rows,
                        global Tally* partial) {
  local Tally shared_tallies[REDUCTION_WIDTH];
  const Basin basin = BASIN(get_group_id(2));
  const int band = get_group_id(1);
  const History history = {entrained, accumulated, accumulated_planes};
  Tally own;
  clear_tally(&own);
  for (int j = band * band_rows; j < min((band + 1) * band_rows, layout.ny); ++j) {
    for (int i = get_local_id(0); i < layout.nx; i += REDUCTION_WIDTH) {
      tally_cell(&own, &basin, (int2)(i, j), level, history);
    }
  }
  reduce_group(own, shared_tallies, partial + get_group_id(2) * get_num_groups(1) + band);
}
