// The face between two cells. "Before" is west or south of it, and "after" east or north.
#include "kernels/physics/column.cl"

// What a face needs to know of the water on one side.
typedef struct {
  Layers thickness;  // m; 0 where the layer is absent
#if WET_DRY
  Layers previous_thickness;
  Layers excess;  // over the thickness at rest
#endif
#if SUBGRID
  lane level_m, per_wet;
#endif
} Water;

typedef struct {
  Layers quarter_flux;  // of volume, m³/s. The quarter spares each product of two means its factors.
  Layers velocity;      // m/s
  Layers lagged;        // the previous level's, for friction, m/s
#if WET_DRY
  Layers roughness;  // 0 in smooth flow, rising to 1 at a front or a bore
#endif
#if SUBGRID
  lane evenness;  // the share of the flux that carries momentum
  lane area_m;    // of the flow, over the face's width
#endif
} Motion;

typedef struct {
  Motion motion;
  Layers thickness;  // m; 0 unless the layer lies on both sides
} Face;

INLINE Water water_of(const Physics* physics, Bed bed, Layers previous_eta, Layers eta) {
  const Layers rest = rest_thickness(physics, bed.depth);
  Water water;
#if SUBGRID
  water.level_m = heights(physics, bed, eta).layer[UPPER];
  water.per_wet = pool_of(bed, eta.layer[UPPER]).per_wet;
#endif
  water.thickness = thickness(rest, eta);
#if WET_DRY
  water.previous_thickness = thickness(rest, previous_eta);
  EACH_LAYER(k) { water.excess.layer[k] = water.thickness.layer[k] - rest.layer[k]; }
#endif
  return water;
}

// With fixed coasts it is never 0, which spares a step the guard of `divisor`: a closed face has no
// transport, so any finite factor serves there.
INLINE Layers mean_thickness(Layers before, Layers after) {
  Layers h = midway(before, after);
  UNROLLED(k, WET_DRY ? 0 : LAYERS) {
    h.layer[k] = multiply_add(HALF, before.layer[k] + after.layer[k], (real)1e-20f);
  }
  return h;
}

// The mean of the two cells where both are thicker than `least_m`, and otherwise 0.
INLINE Layers shared_thickness(Layers before, Layers after, real least_m) {
  Layers h = mean_thickness(before, after);
  EACH_LAYER(k) { h.layer[k] = where(lesser(before.layer[k], after.layer[k]) > least_m, h.layer[k], ZERO); }
  return h;
}

// What a face's transport is spread over. With WET_DRY, water crosses a face that has it on one side only.
INLINE Layers face_thickness(Layers before, Layers after) {
  return WET_DRY ? midway(before, after) : shared_thickness(before, after, ZERO);
}

// A thickness that is safe to divide by.
INLINE lane divisor(const Physics* physics, lane h) {
  return greater(h, (lane)(WET_DRY ? HALF * physics->dry_thickness_m : (real)1e-10f));
}
INLINE lane per_thickness(const Physics* physics, lane h) { return reciprocal(divisor(physics, h)); }

INLINE Layers velocity_between(const Physics* physics, Layers before, Layers after, Layers transport) {
  const Layers h = face_thickness(before, after);
  EACH_LAYER(k) { transport.layer[k] *= per_thickness(physics, h.layer[k]); }
  return transport;
}

INLINE Layers quarter_flux(const Row* row, int direction, Layers transport) {
  EACH_LAYER(k) { transport.layer[k] *= row->quarter_width_m[direction]; }
  return transport;
}

#include "kernels/physics/opening.cl"

// `roughens` is 1, or 0 for a face that must count as smooth.
INLINE Face face_of(const Physics* physics, const Row* row, int direction, Layers roughens, Water before,
                    Water after, const Opening* opening, Layers transport, Layers previous) {
  Face face;
  face.thickness =
      shared_thickness(before.thickness, after.thickness, WET_DRY ? physics->dry_thickness_m : ZERO);
  face.motion.quarter_flux = quarter_flux(row, direction, transport);
  EACH_LAYER(k) {
    const lane h = mean_thickness(before.thickness, after.thickness).layer[k];
    const lane per_h = WET_DRY ? per_thickness(physics, h) : reciprocal(h);
    face.motion.velocity.layer[k] = transport.layer[k] * per_h;
#if WET_DRY
    // Over the present thickness, the lagged velocity would grow ripples in supercritical flow.
    face.motion.lagged.layer[k] =
        previous.layer[k] *
        per_thickness(physics, midway(before.previous_thickness, after.previous_thickness).layer[k]);
    // A jump of 2% of the thickness is still smooth, and one of 22% is wholly rough.
    const lane jump = fabs(after.excess.layer[k] - before.excess.layer[k]) * per_h;
    face.motion.roughness.layer[k] = saturated(multiply_add(jump, 5 * roughens.layer[k], -ONE / 10));
#else
    face.motion.lagged.layer[k] = previous.layer[k] * per_h;
#endif
  }
#if SUBGRID
  EACH_LAYER(k) { face.motion.roughness.layer[k] *= opening->evenness; }
  face.motion.evenness = opening->evenness;
  face.motion.area_m = opening->narrows.ratio * total(face.thickness);
#endif
  return face;
}
