// The number types. A `lane` is LANES neighbouring columns of one variable: a scalar, or a vector.

// Results must not depend on what the compiler happens to see together, so every fused multiply-add is
// written out.
#pragma OPENCL FP_CONTRACT OFF

#define INLINE static inline __attribute__((always_inline))
#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define UNROLLED(n, count) _Pragma("unroll") for (int n = 0; n < (count); ++n)

#if HAS_FLOAT64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double wide;
#else
typedef float wide;
#endif

#if FLOAT64
#define REAL double
#else
#define REAL float
#endif
typedef REAL real;

#if LANES == 1
typedef real lane;
#else
typedef JOIN(REAL, LANES) lane;
#endif

typedef union {
  lane all;
  real each[LANES];
} LaneParts;

// A true scalar comparison is 1 and a true vector one is -1. Only these two look at either.
#define where(condition, if_true, if_false) ((condition) ? (lane)(if_true) : (lane)(if_false))
#if LANES == 1
#define any_lane(condition) (condition)
#elif LANES == 8  // PoCL's `any` tests and branches lane by lane
#define any_lane(condition) (as_long(convert_char8(condition)) != 0)
#elif LANES == 16
INLINE bool any_bit(long2 bits) { return (bits.s0 | bits.s1) != 0; }
#define any_lane(condition) any_bit(as_long2(convert_char16(condition)))
#elif LANES == 4
#define any_lane(condition) (as_int(convert_char4(condition)) != 0)
#else
#define any_lane(condition) ((condition).s0 || (condition).s1)
#endif

#if HAS_FMA
#define multiply_add(a, b, c) fma((lane)(a), (lane)(b), (lane)(c))
#else
#define multiply_add(a, b, c) ((a) * (b) + (c))
#endif

// Each is the spelling that makes one instruction. They differ only for NaN.
#if ON_GPU
INLINE lane lesser(lane a, lane b) { return fmin(a, b); }
INLINE lane greater(lane a, lane b) { return fmax(a, b); }
#else
INLINE lane lesser(lane a, lane b) { return where(a < b, a, b); }
INLINE lane greater(lane a, lane b) { return where(a > b, a, b); }
#endif

// NVIDIA documents these instructions to within two units in the last place. Its `native_` functions wrap
// them in tests for denormal numbers, and other vendors promise nothing of theirs.
#if ON_NVIDIA && !FLOAT64
#define APPROXIMATE(name, instruction)                                                      \
  INLINE lane name(lane a) {                                                                \
    LaneParts parts = {a};                                                                  \
    UNROLLED(n, LANES) { __asm__(instruction : "=f"(parts.each[n]) : "f"(parts.each[n])); } \
    return parts.all;                                                                       \
  }
APPROXIMATE(reciprocal, "rcp.approx.ftz.f32 %0, %1;")
APPROXIMATE(square_root, "sqrt.approx.ftz.f32 %0, %1;")
#else
INLINE lane reciprocal(lane a) { return (real)1 / a; }
INLINE lane square_root(lane a) { return sqrt(a); }
#endif

#define ZERO ((real)0)
#define HALF ((real)0.5f)
#define ONE ((real)1)
