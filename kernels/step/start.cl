// The first time level.
#include "kernels/base/beside.cl"

INLINE Layers starting_eta(const Basin* basin, global const real* flow, int2 cell) {
  const Layers given = load_layers(basin, flow, ETA_PLANE, place_at(basin, cell));
  const Layers eta = eta_from_heights(&basin->physics, load_bed(basin, place_at(basin, cell)), given);
  return WET_DRY ? eta : clamped(&basin->physics, rest_at(basin, cell), eta);
}

INLINE bool is_shut(const Basin* basin, global const real* flow, int2 cell, int direction) {
  Water sides[2];
  UNROLLED(side, 2) {
    const int2 beside = cell - (1 - side) * unit(direction);
    const Layers eta = starting_eta(basin, flow, beside);
    sides[side] = water_of(&basin->physics, load_bed(basin, place_at(basin, beside)), eta, eta);
  }
  const Row row = metrics_of(basin, cell.y);
  const Section section = load_section(basin, place_at(basin, cell), direction);
  return opening_of(&basin->physics, &row, direction, &section, sides[BEFORE], sides[AFTER]).narrows.ratio ==
         ZERO;
}

// `flow` has velocities at centres in place of transports. Those of a parent run know nothing of a nest's
// shores, which is what `closes_shores` is for.
kernel void start_level(BASIN_PARAMETERS, global const real* flow, global real* level,
                        const int closes_shores) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  Level start;
  start.eta = starting_eta(&basin, flow, cell);
  EACH_DIRECTION(d) {
    const int2 behind = cell - unit(d);
    const Layers before = thickness(rest_at(&basin, behind), starting_eta(&basin, flow, behind));
    const Layers after = thickness(rest_at(&basin, cell), start.eta);
    const Layers h = face_thickness(before, after);
    // No force has acted yet, so only this stops a current from running up a cliff.
    const real least_depth_m =
        lesser(load_depth(&basin, place_at(&basin, behind)), load_depth(&basin, place_at(&basin, cell)));
    const bool is_open = (closes_shores ? lesser(total(before), total(after)) > ZERO
                                        : is_active(&basin.physics, least_depth_m)) &&
                         !is_shut(&basin, flow, cell, d);
    EACH_LAYER(k) {
      const int plane = transport_plane(d) + k;
      const real velocity =
          HALF * (value_at(&basin, flow, plane, behind) + value_at(&basin, flow, plane, cell));
      start.transport[d].layer[k] = where(is_open && h.layer[k] > ZERO, h.layer[k] * velocity, ZERO);
    }
  }
  store_level(&basin, level, place_at(&basin, cell), start);
}
