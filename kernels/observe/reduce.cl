// A work-group reduction of several sums and peaks at once. The order is fixed, so equal inputs give equal
// bits. The host defines REDUCTION_WIDTH.
#include "kernels/base/values.cl"

#if HAS_FLOAT64
typedef double Total;
INLINE Total total_of(wide value) { return value; }
INLINE Total total_sum(Total a, Total b) { return a + b; }
#else
// A sum and what rounding took from it, by Knuth's two-sum.
typedef float2 Total;
INLINE Total total_of(wide value) { return (float2)(value, 0); }
INLINE Total total_sum(Total a, Total b) {
  const float sum = a.x + b.x;
  const float from_b = sum - a.x;
  const float lost = ((a.x - (sum - from_b)) + (b.x - from_b)) + (a.y + b.y);
  const float high = sum + lost;
  return (float2)(high, lost - (high - sum));
}
#endif

typedef struct {
  Total sum[SUMS];
  wide peak[PEAKS];
} Tally;

INLINE void clear_tally(Tally* tally) {
  UNROLLED(n, SUMS) { tally->sum[n] = total_of(0); }
  UNROLLED(p, PEAKS) { tally->peak[p] = -FLT_MAX; }
}

INLINE void tally_sum(Tally* tally, int sum, wide term) {
  tally->sum[sum] = total_sum(tally->sum[sum], total_of(term));
}

INLINE void tally_peak(Tally* tally, int peak, wide value) {
  tally->peak[peak] = value > tally->peak[peak] ? value : tally->peak[peak];
}

// Folds a vector's halves together until one number is left.
#define FOLD1(f, v) (v)
#define FOLD2(f, v) f((v).lo, (v).hi)
#define FOLD4(f, v) FOLD2(f, FOLD2(f, v))
#define FOLD8(f, v) FOLD4(f, FOLD2(f, v))
#define FOLD16(f, v) FOLD8(f, FOLD2(f, v))
#define SUM_OF(a, b) ((a) + (b))

// `values` are for each square metre.
INLINE void tally_integral(Tally* tally, int sum, wide area_m2, lane values) {
  const wide_lane wider = widened(values);
  tally_sum(tally, sum, area_m2 * JOIN(FOLD, LANES)(SUM_OF, wider));
}

INLINE void tally_largest(Tally* tally, int peak, lane values) {
  tally_peak(tally, peak, JOIN(FOLD, LANES)(fmax, values));
}

INLINE Tally merged(Tally a, Tally b) {
  UNROLLED(n, SUMS) { a.sum[n] = total_sum(a.sum[n], b.sum[n]); }
  UNROLLED(p, PEAKS) { tally_peak(&a, p, b.peak[p]); }
  return a;
}

// Folds the tallies of a work-group of REDUCTION_WIDTH, a power of two, into the first item's.
INLINE void reduce_group(Tally own, local Tally* shared_tallies) {
  const int item = get_local_id(0);
  shared_tallies[item] = own;
  for (int stride = REDUCTION_WIDTH / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      shared_tallies[item] = merged(shared_tallies[item], shared_tallies[item + stride]);
    }
  }
}

// One work-group a member folds its `count` partial tallies.
kernel void reduce_tallies(global const Tally* partial, const int count, global Tally* result) {
  local Tally shared_tallies[REDUCTION_WIDTH];
  Tally own;
  clear_tally(&own);
  for (int n = get_local_id(0); n < count; n += REDUCTION_WIDTH) {
    own = merged(own, partial[get_group_id(2) * count + n]);
  }
  reduce_group(own, shared_tallies);
  if (get_local_id(0) == 0) {
    result[get_group_id(2)] = shared_tallies[0];
  }
}
