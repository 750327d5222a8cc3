// Adds one sample to the sums over time behind means and harmonic analysis.
//
// The host defines EACH_TERM(F) as F(term, quantity, layer, part, power) for each power of a variable that is
// summed. A term has FACTORS sums: its own, and then its product with each of `factors`. Where a variable
// does not exist, the sample is left out if SKIPS_GAPS, and otherwise the sum becomes FILL_VALUE and stays
// so.
#include "kernels/observe/quantities.cl"

// Compensated summation (Kahan, 1965). A second plane keeps what rounding took from the first, so that
// float32 loses nothing however many samples there are.
INLINE void add_to_sum(const Basin* basin, global real* sums, int sum, Place place, bool restarts, lane value,
                       lane addend) {
  const lane before = restarts ? (lane)ZERO : load_own(basin, sums, SUM_PLANES, 2 * sum, place);
  const lane owed = (restarts ? (lane)ZERO : load_own(basin, sums, SUM_PLANES, 2 * sum + 1, place)) +
                    where(fabs(value) < FILL_VALUE, addend, ZERO);
  const lane after = before + owed;
  const lane gap = SKIPS_GAPS ? (lane)ZERO : where(before == FILL_VALUE, before, fabs(value));
  store(basin, sums, SUM_PLANES, 2 * sum, place, where(gap < FILL_VALUE, after, FILL_VALUE));
  store(basin, sums, SUM_PLANES, 2 * sum + 1, place, where(gap < FILL_VALUE, owed - (after - before), ZERO));
}

INLINE lane accumulated_at(const Basin* basin, global const real* accumulated, int plane, Place place) {
  const lane value = load(basin, accumulated, ACCUMULATED_PLANES, plane, place);
  return WET_DRY ? value : where(load_depth(basin, place) > ZERO, value, FILL_VALUE);
}

// For a variable that the steps accumulate or the mixing step shows, `part` is its plane.
kernel void add_sample(BASIN_PARAMETERS, FRAME_PARAMETERS, global const real* level,
                       global const real* accumulated, global const real* mixed, const int restarts,
                       const real weight, global const real* factors, global real* sums) {
  const Basin basin = BASIN(get_global_id(2));
  const Spot at = own_lane(&basin);
  if (at.x >= layout.nx || at.y >= layout.ny) {
    return;
  }
  const Place place = {at.x, at.y};
  fetch_north(&basin, sums, SUM_PLANES, 0, ON_GPU ? 0 : SUM_PLANES, place);
  fetch_north(&basin, level, LEVEL_PLANES, LEVEL_PLANES, ON_GPU ? 0 : LEVEL_PLANES, place);
  const StepWeights weights = STEP_WEIGHTS(basin.physics, 0);
  // All are derived before any is stored, so that the compiler can share the work that they have in common.
  lane values[TERMS];
#define DERIVE(term, quantity, layer, part, power)                                                      \
  {                                                                                                     \
    const View view = {&basin, level, at, layer};                                                       \
    values[term] = quantity == SHOW_MIXED ? load(&basin, mixed, MIXED_PLANES, part, place)              \
                   : quantity == SHOW_ACCUMULATED                                                       \
                       ? accumulated_at(&basin, accumulated, part, place)                               \
                       : derived_value(&view, weather_before, weather_after, &weights, quantity, part); \
  }
  EACH_TERM(DERIVE)
#define ADD(term, quantity, layer, part, power)                                                           \
  UNROLLED(n, FACTORS) {                                                                                  \
    const lane raised = power == 0 ? (lane)ONE : power == 1 ? values[term] : values[term] * values[term]; \
    add_to_sum(&basin, sums, term* FACTORS + n, place, restarts, values[term],                            \
               raised * (n == 0 ? weight : weight * factors[n - 1]));                                     \
  }
  EACH_TERM(ADD)
}
