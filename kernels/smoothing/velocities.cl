// Smooths velocities, which stand in a level's transport planes meanwhile, with NaN on closed faces.
#include "kernels/base/stencil.cl"

// In place, from transports to velocities or back.
kernel void convert_transports(BASIN_PARAMETERS, const int to_velocity, global real* level) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  EACH_DIRECTION(d) {
    const Layers h = face_thickness_at(&basin, level, cell, d);
    Layers values = load_layers(&basin, level, transport_plane(d), place);
    EACH_LAYER(k) {
      const real factor = to_velocity ? per_thickness(h.layer[k]) : h.layer[k];
      values.layer[k] = h.layer[k] > 0 ? factor * values.layer[k] : to_velocity ? NAN : ZERO;
    }
    store_layers(&basin, level, transport_plane(d), place, values);
  }
}

// One row or column of a plane.
typedef struct {
  global const real* first;
  size_t stride;
  int count;
  bool periodic;
} Line;

INLINE real velocity_on(const Line* line, int index) {
  const bool exists = line->periodic || (uint)index < (uint)line->count;
  return exists ? line->first[wrapped(index, line->count) * line->stride] : NAN;
}

// The weighted departures from the face's own velocity on one side of it. Flow into a coast is mirrored in
// the closed face with its sign changed, and flow along a coast is mirrored as it is.
INLINE real one_side(const Line* line, global const real* weights, int radius, int index, real own,
                     int heading, bool normal) {
  real reached = own;
  real sign = 1;
  real sum = 0;
  for (int m = 1; m <= radius; ++m) {
    const real next = velocity_on(line, index + heading);
    if (!isnan(next)) {
      index += heading;
      reached = sign * next;
    } else {
      if (normal) {
        index += heading;
        reached = 0;
        sign = -sign;
      }
      heading = -heading;
    }
    sum += weights[m] * (reached - own);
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
  const Place place = {cell.x, cell.y};
  const int index = direction == X ? cell.x : cell.y;
  Line line = {0, 1, layout.nx, layout.periodic_x};
  if (direction == Y) {
    line = (Line){0, LEVEL_PLANES * layout.pitch, layout.ny, layout.periodic_y};
  }
  for (int plane = TRANSPORT_PLANE; plane < LEVEL_PLANES; ++plane) {
    const size_t offset = offset_of(&basin, LEVEL_PLANES, plane, place);
    const bool normal = (plane < transport_plane(Y)) == (direction == X);
    const real own = source[offset];
    real value = level[offset];
    if (!isnan(own)) {
      line.first = source + offset - index * line.stride;
      value += strength * ((own - value) + one_side(&line, weights, radius, index, own, -1, normal) +
                           one_side(&line, weights, radius, index, own, 1, normal));
    }
    target[offset] = value;
  }
}
