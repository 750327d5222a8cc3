// Forcing at one step, from the frames on either side of it.
#include "kernels/base/storage.cl"

// `step` is the first of a pass, counted in steps of `step_s`. `frame_step` is the first between these
// frames, and `frame_weight` its weight.
#define FRAME_PARAMETERS                                                                                   \
  global const real *weather_before, global const real *weather_after, const long step, const real step_s, \
      const long frame_step, const real frame_weight, const real weight_per_step

// A member whose step has been halved may pass the frame after, by less than one of the run's own steps.
#define FRAME_PROGRESS(steps_on) (frame_weight + (real)(step + (steps_on)-frame_step) * weight_per_step)
#define STEP_WEIGHTS(physics, steps_on) \
  step_weights(physics, step + (steps_on), step_s, fmin(FRAME_PROGRESS(steps_on), ONE))

// In deep water, weak wind or drag changes a float32 transport by under half of its last digit, and would be
// rounded away at every step. So each step also adds this fraction of the transport, about one last digit of
// either sign, which makes rounding right on average. It is the sum of three evenly spread sequences (the
// fractional parts of the step times an irrational), so it does not build up over time.
INLINE real dither(uint step) {
  const int3 fractions = as_int3(step * (uint3)(0xd1b54a33, 0xabc98389, 0x8cb92ba7)) >> 8;
  return FLOAT64 ? ZERO : (real)(fractions.x + fractions.y + fractions.z) * 0x1p-47f;
}

INLINE real ramp_at(Physics physics, real time_s) {
  return fmin(ONE, physics.ramp_start + fmax(time_s, ZERO) * physics.ramp_per_s);
}

// It follows from the step's number alone, so it is the same however steps are grouped.
INLINE StepWeights step_weights(Physics physics, long step, real step_s, real frame_progress) {
  StepWeights weights;
  weights.step_s = step_s;
  weights.span_s = step == 0 ? step_s : 2 * step_s;  // forward Euler starts the leapfrog
  weights.filter = step == 0 ? ZERO : physics.filter;
  weights.time_s = (real)step * step_s;
  weights.dither_per_s = dither(step) * (4 * physics.per_eight_steps_s);
  weights.ramp = ramp_at(physics, weights.time_s);
  weights.frame_progress = frame_progress;
  weights.frame_weight[0] = weights.ramp * (ONE - frame_progress);
  weights.frame_weight[1] = weights.ramp * frame_progress;
  return weights;
}

INLINE lane blended(const StepWeights* weights, lane before, lane after) {
  return multiply_add(weights->frame_weight[0], before, weights->frame_weight[1] * after);
}

// The ramp eases the sea into its forcing, and is no part of the weather itself.
INLINE lane blended_without_ramp(const StepWeights* weights, lane before, lane after) {
  return multiply_add(weights->frame_progress, after - before, before);
}
