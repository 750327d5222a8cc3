// What every arrangement does to a new level: relax it near open sides, clamp the interface, and log
// failures.
#include "kernels/forcing/air.cl"
#include "kernels/forcing/friction_maps.cl"
#include "kernels/observe/accumulation.cl"
#include "kernels/physics/leapfrog.cl"

// A pass reads the levels `previous` and `current`, and writes the pair that is `step_count` steps later.
// Only a split step has `waves`.
#define STEP_PARAMETERS                                                                                  \
  BASIN_PARAMETERS, FRAME_PARAMETERS, global const real *sponge, global const real *outside_before,      \
      global const real *outside_after, global const real *friction, global real *accumulated,           \
      global wide *entrained, global FailureLog *failures, const uint logged_step, const int step_count, \
      global const real *restrict previous, global const real *restrict current,                         \
      global real *restrict new_previous, global real *restrict new_current, global real *restrict waves
#define SURROUNDINGS                                                                                        \
  {                                                                                                         \
    weather_before, weather_after, sponge, outside_before, outside_after, friction, accumulated, entrained, \
        failures, new_current, waves                                                                        \
  }

// The buffers that only some cells need.
typedef struct {
  global const real *weather_before, *weather_after;
  global const real *sponge, *outside_before, *outside_after;
  global const real* friction;
  global real* accumulated;
  global wide* entrained;
  global FailureLog* failures;
  global real *plain, *waves;  // what the long step of a split step leaves for the substeps
} Surroundings;

// One step in the making.
typedef struct {
  Basin basin;
  Surroundings around;
  StepWeights weights;
  uint logged_step;
} Step;

// The step that is `steps_on` after the first of the pass.
#define STEP(member, steps_on) \
  { BASIN(member), SURROUNDINGS, STEP_WEIGHTS(members[member], steps_on), logged_step + (steps_on) }

INLINE bool may_relax(const Step* step, Place place) {
  return HAS_OPEN_SIDES && near_open_side(&step->basin, place);
}

INLINE Layers outside_now(const Step* step, int plane, Place place) {
  Layers outside = {{(lane)ZERO}};
  if (HAS_OUTSIDE) {
    const Layers before = load_layers(&step->basin, step->around.outside_before, plane, place);
    const Layers after = load_layers(&step->basin, step->around.outside_after, plane, place);
    const real* const weight = step->weights.outside_weight;
    EACH_LAYER(k) { outside.layer[k] = multiply_add(weight[0], before.layer[k], weight[1] * after.layer[k]); }
  }
  return outside;
}

INLINE Layers outside_eta(const Step* step, Place place, lane depth) {
  const Basin* const basin = &step->basin;
  Layers outside = outside_now(step, ETA_PLANE, place);
  if (HAS_AIR_PRESSURE) {
    const lane air_pa = weather_now(
        &step->weights, load(basin, step->around.weather_before, WEATHER_PLANES, AIR_PRESSURE_PLANE, place),
        load(basin, step->around.weather_after, WEATHER_PLANES, AIR_PRESSURE_PLANE, place));
    outside.layer[UPPER] = multiply_add(-basin->physics.barometer_m_pa, air_pa, outside.layer[UPPER]);
  }
  return eta_from_heights(&basin->physics, depth, outside);
}

INLINE lane rate_at(const Step* step, int plane, Place place) {
  return load(&step->basin, step->around.sponge, SPONGE_PLANES, plane, place);
}

INLINE Layers relaxed_eta(const Step* step, Place place, lane depth, Layers eta) {
  const Layers outside = outside_eta(step, place, depth);
  const lane rate_per_s = rate_at(step, CENTRE_RATE_PLANE, place);
  Layers result = relaxed(&step->weights, eta, outside, rate_per_s);
  if (WET_DRY && TWO_LAYERS) {
    const Layers rest = rest_thickness(&step->basin.physics, depth);
    const lane upper_water = thickness(rest, eta).layer[UPPER] + thickness(rest, outside).layer[UPPER];
    result = settled(rest, result, where(rate_per_s > ZERO, upper_water, ONE));
  }
  return result;
}

INLINE Layers outside_transport(const Step* step, Place place, int direction, Layers thickness) {
  Layers outside = outside_now(step, transport_plane(direction), place);
  EACH_LAYER(k) { outside.layer[k] *= thickness.layer[k]; }
  return outside;
}

INLINE Layers relaxed_transport(const Step* step, Place place, int direction, Layers thickness,
                                Layers transport) {
  return relaxed(&step->weights, transport, outside_transport(step, place, direction, thickness),
                 rate_at(step, FACE_RATE_PLANE + direction, place));
}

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
  if (cause < 0 || place.column + first >= step->basin.layout.nx) {
    return;
  }
  global FailureLog* const log = step->around.failures + step->basin.member;
  const uint earliest = min(atomic_min(&log->step, step->logged_step), step->logged_step);
  if (step->logged_step - earliest < MOST_STEPS_A_PASS) {
    const uint cell = (uint)place.row * step->basin.layout.nx + place.column + first;
    atomic_min(&log->cell[step->logged_step % MOST_STEPS_A_PASS], FAILURE_CAUSES * cell + (uint)cause);
  }
}

// Only the one work-item that `owns` a cell logs it: others compute it too, as part of their halo.
#if WET_DRY

// The bound keeps even an unstable run finite, so failure shows as water too deep for the step, or impossibly
// high.
INLINE Layers checked_eta(const Step* step, const Row* row, Place place, bool owns, lane depth, Layers eta) {
  const Physics* const physics = &step->basin.physics;
  const lane surface = eta.layer[UPPER];
  const lane stable = row->deepest_stable_m - greater(depth, (lane)ZERO);
  const lane possible = greater(physics->flood_ceiling_m - bed_lift(physics, depth).layer[UPPER], (lane)ZERO);
  if (__builtin_expect(owns && any_lane(!(surface <= lesser(stable, possible))), 0)) {
    const lane cause =
        where(surface > possible, (real)ABOVE_CEILING, where(surface > stable, (real)COURANT_TOO_HIGH, -ONE));
    log_failure(step, place, where(fabs(surface) < FILL_VALUE, cause, (real)NOT_FINITE));
  }
  return eta;
}

#else

INLINE Layers checked_eta(const Step* step, const Row* row, Place place, bool owns, lane depth, Layers eta) {
  const Physics* const physics = &step->basin.physics;
  const Layers rest = rest_thickness(physics, depth);
  const Layers result = clamped(physics, rest, eta);
  const lane spare = where(depth > ZERO, water_to_spare(physics, depth, rest, eta.layer[UPPER]), ONE);
  if (__builtin_expect(owns && any_lane((eta.layer[LOWER] != result.layer[LOWER]) | !(spare > ZERO)), 0)) {
    if (TWO_LAYERS) {
      // A change to one of the two interleaved chains of levels moves their mean by half as much.
      const LaneParts gain = {HALF * (eta.layer[LOWER] - result.layer[LOWER])};
      global wide* const entrained = step->around.entrained + offset_of(&step->basin, 1, 0, place);
      UNROLLED(n, LANES) { entrained[n] += gain.each[n]; }
    }
    if (any_lane(!(spare > ZERO))) {
      log_failure(step, place,
                  where(spare > ZERO, -ONE, where(fabs(spare) < INFINITY, (real)RAN_DRY, (real)NOT_FINITE)));
    }
  }
  return result;
}

#endif
