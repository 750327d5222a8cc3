// Which layers of a face take part in the substeps of a split step, and how they share its surface wave.
#include "kernels/physics/face.cl"

// The face's thickness for a layer that is fast, and otherwise 0. Shores and outcrops are never fast.
INLINE Layers fast_thickness(const Row* row, Layers before, Layers after) {
  return shared_thickness(before, after, WET_DRY ? HALF * row->slow_depth_m : ZERO);
}

// The thickness on which the long step's pressure acts. A slow face at the top of a cliff must not carry the
// deep side's waves.
INLINE Layers pressed_thickness(const Row* row, Layers before, Layers after) {
  Layers h = face_thickness(before, after);
  if (SPLIT && WET_DRY) {
    EACH_LAYER(k) {
      h.layer[k] = where(lesser(before.layer[k], after.layer[k]) > HALF * row->slow_depth_m, h.layer[k],
                         lesser(h.layer[k], (lane)row->slow_depth_m));
    }
  }
  return h;
}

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
