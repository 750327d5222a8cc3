// What every arrangement does to a new level: relax it near open sides, hold the interface, and log trouble.
#include "kernels/forcing/air.cl"
#include "kernels/physics/leapfrog.cl"

// A pass reads the levels `previous` and `current`, and writes the pair that is `step_count` steps later.
#define STEP_PARAMETERS                                                                             \
  BASIN_PARAMETERS, FRAME_PARAMETERS, global const real *sponge, global const real *outside_before, \
      global const real *outside_after, global wide *entrained, global FailureLog *failures,        \
      const uint logged_step, const int step_count, global const real *restrict previous,           \
      global const real *restrict current, global real *restrict new_previous,                      \
      global real *restrict new_current
#define SURROUNDINGS \
  { weather_before, weather_after, sponge, outside_before, outside_after, entrained, failures }

// The buffers that only some cells need.
typedef struct {
  global const real *weather_before, *weather_after;
  global const real *sponge, *outside_before, *outside_after;
  global wide* entrained;
  global FailureLog* failures;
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
  const Layout layout = step->basin.layout;
  return HAS_OPEN_SIDES &&
         (place.column < layout.interior_west || place.column + LANES > layout.interior_east ||
          place.row < layout.interior_south || place.row >= layout.interior_north);
}

INLINE Layers outside_now(const Step* step, int plane, Place place) {
  Layers outside = {{(lane)ZERO, (lane)ZERO}};
  if (HAS_OUTSIDE) {
    const Layers before = load_layers(&step->basin, step->around.outside_before, plane, place);
    const Layers after = load_layers(&step->basin, step->around.outside_after, plane, place);
    EACH_LAYER(k) { outside.layer[k] = blended(&step->weights, before.layer[k], after.layer[k]); }
  }
  return outside;
}

INLINE Layers relaxed_eta(const Step* step, Place place, Layers rest, Layers eta) {
  const Basin* const basin = &step->basin;
  Layers outside = outside_now(step, ETA_PLANE, place);
  if (HAS_AIR_PRESSURE) {
    const Air air = air_now(&step->weights,
                            load_air(basin, step->around.weather_before, step->around.weather_after, place));
    outside.layer[UPPER] = multiply_add(-basin->physics.barometer_m_pa, air.pressure, outside.layer[UPPER]);
  }
  EACH_LAYER(k) { outside.layer[k] = where(rest.layer[k] > ZERO, outside.layer[k], ZERO); }
  return relaxed(&step->weights, eta, outside,
                 load(basin, step->around.sponge, SPONGE_PLANES, CENTRE_RATE_PLANE, place));
}

INLINE Layers relaxed_transport(const Step* step, Place place, int direction, Layers thickness,
                                Layers transport) {
  Layers outside = outside_now(step, transport_plane(direction), place);
  EACH_LAYER(k) { outside.layer[k] *= thickness.layer[k]; }
  return relaxed(&step->weights, transport, outside,
                 load(&step->basin, step->around.sponge, SPONGE_PLANES, FACE_RATE_PLANE + direction, place));
}

// Minima do not depend on who comes first, so the report is the same on every run.
INLINE void log_failure(const Step* step, int column, int row, real spare_m) {
  global FailureLog* const log = step->around.failures + step->basin.member;
  const uint earliest = min(atomic_min(&log->step, step->logged_step), step->logged_step);
  if (step->logged_step - earliest < MOST_STEPS_A_PASS) {
    const uint cell = 2 * ((uint)row * step->basin.layout.nx + column) + (isfinite(spare_m) ? 0 : 1);
    atomic_min(&log->cell[step->logged_step % MOST_STEPS_A_PASS], cell);
  }
}

// Only the one work-item that `owns` a cell logs it: others compute it too, as part of their halo.
INLINE Layers clamped_eta(const Step* step, Place place, bool owns, lane depth, Layers rest, Layers eta) {
  const Physics* const physics = &step->basin.physics;
  const lane held = clamped_interface(physics, rest, eta);
  // A change to one of the two interleaved chains of levels moves their mean by half as much.
  const LaneParts gain = {HALF * (eta.layer[LOWER] - held)};
  const LaneParts spare = {where(depth > ZERO, water_to_spare(physics, depth, rest, eta.layer[UPPER]), ONE)};
  if (__builtin_expect(owns && any_lane((eta.layer[LOWER] != held) | !(spare.all > ZERO)), 0)) {
    global wide* const entrained = step->around.entrained + offset_of(&step->basin, 1, 0, place);
    UNROLLED(n, LANES) { entrained[n] += gain.each[n]; }
    if (any_lane(!(spare.all > ZERO))) {
      int first = 0;
      real first_spare = ZERO;
      UNROLLED(n, LANES) {
        if (!(spare.each[LANES - 1 - n] > ZERO)) {
          first = LANES - 1 - n;
          first_spare = spare.each[LANES - 1 - n];
        }
      }
      if (place.column + first < step->basin.layout.nx) {
        log_failure(step, place.column + first, place.row, first_spare);
      }
    }
  }
  eta.layer[LOWER] = held;
  return eta;
}
