// The face between two cells. "Before" is west or south of it, and "after" east or north.
#include "kernels/physics/column.cl"

typedef struct {
  Layers quarter_flux;  // of volume, m³/s. The quarter spares each product of two means its factors.
  Layers velocity;      // m/s
  Layers lagged;        // the previous level's transport over this level's thickness, m/s
} Motion;

// All of it is 0 on a closed face.
typedef struct {
  Motion motion;
  Layers thickness;  // m
} Face;

INLINE Layers face_thickness(Layers before, Layers after) {
  Layers h;
  EACH_LAYER(k) {
    h.layer[k] = where(lesser(before.layer[k], after.layer[k]) > ZERO,
                       HALF * (before.layer[k] + after.layer[k]), ZERO);
  }
  return h;
}

// Finite on a closed face too, where it only ever multiplies a transport of 0.
INLINE lane per_thickness(lane h) { return reciprocal(greater(h, (lane)((real)1e-10f))); }

INLINE Layers quarter_flux(const Row* row, int direction, Layers transport) {
  EACH_LAYER(k) { transport.layer[k] *= row->quarter_width_m[direction]; }
  return transport;
}

INLINE Face face_of(const Row* row, int direction, Layers before, Layers after, Layers transport,
                    Layers previous) {
  Face face;
  face.thickness = face_thickness(before, after);
  face.motion.quarter_flux = quarter_flux(row, direction, transport);
  EACH_LAYER(k) {
    const lane per_h = per_thickness(face.thickness.layer[k]);
    face.motion.velocity.layer[k] = transport.layer[k] * per_h;
    face.motion.lagged.layer[k] = previous.layer[k] * per_h;
  }
  return face;
}
