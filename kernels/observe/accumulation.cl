// Variables that follow every step, such as the highest surface so far.
//
// Each has a file in kernels/accumulate/ with a function of its name, which takes its value so far and a
// Sample, and returns the new value. A value as large as FILL_VALUE, of either sign, is shown as missing. The
// host defines EACH_ACCUMULATED(F) as F(name, plane) for those that the run needs.
#include "kernels/base/storage.cl"
#include "kernels/physics/column.cl"

// One cell at one time level.
typedef struct {
  const Physics* physics;
  bool first;  // there is no value so far
  real time_s;
  lane eta;      // the surface's departure from rest, or on land the depth of water, m
  lane surface;  // above still water, m
  lane depth;    // of the water, or 0 if the cell counts as dry, m
  lane wet;      // positive where there is water. With fixed coasts it is 1 on land too, which output hides
  lane speed;    // of the upper layer, or 0 where that is absent, m/s
} Sample;

#include "kernels/accumulate/all.cl"

// `twice_velocity` is the sum of the velocities on the two faces of each direction.
INLINE Sample sample_of(const Physics* physics, real time_s, lane depth, Layers eta, lane surface_m,
                        const Layers twice_velocity[2]) {
  const Layers h = thickness(rest_thickness(physics, depth), eta);
  const real least_m = WET_DRY ? physics->dry_thickness_m : ZERO;
  const lane u = twice_velocity[X].layer[UPPER], v = twice_velocity[Y].layer[UPPER];
  const lane speed = HALF * square_root(multiply_add(u, u, v * v));
  const lane water_m = where(total(h) > least_m, total(h), ZERO);
  const real shown = ONE - physics->density_ratio;  // of a thickening, with reduced gravity
  const Sample sample = {physics,
                         false,
                         time_s,
                         REDUCED_GRAVITY ? shown * eta.layer[UPPER] : eta.layer[UPPER],
                         REDUCED_GRAVITY ? shown * surface_m : surface_m,
                         water_m,
                         WET_DRY ? water_m : (lane)ONE,
                         WET_DRY ? where(h.layer[UPPER] > least_m, speed, ZERO) : speed};
  return sample;
}

typedef struct {
  lane plane[ACCUMULATED_PLANES + 1];  // C has no empty array
} Accumulated;

INLINE Accumulated updated(Accumulated values, const Sample* sample) {
#define UPDATE(name, n) values.plane[n] = name(values.plane[n], sample);
  EACH_ACCUMULATED(UPDATE)
#undef UPDATE
  return values;
}

INLINE void store_accumulated(const Basin* basin, global real* accumulated, Place place, Accumulated values) {
  UNROLLED(n, ACCUMULATED_PLANES) {
    store(basin, accumulated, ACCUMULATED_PLANES, n, place, values.plane[n]);
  }
}

INLINE void accumulate(const Basin* basin, global real* accumulated, Place place, const Sample* sample) {
  Accumulated values;
  UNROLLED(n, ACCUMULATED_PLANES) {
    values.plane[n] = load_own(basin, accumulated, ACCUMULATED_PLANES, n, place);
  }
  store_accumulated(basin, accumulated, place, updated(values, sample));
}
