// The bed friction of a face, which may differ from place to place.
#include "kernels/base/storage.cl"
#include "kernels/physics/friction.cl"

// FRICTION_MAPS has a bit for each coefficient that differs from place to place. Those have two planes each,
// for the west and the south faces.
INLINE Friction friction_at(const Basin* basin, global const real* maps, Place place, int direction) {
  Friction friction;
  int plane = direction;
  UNROLLED(n, FRICTIONS) {
    friction.of[n] = (lane)basin->physics.bed_friction[n];
    if (FRICTION_MAPS >> n & 1) {
      friction.of[n] = load(basin, maps, FRICTION_PLANES, plane, place);
      plane += 2;
    }
  }
  return friction;
}
