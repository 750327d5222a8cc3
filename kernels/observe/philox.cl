// Random numbers that follow from a key and a counter alone: Philox4x32-10, of Salmon, Moraes, Dror and Shaw
// (2011).
#include "kernels/base/real.cl"

INLINE uint4 philox(uint4 counter, uint2 key) {
  const uint2 multipliers = (uint2)(0xD2511F53U, 0xCD9E8D57U);
  UNROLLED(round, 10) {
    const uint2 high = mul_hi(multipliers, counter.xz);
    const uint2 low = multipliers * counter.xz;
    counter = (uint4)(high.y ^ counter.y ^ key.x, low.y, high.x ^ counter.w ^ key.y, low.x);
    key += (uint2)(0x9E3779B9U, 0xBB67AE85U);
  }
  return counter;
}

// Strictly between 0 and 1, in float32 too.
INLINE real uniform_from(uint bits) { return ((real)(bits >> 9) + HALF) / (1 << 23); }
