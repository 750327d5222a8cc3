// Rain, rivers and infiltration, which give water to the upper layer or take it.
#include "kernels/step/running_sums.cl"

// In m/s. No ramp acts on it, so that the volume is the one given.
INLINE lane source_rate(const Step* step, int plane, Place place) {
  const lane before = load(&step->basin, step->around.weather_before, WEATHER_PLANES, plane, place);
  return WEATHER_VARIES ? blended_without_ramp(
                              &step->weights, before,
                              load(&step->basin, step->around.weather_after, WEATHER_PLANES, plane, place))
                        : before;
}

// The land that is under water soaks up all that it can, and the rest no more than the rain on it.
INLINE lane infiltration_m_s(const Step* step, Place place, lane eta, lane rain_m_s) {
  const Basin* const basin = &step->basin;
  const lane rate_m_s = load(basin, step->around.soil, SOIL_PLANES, INFILTRATION_PLANE, place);
  const lane sea = load(basin, step->around.soil, SOIL_PLANES, SEA_SHARE_PLANE, place);
  const lane wet = greater(wet_share(load_bed(basin, place), eta), sea);
  return multiply_add(rate_m_s, wet - sea, lesser(rain_m_s, rate_m_s) * (ONE - wet));
}

// Nothing takes more than the cell holds. The gains go into the budget if they are `final`.
INLINE Layers with_sources(const Step* step, Place place, bool final, Layers rest, Layers current,
                           Layers next) {
  const real span_s = step->weights.span_s;
  const lane rain_m_s = RAIN_ENTRY >= 0 ? source_rate(step, RAIN_PLANE, place) : (lane)ZERO;
  const lane rain_m = span_s * rain_m_s;
  const lane with_rain_m = thickness(rest, next).layer[UPPER] + rain_m;
  const lane river_m =
      RIVER_ENTRY >= 0 ? greater(span_s * source_rate(step, RIVER_PLANE, place), -with_rain_m) : (lane)ZERO;
  const lane with_river_m = with_rain_m + river_m;
  const lane soaked_m =
      INFILTRATION_ENTRY >= 0
          ? lesser(span_s * infiltration_m_s(step, place, current.layer[UPPER], rain_m_s), with_river_m)
          : (lane)ZERO;
  if (final) {
    enter_in_budget(step, place, RAIN_ENTRY, rain_m);
    enter_in_budget(step, place, RIVER_ENTRY, river_m);
    enter_in_budget(step, place, INFILTRATION_ENTRY, -soaked_m);
  }
  next.layer[UPPER] = ((next.layer[UPPER] + rain_m) + river_m) - soaked_m;
  return settled(rest, next, with_river_m - soaked_m);
}
