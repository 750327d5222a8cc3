// What the kernels of the mixing step share. One work-item takes one lane.
//
// The host defines TRACERS, and STRATA as the layers that have a value of each. With reduced gravity that
// includes the deep one, which is at rest.
#include "kernels/base/beside.cl"
#include "kernels/mixing/mixing.h"

#define TINY ((real)1e-20f)
#define TRACER_PLANES (TRACERS * STRATA)
#define EACH_TRACER(t) _Pragma("nounroll") for (int t = 0; t < TRACERS; ++t)

#define MIXING_PARAMETERS \
  BASIN_PARAMETERS, global const Coefficient *coefficients, global const real *given, const int given_planes
// Begins each kernel.
#define BEGIN_MIXING                                                                                       \
  const Mixing mixing = {BASIN(get_global_id(2)),                                                          \
                         coefficients + get_global_id(2) * (FIRST_TRACER + TRACERS * TRACER_COEFFICIENTS), \
                         given, given_planes};                                                             \
  const Basin* const basin = &mixing.basin;                                                                \
  const Physics* const physics = &basin->physics;                                                          \
  const Spot at = own_lane(basin);                                                                         \
  const Place place = {at.x, at.y};                                                                        \
  if (at.x >= basin->layout.nx || at.y >= basin->layout.ny) {                                              \
    return;                                                                                                \
  }

typedef struct {
  Basin basin;
  global const Coefficient* coefficients;
  global const real* given;
  int given_planes;
} Mixing;

INLINE int of_tracer(int tracer, int coefficient) {
  return FIRST_TRACER + tracer * TRACER_COEFFICIENTS + coefficient;
}
INLINE real number_of(const Mixing* mixing, int n) { return mixing->coefficients[n].value; }
INLINE bool is_zero(const Mixing* mixing, int n) {
  return mixing->coefficients[n].plane < 0 && number_of(mixing, n) == 0;
}
INLINE lane field_of(const Mixing* mixing, int n, Place place) {
  const Coefficient coefficient = mixing->coefficients[n];
  return coefficient.plane < 0
             ? (lane)coefficient.value
             : load(&mixing->basin, mixing->given, mixing->given_planes, (int)coefficient.plane, place);
}

// Under the time filter, this one mean of the two levels changes by exactly a step times the tendency.
INLINE real weight_of_newer(const Physics* physics) {
  return (1 - 2 * physics->filter) / (2 - 2 * physics->filter);
}

INLINE Layers middle(const Physics* physics, Layers older, Layers newer) {
  EACH_LAYER(k) {
    older.layer[k] = multiply_add(newer.layer[k] - older.layer[k], weight_of_newer(physics), older.layer[k]);
  }
  return older;
}

INLINE Layers middle_thickness(const Basin* basin, global const real* previous, global const real* current,
                               Spot at, int2 shift) {
  return middle(&basin->physics, thickness_beside(basin, previous, at, shift),
                thickness_beside(basin, current, at, shift));
}

// The buoyancy that parts the layers, in m/s²: that of the tracers which have any, or else the reduced
// gravity.
INLINE lane buoyancy_jump(const Mixing* mixing, global const real* tracers, Place place,
                          bool* is_of_tracers) {
  lane jump = ZERO;
  *is_of_tracers = false;
  EACH_TRACER(t) {
    const real buoyancy = number_of(mixing, of_tracer(t, BUOYANCY));
    if (STRATA == 2 && buoyancy != 0) {
      jump += buoyancy * (load(&mixing->basin, tracers, TRACER_PLANES, 2 * t, place) -
                          load(&mixing->basin, tracers, TRACER_PLANES, 2 * t + 1, place));
      *is_of_tracers = true;
    }
  }
  return *is_of_tracers ? greater(jump, (lane)ZERO) : (lane)mixing->basin.physics.interface_gravity_m_s2;
}
