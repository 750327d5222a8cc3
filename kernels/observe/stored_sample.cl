// A Sample of a stored level, with the bits that a step gives it.
#include "kernels/base/beside.cl"
#include "kernels/observe/accumulation.cl"

INLINE Sample sample_at(const Basin* basin, global const real* level, int2 cell, real time_s) {
  Layers twice_velocity[2];
  EACH_DIRECTION(d) {
    const Layers before = velocity_at(basin, level, cell, d);
    const Layers after = velocity_at(basin, level, cell + unit(d), d);
    EACH_LAYER(k) { twice_velocity[d].layer[k] = before.layer[k] + after.layer[k]; }
  }
  const Place place = place_at(basin, cell);
  const Bed bed = load_bed(basin, place);
  const Layers eta = load_layers(basin, level, ETA_PLANE, place);
  return sample_of(&basin->physics, time_s, bed.depth, eta, heights(&basin->physics, bed, eta).layer[UPPER],
                   twice_velocity);
}
