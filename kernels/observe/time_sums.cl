// Adds one sample to the sums over time behind means and harmonic analysis.
//
// The host defines EACH_TERM(F) as F(term, quantity, layer, part, power) for each power of a variable that is
// summed. A term has FACTORS sums: its own, and then its product with each of `factors`. Where a variable
// does not exist, the sample is left out if SKIPS_GAPS, and otherwise the sum becomes FILL_VALUE and stays
// so.
#include "kernels/observe/derived.cl"

// Compensated summation (Kahan, 1965). A second plane keeps what rounding took from the first, so that
// float32 loses nothing however many samples there are.
INLINE void add_to_sum(const Basin* basin, global real* sums, int sum, Place place, bool restarts,
                       bool exists, real addend) {
  const real before = restarts ? ZERO : load(basin, sums, SUM_PLANES, 2 * sum, place);
  const real owed =
      (restarts ? ZERO : load(basin, sums, SUM_PLANES, 2 * sum + 1, place)) + (exists ? addend : ZERO);
  const real after = before + owed;
  const bool spoilt = !SKIPS_GAPS && (!exists || before == FILL_VALUE);
  store(basin, sums, SUM_PLANES, 2 * sum, place, spoilt ? FILL_VALUE : after);
  store(basin, sums, SUM_PLANES, 2 * sum + 1, place, spoilt ? ZERO : owed - (after - before));
}

// For a variable that the steps accumulate, `part` is its plane.
kernel void add_sample(BASIN_PARAMETERS, FRAME_PARAMETERS, global const real* level,
                       global const real* accumulated, const int restarts, const real weight,
                       global const real* factors, global real* sums) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  const StepWeights weights = STEP_WEIGHTS(basin.physics, 0);
  // All are derived before any is stored, so that the compiler can share the work that they have in common.
  real values[TERMS];
#define DERIVE(term, quantity, layer, part, power)                                                          \
  values[term] = quantity == SHOW_ACCUMULATED ? load(&basin, accumulated, ACCUMULATED_PLANES, part, place)  \
                                              : derived_value(&basin, level, weather_before, weather_after, \
                                                              &weights, cell, quantity, layer, part);
  EACH_TERM(DERIVE)
#define ADD(term, quantity, layer, part, power)                                                     \
  UNROLLED(n, FACTORS) {                                                                            \
    const real raised = power == 0 ? ONE : power == 1 ? values[term] : values[term] * values[term]; \
    add_to_sum(&basin, sums, term* FACTORS + n, place, restarts, fabs(values[term]) < FILL_VALUE,   \
               raised * (n == 0 ? weight : weight * factors[n - 1]));                               \
  }
  EACH_TERM(ADD)
}
