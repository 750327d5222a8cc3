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
#define WIDE double
#else
#define WIDE float
#endif
typedef WIDE wide;

#if FLOAT64
#define REAL double
#else
#define REAL float
#endif
typedef REAL real;

#if LANES == 1
#define OF_LANES(name) name
#else
#define OF_LANES(name) JOIN(name, LANES)
#endif
typedef OF_LANES(REAL) lane;
typedef OF_LANES(WIDE) wide_lane;
#define widened(values) OF_LANES(JOIN(convert_, WIDE))(values)

typedef union {
  lane all;
  real each[LANES];
} LaneParts;

// A lane one column to the west or east, given the nearest column of the lane on that side.
#if LANES == 1
#define SHIFTED_WEST(edge, own) (edge)
#define SHIFTED_EAST(own, edge) (edge)
#define LAST_OF(own) (own)
#elif LANES == 2
#define SHIFTED_WEST(edge, own) (lane)(edge, (own).s0)
#define SHIFTED_EAST(own, edge) (lane)((own).s1, edge)
#define LAST_OF(own) (own).s1
#elif LANES == 4
#define SHIFTED_WEST(edge, own) (lane)(edge, (own).s012)
#define SHIFTED_EAST(own, edge) (lane)((own).s123, edge)
#define LAST_OF(own) (own).s3
#elif LANES == 8
#define SHIFTED_WEST(edge, own) (lane)(edge, (own).s012, (own).s3456)
#define SHIFTED_EAST(own, edge) (lane)((own).s1234, (own).s567, edge)
#define LAST_OF(own) (own).s7
#else
#define SHIFTED_WEST(edge, own) (lane)(edge, (own).s012, (own).s3456, (own).s789abcde)
#define SHIFTED_EAST(own, edge) (lane)((own).s12345678, (own).s9abc, (own).sdef, edge)
#define LAST_OF(own) (own).sf
#endif
#if LANES == 1
#define FIRST_OF(own) (own)
#else
#define FIRST_OF(own) (own).s0
#endif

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

#define ZERO ((real)0)
#define HALF ((real)0.5f)
#define ONE ((real)1)
#define FILL_VALUE ((real)9.9692099683868690e+36f)  // as on the host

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
APPROXIMATE(binary_logarithm, "lg2.approx.ftz.f32 %0, %1;")
APPROXIMATE(power_of_two, "ex2.approx.ftz.f32 %0, %1;")
APPROXIMATE(saturated, "cvt.ftz.sat.f32.f32 %0, %1;")  // exact, and free after other arithmetic
INLINE lane inverse_cube_root(lane a) { return power_of_two(binary_logarithm(a) * (-ONE / 3)); }
#else
INLINE lane reciprocal(lane a) { return (real)1 / a; }
INLINE lane square_root(lane a) { return sqrt(a); }
INLINE lane saturated(lane a) { return lesser(greater(a, (lane)ZERO), (lane)ONE); }

// Newton's method from a third of the exponent, which is within 4%. The library's `cbrt` costs as much as the
// rest of a step, and its vectors need not have the bits of its scalars.
INLINE lane inverse_cube_root(lane a) {
  const OF_LANES(uint) bits = OF_LANES(as_uint)(OF_LANES(convert_float)(a));
  lane root = OF_LANES(JOIN(convert_, REAL))(OF_LANES(as_float)(0x54a2fa8cU - bits / 3));
  const lane third = a * (-ONE / 3);
  UNROLLED(n, FLOAT64 ? 4 : 2) { root *= multiply_add(third * root, root * root, (real)4 / 3); }
  return root;
}
#endif

INLINE int wrapped(int index, int count) {
  if ((uint)index < (uint)count) {
    return index;
  }
  const int remainder = index % count;
  return remainder < 0 ? remainder + count : remainder;
}
