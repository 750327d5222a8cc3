// The weather that a step feels.
#include "kernels/forcing/frames.cl"

// Steady weather has only the first.
typedef struct {
  Air frame[1 + WEATHER_VARIES];
} AirFrames;

INLINE AirFrames load_air(const Basin* basin, global const real* before, global const real* after,
                          Place place) {
  AirFrames air;
  UNROLLED(n, 1 + WEATHER_VARIES) {
    global const real* const frame = n == 0 ? before : after;
    EACH_DIRECTION(d) {
      air.frame[n].stress[d] =
          HAS_WIND ? load(basin, frame, WEATHER_PLANES, STRESS_PLANE + d, place) : (lane)ZERO;
    }
    air.frame[n].pressure =
        HAS_AIR_PRESSURE ? load(basin, frame, WEATHER_PLANES, PRESSURE_PLANE, place) : (lane)ZERO;
  }
  return air;
}

INLINE lane weather_now(const StepWeights* weights, lane before, lane after) {
  return WEATHER_VARIES ? blended(weights, before, after) : weights->ramp * before;
}

INLINE Air air_now(const StepWeights* weights, AirFrames frames) {
  const Air before = frames.frame[0];
  const Air after = frames.frame[WEATHER_VARIES];
  Air air;
  EACH_DIRECTION(d) { air.stress[d] = weather_now(weights, before.stress[d], after.stress[d]); }
  air.pressure = weather_now(weights, before.pressure, after.pressure);
  return air;
}
