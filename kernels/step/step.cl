// What a step kernel is given, and what it knows of the step that it makes.
#include "kernels/forcing/air.cl"
#include "kernels/forcing/friction_maps.cl"

// A pass reads the levels `previous` and `current`, and writes the pair that is `step_count` steps later. The
// frames of the outside may be `outside_lead` later than the weather's. Only a split step has `waves`.
#define STEP_PARAMETERS                                                                                   \
  BASIN_PARAMETERS, FRAME_PARAMETERS, global const real *sponge, global const real *outside_before,       \
      global const real *outside_after, const int outside_lead, global const real *friction,              \
      global const real *soil, global wide *budget, global const SummedSpan *spans, global wide *crossed, \
      global real *owed, global const real *dilution, global real *accumulated, global wide *entrained,   \
      global FailureLog *failures, const uint logged_step, const int step_count,                          \
      global const real *restrict previous, global const real *restrict current,                          \
      global real *restrict new_previous, global real *restrict new_current, global real *restrict waves

#define SURROUNDINGS                                                                                     \
  {                                                                                                      \
    weather_before, weather_after, sponge, outside_before, outside_after, friction, soil, budget, spans, \
        crossed, owed, dilution, accumulated, entrained, failures, new_current, waves                    \
  }

// The buffers that only some cells need.
typedef struct {
  global const real *weather_before, *weather_after;
  global const real *sponge, *outside_before, *outside_after;
  global const real *friction, *soil;
  global wide* budget;
  global const SummedSpan* spans;
  global wide* crossed;
  global real* owed;
  global const real* dilution;
  global real* accumulated;
  global wide* entrained;
  global FailureLog* failures;
  global real *plain, *waves;  // what the long step of a split step leaves for the substeps
} Surroundings;

// Open sides pull the new level towards the outside at its own time, a step after the forces act.
typedef struct {
  real frame[2];    // of the outside's frames, with the ramp in them
  real weather[2];  // of the weather's, for the inverse barometer
  real rise_m;      // that the frames lack
} OutsideWeights;

INLINE real eased(real progress) {
  const real share = clamp(progress, ZERO, ONE);
  return share * share * (3 - 2 * share);
}

INLINE OutsideWeights outside_weights(Physics physics, real time_s, real progress, int lead) {
  const real ramp = ramp_at(physics, time_s);
  const real outside_ramp = fmax(ramp, physics.least_outside_ramp);
  // A split step takes the outside along a straight line through its own time.
  const real own = SPLIT ? progress : clamp(progress - lead, ZERO, ONE);
  const real of_weather = SPLIT ? progress : fmin(progress, (real)2);
  const real later_m =
      HAS_LATER_RISE ? physics.later_rise_m * eased((time_s - physics.later_rise_from_s) * (ONE / 86400)) +
                           physics.change_m * (eased((time_s - physics.change_from_s) * (ONE / 21600)) - ONE)
                     : -ZERO;
  const OutsideWeights weights = {{outside_ramp * (ONE - own), outside_ramp * own},
                                  {ramp * (ONE - of_weather), ramp * of_weather},
                                  physics.outside_rise_m + later_m};
  return weights;
}

// One step in the making.
typedef struct {
  Basin basin;
  Surroundings around;
  StepWeights weights;
  OutsideWeights outside;
  uint logged_step;
} Step;

INLINE Bed bed_of(const Step* step, Place place) {
  Bed bed = load_bed(&step->basin, place);
#if HAS_DILUTION
  bed.dilution_m_s2 = load(&step->basin, step->around.dilution, 1, 0, place);
#endif
  return bed;
}

// The step that is `steps_on` after the first of the pass.
#define STEP(member, steps_on)                                                   \
  {                                                                              \
    BASIN(member), SURROUNDINGS, STEP_WEIGHTS(members[member], steps_on),        \
        outside_weights(members[member], (real)(step + (steps_on) + 1) * step_s, \
                        FRAME_PROGRESS((steps_on) + 1), outside_lead),           \
        logged_step + (steps_on)                                                 \
  }
