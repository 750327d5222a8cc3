// The volumes that a step adds up as it goes: those of the budget, and those that cross faces.
//
// Under the time filter, one mean of the two levels changes by exactly a step times the tendency. A running
// sum has two parts: what it has added to that mean, and to the lead of the newest level over the one before.
// Together they give what it has added to the newest level, to rounding.
#include "kernels/step/step.cl"

// The share of a leap's gain that goes to the mean.
INLINE real share_of_mean(const Step* step) {
  const real filter = step->basin.physics.filter;
  return step->weights.span_s == step->weights.step_s ? (1 - 2 * filter) / (2 - 2 * filter) : HALF;
}

// The lead lies `apart` values after the mean.
INLINE void add_to_running_sum(const Step* step, global wide* sum, int apart, lane leap_gain) {
  global wide_lane* const mean = (global wide_lane*)sum;
  global wide_lane* const lead = (global wide_lane*)(sum + apart);
  const wide_lane gain = widened(leap_gain), before = *lead;
  *mean += (wide)share_of_mean(step) * gain;
  *lead = (gain - before) - (wide)step->weights.filter * (gain - 2 * before);
}

// The host numbers the run's entries of the budget, as RAIN_ENTRY and so on. One that it lacks is negative.
INLINE void enter_in_budget(const Step* step, Place place, int entry, lane leap_gain_m) {
  if (entry >= 0) {
    add_to_running_sum(step,
                       step->around.budget + offset_of(&step->basin, 2 * BUDGET_ENTRIES, 2 * entry, place),
                       step->basin.layout.pitch, leap_gain_m);
  }
}

// A member's sums are indexed [direction][layer][part][face].
INLINE void sum_for_sections(const Step* step, Place place, const Layers quarter_fluxes[2]) {
  const SummedSpan span = step->around.spans[place.row];
  if (place.column >= span.west && place.column < span.east) {
    const int faces = step->around.spans[step->basin.layout.ny].first;
    global wide* const sums = step->around.crossed + (size_t)step->basin.member * 4 * LAYERS * faces +
                              span.first + (place.column - span.west);
    EACH_DIRECTION(d) {
      EACH_LAYER(k) {
        add_to_running_sum(step, sums + (size_t)2 * (d * LAYERS + k) * faces, faces,
                           4 * step->weights.span_s * quarter_fluxes[d].layer[k]);
      }
    }
  }
}

// The volumes that the tracers have yet to follow. They need only the mean.
INLINE void owe_to_tracers(const Step* step, Place place, const Layers quarter_fluxes[2]) {
  const real span_s = 4 * step->weights.span_s * share_of_mean(step);
  EACH_DIRECTION(d) {
    EACH_LAYER(k) {
      const lane owed_m3 = load_own(&step->basin, step->around.owed, 2 * LAYERS, d * LAYERS + k, place);
      store(&step->basin, step->around.owed, 2 * LAYERS, d * LAYERS + k, place,
            multiply_add(span_s, quarter_fluxes[d].layer[k], owed_m3));
    }
  }
}
