// Smooths velocities, which stand in a level's transport planes meanwhile.
#include "kernels/base/stencil.cl"

// In place, from transports to velocities or back.
kernel void convert_transports(BASIN_PARAMETERS, const int to_velocity, global real* level) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = place_at(&basin, cell);
  EACH_DIRECTION(d) {
    const Layers h = face_thickness_at(&basin, level, cell, d);
    Layers values = load_layers(&basin, level, transport_plane(d), place);
    EACH_LAYER(k) { values.layer[k] *= to_velocity ? per_thickness(h.layer[k]) : h.layer[k]; }
    store_layers(&basin, level, transport_plane(d), place, values);
  }
}

// The weighted departures from the face's own velocity on one side of it. Flow into a coast is mirrored in
// the closed face with its sign changed, and flow along a coast is mirrored as it is.
INLINE real one_side(const Basin* basin, global const real* source, global const real* weights, int radius,
                     int component, int layer, int2 cell, int2 heading, bool normal) {
  const int plane = transport_plane(component) + layer;
  const real own = value_at(basin, source, plane, cell);
  real sign = 1;
  real sum = 0;
  for (int m = 1; m <= radius; ++m) {
    const bool open = face_is_open(basin, cell + heading, component, layer);
    if (open || normal) {
      cell += heading;
    }
    sum += weights[m] * (sign * value_at(basin, source, plane, cell) - own);
    if (!open) {
      heading = -heading;
      sign = normal ? -sign : sign;
    }
  }
  return sum;
}

// Moves `level` the share `strength` of the way to `source` smoothed along `direction`, and puts that in
// `target`. `weights` start at the middle one.
kernel void smooth_velocities(BASIN_PARAMETERS, global const real* weights, const int radius,
                              const int direction, const real strength, global const real* level,
                              global const real* source, global real* target) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  for (int component = X; component <= Y; ++component) {
    for (int k = UPPER; k <= LOWER; ++k) {
      const int plane = transport_plane(component) + k;
      real value = value_at(&basin, level, plane, cell);
      if (face_is_open(&basin, cell, component, k)) {
        real change = value_at(&basin, source, plane, cell) - value;
        for (int side = -1; side <= 1; side += 2) {
          change += one_side(&basin, source, weights, radius, component, k, cell, side * along(direction),
                             component == direction);
        }
        value += strength * change;
      }
      store(&basin, target, LEVEL_PLANES, plane, place_at(&basin, cell), value);
    }
  }
}
