// The integrals and extremes of a level.
#include "kernels/observe/powers.cl"

// The step over the largest stable one, with the current's frequency added to that of the fastest wave that
// the step itself carries. For a split step it is that of the substeps, if higher.
INLINE lane courant_number(const Physics* physics, const Row* row, lane depth_m, Layers h,
                           lane advection_per_s) {
  const real k2 =
      4 * (row->per_spacing_m[X] * row->per_spacing_m[X] + row->per_spacing_m[Y] * row->per_spacing_m[Y]);
  const lane surface_m2_s2 = physics->gravity_m_s2 * depth_m;
  const lane internal_m2_s2 = TWO_LAYERS ? physics->interface_gravity_m_s2 * h.layer[UPPER] * h.layer[LOWER] *
                                               per_thickness(physics, total(h))
                                         : (lane)ZERO;
  const bool split = physics->per_substeps > 0;
  const lane omega =
      square_root(row->coriolis_per_s * row->coriolis_per_s + (split ? internal_m2_s2 : surface_m2_s2) * k2) +
      advection_per_s;
  const real damping = physics->viscosity_m2_s * k2;
  const real room = (1 - physics->filter) / (1 + physics->filter);
  const lane of_step =
      (damping + square_root(damping * damping + 4 * room * omega * omega)) * (physics->step_s / (2 * room));
  return greater(of_step, physics->reach * physics->step_s * physics->per_substeps *
                              square_root((real)1.2f * k2 * surface_m2_s2));
}

// The buffers beside the level. Either may be null.
typedef struct {
  global const wide* entrained;
  global const real* accumulated;  // whose first plane is flood_depth_max
  int accumulated_planes;
  int speed_plane;  // of speed1_max, or -1
} History;

// The integral over eta of the rise that a sub-grid adds to the level. That is linear between two kinks.
INLINE lane integral_of_rise_m2(Bed bed, lane eta) {
  lane integral = ZERO;
#if SUBGRID
#define KINK(a, b, slope_b) ((bed.base_m[b] - bed.base_m[a]) / greater(bed.slope[a] - (slope_b), (lane)1e-9f))
  const lane outer = KINK(0, 2, ZERO);
  const lane low = lesser(eta, (lane)ZERO), high = greater(eta, (lane)ZERO);
  const lane points[4] = {low, clamp(lesser(KINK(0, 1, bed.slope[1]), outer), low, high),
                          clamp(greater(KINK(1, 2, ZERO), outer), low, high), high};
  UNROLLED(n, 3) {
    integral += (points[n + 1] - points[n]) * pool_of(bed, HALF * (points[n] + points[n + 1])).rise_m;
  }
#endif
  return where(eta < ZERO, -integral, integral);
}

// `flooded` is the share of each cell that is under enough water to count.
INLINE void tally_history(Tally* tally, const Basin* basin, Place place, wide area_m2, lane flooded,
                          History history) {
  if (history.speed_plane >= 0) {
    tally_largest(tally, PEAK_SPEED_SO_FAR,
                  load(basin, history.accumulated, history.accumulated_planes, history.speed_plane, place));
  }
  if (WET_DRY) {
    const lane deepest_m = load(basin, history.accumulated, history.accumulated_planes, 0, place);
    const lane sea = where(deepest_m < FILL_VALUE, ZERO, wet_share(load_bed(basin, place), ZERO));
    tally_integral(tally, FLOODED_AREA_SUM, area_m2, greater(flooded - sea, (lane)ZERO));
    for (int n = 0; history.entrained && n < min(LANES, basin->layout.nx - place.column); ++n) {
      global const wide* const of_cell = history.entrained + offset_of(basin, ENTRAINED_PLANES, 0, place) + n;
      tally_sum(tally, ENTRAINED_SUM, area_m2 * of_cell[ENTRAINED_PLANE * basin->layout.pitch]);
      tally_sum(tally, MIXING_LOSS_SUM, area_m2 * of_cell[MIXING_LOSS_PLANE * basin->layout.pitch]);
    }
  } else if (TWO_LAYERS) {
    for (int n = 0; n < min(LANES, basin->layout.nx - place.column); ++n) {
      const wide entrained_m = history.entrained[offset_of(basin, 1, 0, place) + n];
      tally_sum(tally, ENTRAINED_SUM, area_m2 * entrained_m);
      tally_sum(tally, CLAMPED_VOLUME_SUM, area_m2 * fabs(entrained_m));
    }
  }
}

INLINE void tally_state(Tally* tally, const Basin* basin, Spot at, global const real* level,
                        History history) {
  const Physics* const physics = &basin->physics;
  const Place place = {at.x, at.y};
  const Bed bed = load_bed(basin, place);
  const lane depth_m = bed.depth;
  const lane counted =
      where((column_numbers(at.x) < (real)basin->layout.nx) & is_active(physics, depth_m), ONE, ZERO);
  const Row row = metrics_of(basin, place.row);
  const wide area_m2 = (wide)row.dx_m * row.dy_m;
  const Level state = load_level(basin, level, place);
  const Layers rest = rest_thickness(physics, depth_m);
  const Layers h = thickness(rest, state.eta);
  const lane covered = narrowed(wet_share(bed, state.eta.layer[UPPER]), counted);
  const lane wet = WET_DRY ? where(total(h) > physics->dry_thickness_m, covered, ZERO) : counted;
  Layers on_face[2];
  Layers centred[2];

  EACH_DIRECTION(d) {
    const Layers behind = thickness_beside(basin, level, at, -unit(d));
    const Layers ahead = thickness_beside(basin, level, at, unit(d));
    on_face[d] = velocity_between(physics, behind, h, state.transport[d]);
    centred[d] = midway(
        on_face[d],
        velocity_between(physics, h, ahead, layers_beside(basin, level, transport_plane(d), at, unit(d))));
    const lane per_ratio = per_ratio_of(opening_beside(basin, level, at, 0, d));
    EACH_LAYER(k) { on_face[d].layer[k] = narrowed(per_ratio, on_face[d].layer[k]); }
  }
  lane advection_per_s = ZERO;
  lane speed_squared = ZERO;
  const Layers height = heights(physics, bed, state.eta);
  const lane of_relief_m2 = 2 * counted * integral_of_rise_m2(bed, state.eta.layer[UPPER]);
  Layers motion,
      lifted;  // twice the kinetic energy over density, and what eta multiplies in the potential energy
  EACH_LAYER(k) {
    motion.layer[k] = counted * (state.transport[X].layer[k] * on_face[X].layer[k] +
                                 state.transport[Y].layer[k] * on_face[Y].layer[k] *
                                     (4 * row.quarter_width_m[Y] * row.per_spacing_m[X]));
    const lane lift_m = bed_lift(physics, depth_m).layer[k];
    lifted.layer[k] = counted * ((state.eta.layer[k] + lift_m) + lift_m);
    tally_integral(tally, REST_SUM + k, area_m2, counted * rest.layer[k]);
    tally_integral(tally, ETA_SUM + k, area_m2, counted * state.eta.layer[k]);
    tally_integral(tally, POTENTIAL_SUM + k, area_m2, state.eta.layer[k] * lifted.layer[k]);
    tally_integral(tally, KINETIC_SUM + k, area_m2, motion.layer[k]);

    const lane present =
        where(WET_DRY ? h.layer[k] > physics->dry_thickness_m : rest.layer[k] > ZERO, counted, ZERO);
    // A tide smears a film of dense water far up a slope, whose top would count as a very high interface.
    const lane shown =
        k == UPPER ? wet : where(h.layer[k] > WET_DRY * physics->deep_thickness_m, present, ZERO);
    tally_integral(tally, AREA_SUM + k, area_m2, shown);
    tally_integral(tally, ABSOLUTE_HEIGHT_SUM + k, area_m2, shown * fabs(height.layer[k]));
    tally_integral(tally, SQUARED_HEIGHT_SUM + k, area_m2, shown * height.layer[k] * height.layer[k]);
    tally_largest(tally, THINNESS_PEAK + k,
                  where((WET_DRY ? counted : present) > ZERO, -h.layer[k], (real)-FLT_MAX));
    const lane u = present * centred[X].layer[k], v = present * centred[Y].layer[k];
    speed_squared = greater(speed_squared, u * u + v * v);
    advection_per_s =
        greater(advection_per_s, fabs(u) * row.per_spacing_m[X] + fabs(v) * row.per_spacing_m[Y]);
  }
  tally_integral(tally, POTENTIAL_SUM + UPPER, area_m2, of_relief_m2);
  const lane kinetic =
      HALF * (TWO_LAYERS ? motion.layer[UPPER] + motion.layer[LOWER] * (1 / physics->density_ratio)
                         : motion.layer[UPPER]);
  tally_integral(
      tally, ZONE_ENERGY_SUM, area_m2,
      (ONE - in_interior(basin, cell_of_spot(at))) * (kinetic + potential_energy(physics, state.eta, lifted) +
                                                      HALF * physics->gravity_m_s2 * of_relief_m2));
  tally_history(tally, basin, place, area_m2, where(total(h) > physics->least_flood_m, wet, ZERO), history);

  tally_largest(tally, SPEED_PEAK, square_root(speed_squared));
  tally_largest(tally, COURANT_PEAK,
                counted * courant_number(physics, &row, WET_DRY ? total(h) : depth_m, h, advection_per_s));
}

// The corners on the eastern and northern walls belong to one more column and row.
INLINE int lanes_of_row(Layout layout) { return (layout.nx - layout.periodic_x) / LANES + 1; }

INLINE global Tally* own_row(global Tally* partial) {
  return partial + get_group_id(2) * get_num_groups(1) + get_group_id(1);
}

// Each work-group tallies one row: first the state, and then the powers, if they are wanted. One kernel for
// both would run out of a GPU's registers.
kernel void tally_states(BASIN_PARAMETERS, global const real* current, global const wide* entrained,
                         global const real* accumulated, const int accumulated_planes, const int speed_plane,
                         global Tally* partial) {
  local Tally shared_tallies[REDUCTION_WIDTH];
  const Basin basin = BASIN(get_group_id(2));
  const History history = {entrained, accumulated, accumulated_planes, speed_plane};
  Tally own;
  clear_tally(&own);
  for (int n = get_local_id(0); n < lanes_of_row(layout); n += REDUCTION_WIDTH) {
    const Spot at = spot_of(&basin, n * LANES, layout.own_south + get_group_id(1));
    if (at.x < layout.nx && at.y < layout.ny &&
        any_lane(is_active(&basin.physics, load_beside(&basin, depth, 1, 0, at, 0)))) {
      tally_state(&own, &basin, at, current, history);
    }
  }
  reduce_group(own, shared_tallies);
  if (get_local_id(0) == 0) {
    *own_row(partial) = shared_tallies[0];
  }
}

kernel void tally_row_powers(BASIN_PARAMETERS, FRAME_PARAMETERS, global const real* friction,
                             global const real* previous, global const real* current, global Tally* partial) {
  local Tally shared_tallies[REDUCTION_WIDTH];
  const Basin basin = BASIN(get_group_id(2));
  const Instant now = {previous,      current,  weather_before,
                       weather_after, friction, STEP_WEIGHTS(basin.physics, 0)};
  lane powers[SUMS - FIRST_POWER_SUM] = {0};
  for (int n = get_local_id(0); n < lanes_of_row(layout); n += REDUCTION_WIDTH) {
    const Spot at = spot_of(&basin, n * LANES, layout.own_south + get_group_id(1));
    if (any_lane(is_active(&basin.physics, greater(load_beside(&basin, depth, 1, 0, at, 0),
                                                   load_beside(&basin, depth, 1, 0, at, -1))))) {
      tally_powers(powers, &basin, &now, at);
    }
  }
  Tally own;
  clear_tally(&own);
  UNROLLED(n, SUMS - FIRST_POWER_SUM) { tally_integral(&own, FIRST_POWER_SUM + n, 1, powers[n]); }
  reduce_group(own, shared_tallies);
  if (get_local_id(0) == 0) {
    UNROLLED(n, SUMS - FIRST_POWER_SUM) {
      own_row(partial)->sum[FIRST_POWER_SUM + n] = shared_tallies[0].sum[FIRST_POWER_SUM + n];
    }
  }
}
