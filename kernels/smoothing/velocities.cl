// Smooths velocities, which stand in a level's transport planes meanwhile.
#include "kernels/smoothing/line.cl"

INLINE Layers kinematic_pressures_at(const Basin* basin, global const real* level, int2 cell) {
  const Place place = place_at(basin, cell);
  const Layers height =
      heights(&basin->physics, load_bed(basin, place), load_layers(basin, level, ETA_PLANE, place));
  return kinematic_pressures(&basin->physics, basin->physics.surface_gravity_m_s2 * height.layer[UPPER],
                             height);
}

// 0 on the faces that are not smoothed. Those keep their transports.
INLINE Layers face_thickness_at(const Basin* basin, global const real* level, int2 cell, int direction) {
  if (!is_plain(basin, cell, direction)) {
    return (Layers){0};
  }
  return shared_thickness(thickness_at(basin, level, cell - unit(direction)),
                          thickness_at(basin, level, cell), WET_DRY ? basin->physics.deep_thickness_m : ZERO);
}

// Carries a level's flow on by `steps`, in place, under the pressure of the `other` level. It may be read,
// and written, as velocities or as transports.
//
// Leapfrog pairs each level's flow with the other's heights. A filter that acts on only one of the two must
// find them at the same time, or it can feed surface waves.
kernel void carry_flow(BASIN_PARAMETERS, const int steps, const int from_velocity, const int to_velocity,
                       global const real* other, global real* level) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  const Row row = metrics_of(&basin, place.row);
  const Layers after = kinematic_pressures_at(&basin, other, cell);
  EACH_DIRECTION(d) {
    const Layers before = kinematic_pressures_at(&basin, other, cell - unit(d));
    const Layers h = face_thickness_at(&basin, level, cell, d);
    Layers flow = load_layers(&basin, level, transport_plane(d), place);
    EACH_LAYER(k) {
      const real gain_m_s =
          steps * basin.physics.step_s * (before.layer[k] - after.layer[k]) * row.per_spacing_m[d];
      const real transport = (from_velocity ? h.layer[k] : ONE) * flow.layer[k] + h.layer[k] * gain_m_s;
      flow.layer[k] = where(h.layer[k] > ZERO,
                            to_velocity ? transport * per_thickness(&basin.physics, h.layer[k]) : transport,
                            flow.layer[k]);
    }
    store_layers(&basin, level, transport_plane(d), place, flow);
  }
}

// Into the transport planes of `thicknesses`.
kernel void measure_faces(BASIN_PARAMETERS, global const real* level, global real* thicknesses) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (!beyond_grid(&basin, cell)) {
    EACH_DIRECTION(d) {
      store_layers(&basin, thicknesses, transport_plane(d), place_at(&basin, cell),
                   face_thickness_at(&basin, level, cell, d));
    }
  }
}

// The transport, in m²/s, that a face gains from those on one side of it. Two faces trade their difference in
// velocity over the least thickness between them: over their own, a shelf's current would be stamped on deep
// water, and energy would grow. Flow into a coast is mirrored in the closed face with its sign changed, and
// flow along a coast is mirrored as it is.
INLINE real one_side(Line line, Strand velocities, Strand thicknesses, global const real* weights, int radius,
                     int index, int heading, bool normal) {
  const real own = value_on(line, velocities, index);
  real least_m = value_on(line, thicknesses, index);
  real reached = own;
  real sign = 1;
  real sum = 0;
  for (int m = 1; m <= radius; ++m) {
    const int next = index + heading;
    const real h = value_on(line, thicknesses, next);
    if (h > 0) {
      index = next;
      reached = sign * value_on(line, velocities, next);
      least_m = lesser(least_m, h);
    } else {
      if (normal) {
        index = next;
        reached = 0;
        sign = -sign;
      }
      heading = -heading;
    }
    sum += weights[m] * least_m * (reached - own);
  }
  return sum;
}

// Moves `level` the share `strength` of the way to `source` smoothed along `direction`, and puts that in
// `target`. `weights` start at the middle one.
kernel void smooth_velocities(BASIN_PARAMETERS, global const real* weights, const int radius,
                              const int direction, const real strength, global const real* thicknesses,
                              global const real* level, global const real* source, global real* target) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  const Line line = line_along(&basin, direction);
  for (int plane = TRANSPORT_PLANE; plane < LEVEL_PLANES; ++plane) {
    const size_t offset = offset_of(&basin, LEVEL_PLANES, plane, place);
    const bool normal = (plane < transport_plane(Y)) == (direction == X);
    real value = level[offset];
    if (thicknesses[offset] > 0) {
      const Strand velocities = strand_of(&basin, source, LEVEL_PLANES, plane, cell, direction);
      const Strand faces = strand_of(&basin, thicknesses, LEVEL_PLANES, plane, cell, direction);
      real gain_m2_s = 0;
      for (int heading = -1; heading <= 1; heading += 2) {
        gain_m2_s +=
            one_side(line, velocities, faces, weights, radius, index_along(cell, direction), heading, normal);
      }
      value += strength * ((source[offset] - value) + gain_m2_s / thicknesses[offset]);
    }
    target[offset] = value;
  }
}
