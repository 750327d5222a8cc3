// Which layers of a face take part in the substeps of a split step, and how they share its surface wave.
#include "kernels/physics/face.cl"

// A face at the top of a cliff must not carry the deep side's waves, so it counts as at most this many times
// as thick as its thinner side.
#define CLIFF ((real)4)

// Of the water on the face's thinner side, over the part of that cell which is wet.
INLINE lane least_pool_m(Narrows narrows, Layers before, Layers after, int k) {
  return lesser(narrowed(narrows.per_wet[BEFORE], before.layer[k]),
                narrowed(narrows.per_wet[AFTER], after.layer[k]));
}

// The flow area, less what lies under a cliff. It is 0 beside dry ground.
INLINE Layers opening_over_cliff(Narrows narrows, Layers before, Layers after) {
  Layers h = face_thickness(before, after);
  UNROLLED(k, WET_DRY ? LAYERS : 0) {
    h.layer[k] = lesser(narrowed(narrows.ratio, h.layer[k]), CLIFF * least_pool_m(narrows, before, after, k));
  }
  return h;
}

// That for a layer which is fast, and otherwise 0. Shores and outcrops are never fast.
INLINE Layers fast_thickness(const Row* row, Narrows narrows, Layers before, Layers after) {
  Layers h = opening_over_cliff(narrows, before, after);
  UNROLLED(k, WET_DRY ? LAYERS : 0) {
    h.layer[k] = where(least_pool_m(narrows, before, after, k) > HALF * row->slow_depth_m, h.layer[k], ZERO);
  }
  return h;
}

// The share of every force that a face feels in the long step. It only makes the face heavier, so steady
// balances are those of leapfrog.
INLINE Layers mobility(const Row* row, Narrows narrows, Layers before, Layers after) {
  const lane slow_m =
      narrowed(reciprocal(greater(narrows.per_wet[BEFORE], narrows.per_wet[AFTER])), (lane)row->slow_depth_m);
  Layers share = face_thickness(before, after);
  EACH_LAYER(k) {
    const lane least_m = least_pool_m(narrows, before, after, k);
    const lane most_m = where(least_m > HALF * row->slow_depth_m, CLIFF * least_m, slow_m);
    const lane area_m = narrowed(narrows.ratio, share.layer[k]);
    share.layer[k] = SPLIT && WET_DRY ? where(area_m > most_m, most_m * reciprocal(area_m), ONE) : (lane)ONE;
  }
  return share;
}

// A compiler that flushes tiny numbers would not drop a product with 1.
INLINE lane slowed(lane mobility, lane rate) { return SPLIT && WET_DRY ? mobility * rate : rate; }

INLINE lane fast_total(Layers fast_m, Layers values) {
  EACH_LAYER(k) { values.layer[k] = where(fast_m.layer[k] > ZERO, values.layer[k], ZERO); }
  return total(values);
}

INLINE lane fast_change(Layers fast_m, Layers from, Layers to) {
  EACH_LAYER(k) { to.layer[k] -= from.layer[k]; }
  return fast_total(fast_m, to);
}

// Each layer's share of the total, or 0 if there is none.
INLINE Layers shares_of(Layers values) {
  const lane per_total = TWO_LAYERS ? reciprocal(greater(total(values), (lane)1e-9f)) : (lane)ZERO;
  EACH_LAYER(k) {
    values.layer[k] = TWO_LAYERS ? values.layer[k] * per_total : where(values.layer[k] > ZERO, ONE, ZERO);
  }
  return values;
}

// How strongly a slope of the surface pushes each layer, in m²/s². The sum is the square of the wave's speed.
INLINE Layers wave_push(const Physics* physics, Layers fast_m) {
  Layers push;
  push.layer[UPPER] = physics->surface_gravity_m_s2 * fast_m.layer[UPPER];
  if (TWO_LAYERS) {  // the interface moves by the lower layer's share of the surface
    push.layer[LOWER] =
        fast_m.layer[LOWER] * multiply_add(physics->interface_gravity_m_s2, shares_of(fast_m).layer[LOWER],
                                           physics->density_ratio * physics->surface_gravity_m_s2);
  }
  return push;
}
