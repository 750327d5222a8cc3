// Logs where a step fails, or is too long for the water.
#include "kernels/physics/leapfrog.cl"
#include "kernels/step/step.cl"

// Minima do not depend on who comes first, so the report is the same on every run. `causes` is negative in
// the lanes that are sound.
INLINE void log_failure(const Step* step, Place place, lane causes) {
  const LaneParts parts = {causes};
  int first = 0;
  real cause = -1;
  UNROLLED(n, LANES) {
    if (parts.each[LANES - 1 - n] >= 0) {
      first = LANES - 1 - n;
      cause = parts.each[LANES - 1 - n];
    }
  }
  if (cause < 0 || place.column + first >= step->basin.layout.nx || !owns_row(&step->basin, place.row)) {
    return;
  }
  global FailureLog* const log = step->around.failures + step->basin.member;
  const uint earliest = min(atomic_min(&log->step, step->logged_step), step->logged_step);
  if (step->logged_step - earliest < MOST_STEPS_A_PASS) {
    const uint cell = (uint)place.row * step->basin.layout.nx + place.column + first;
    atomic_min(&log->cell[step->logged_step % MOST_STEPS_A_PASS], FAILURE_CAUSES * cell + (uint)cause);
  }
}

// Of a cell's west and south faces.
typedef struct {
  Motion motion[2];
  Layers least_m[2];  // with WET_DRY: the thinner side, since the speed of a film says nothing of the step
  lane channel_m;     // with SUBGRID: the depth of the waves in a cell that is partly dry, or else 0
} Currents;

// `before` and `after` are a cell's faces, by direction.
INLINE lane channel_depth_m(Water water, const Motion before[2], const Motion after[2]) {
#if SUBGRID
  const lane area_m = (before[X].area_m + after[X].area_m) + (before[Y].area_m + after[Y].area_m);
  return where(water.per_wet > ONE, (real)0.25f * area_m * water.per_wet, ZERO);
#else
  return ZERO;
#endif
}

// Adds at least the depth that the `currents` take from what the step can bear. It spares most cells the
// exact check.
INLINE lane depth_for_currents_m(const Row* row, const Currents* currents, lane depth_m) {
  UNROLLED(d, SPLIT ? 0 : 2) {
    const Layers velocity = currents->motion[d].velocity;
    const lane speed = greater(fabs(velocity.layer[UPPER]), fabs(velocity.layer[LAYERS - 1]));
    depth_m = multiply_add(speed, row->depth_per_speed_s[d], depth_m);
  }
  return depth_m;
}

INLINE void check_currents(const Step* step, const Row* row, Place place, const Currents* currents,
                           lane depth, Layers eta) {
  const Physics* const physics = &step->basin.physics;
  lane advection_per_s = ZERO;
  lane excess = -ONE;
  EACH_LAYER(k) {
    lane own_per_s = ZERO, as_front_per_s = ZERO;
    EACH_DIRECTION(d) {
      lane across_per_s = fabs(currents->motion[d].velocity.layer[k]) * row->per_spacing_m[d];
#if WET_DRY
      across_per_s = where(currents->least_m[d].layer[k] > physics->watched_thickness_m, across_per_s, ZERO);
      as_front_per_s =
          multiply_add(multiply_add(currents->motion[d].roughness.layer[k], physics->front_surcharge, ONE),
                       across_per_s, as_front_per_s);
#endif
      own_per_s += across_per_s;
    }
    advection_per_s = greater(advection_per_s, own_per_s);
    excess = WET_DRY ? greater(excess, as_front_per_s - physics->most_advection_per_s) : excess;
  }
  const Layers h = thickness(rest_thickness(physics, depth), eta);
  const lane room = multiply_add(advection_per_s, -physics->advection_scale_s, ONE);
  // Substeps that span part of the leap bear a stream that is fast beside its waves only at the shorter step
  // of flooding.
  if (SPLIT && !WET_DRY) {
    lane squared = ZERO;
    EACH_DIRECTION(d) {
      const lane transport = total(currents->motion[d].quarter_flux) * row->per_quarter_width_m[d];
      squared = multiply_add(transport, transport, squared);
    }
    const lane column_m = total(h);
    excess = lesser(advection_per_s - physics->most_advection_per_s,
                    squared - physics->calm_stream_m_s2 * column_m * column_m * column_m);
  }
  if (SUBGRID) {
    excess = greater(excess, currents->channel_m - row->deepest_stable_m);
  }
  const lane wave_depth_m = !SPLIT       ? (SUBGRID ? greater(total(h), currents->channel_m) : total(h))
                            : TWO_LAYERS ? h.layer[UPPER] * h.layer[LOWER] * per_thickness(physics, total(h))
                                         : (lane)ZERO;
  excess = greater(excess, multiply_add(room * fabs(room), -row->deepest_stepped_m, wave_depth_m));
  if (__builtin_expect(any_lane(excess > ZERO), 0)) {
    log_failure(step, place, where(excess > ZERO, (real)STEP_TOO_LONG, -ONE));
  }
}

// Only the one work-item that `owns` a cell logs it: others compute it too, as part of their halo.
#if WET_DRY

// The bound keeps even an unstable run finite, so failure shows as water too deep for the step, or impossibly
// high.
INLINE Layers checked_eta(const Step* step, const Row* row, Place place, bool owns, lane depth,
                          const Currents* currents, Layers eta) {
  const Physics* const physics = &step->basin.physics;
  const lane surface = eta.layer[UPPER];
  const lane stable = row->deepest_stable_m - greater(depth, (lane)ZERO);
  const lane possible = greater(physics->flood_ceiling_m - bed_lift(physics, depth).layer[UPPER], (lane)ZERO);
  const lane taken_m = depth_for_currents_m(row, currents, ZERO);
  const bool channel_is_deep =
      SUBGRID && !SPLIT &&
      any_lane(currents->channel_m > greater(row->deepest_stable_m - taken_m, (lane)ZERO));
  if (__builtin_expect(
          owns && (any_lane(!(surface <= lesser(stable - taken_m, possible))) || channel_is_deep), 0)) {
    const lane cause =
        where(surface > possible, (real)ABOVE_CEILING, where(surface > stable, (real)STEP_TOO_LONG, -ONE));
    log_failure(step, place, where(fabs(surface) < FILL_VALUE, cause, (real)NOT_FINITE));
    if (!SPLIT) {
      check_currents(step, row, place, currents, depth, eta);
    }
  }
  return eta;
}

#else

INLINE Layers checked_eta(const Step* step, const Row* row, Place place, bool owns, lane depth,
                          const Currents* currents, Layers eta) {
  const Physics* const physics = &step->basin.physics;
  const Layers rest = rest_thickness(physics, depth);
  const Layers result = clamped(physics, rest, eta);
  const lane column_m = depth + eta.layer[UPPER];
  if (__builtin_expect(
          owns && any_lane((eta.layer[LOWER] != result.layer[LOWER]) | !(column_m >= ZERO) |
                           (depth_for_currents_m(row, currents, column_m) > row->deepest_stable_m)),
          0)) {
    const lane spare = where(depth > ZERO, water_to_spare(physics, depth, rest, eta.layer[UPPER]), ONE);
    if (TWO_LAYERS) {
      // A change to one of the two interleaved chains of levels moves their mean by half as much.
      const LaneParts gain = {HALF * (eta.layer[LOWER] - result.layer[LOWER])};
      global wide* const entrained = step->around.entrained + offset_of(&step->basin, 1, 0, place);
      UNROLLED(n, LANES) { entrained[n] += gain.each[n]; }
    }
    const lane cause = where(spare > ZERO, where(column_m > row->deepest_stable_m, (real)STEP_TOO_LONG, -ONE),
                             (real)RAN_DRY);
    log_failure(step, place, where(fabs(spare) < INFINITY, cause, (real)NOT_FINITE));
    if (!SPLIT) {
      check_currents(step, row, place, currents, depth, eta);
    }
  }
  return result;
}

#endif
