// The first time level.
#include "kernels/base/stencil.cl"

INLINE Layers starting_eta(const Basin* basin, global const real* flow, int2 cell) {
  const Layers rest = rest_at(basin, cell);
  Layers eta = load_layers(basin, flow, ETA_PLANE, place_at(basin, cell));
  eta.layer[UPPER] = where(rest.layer[UPPER] > ZERO, eta.layer[UPPER], ZERO);
  eta.layer[LOWER] = clamped_interface(&basin->physics, rest, eta);
  return eta;
}

// `flow` has velocities at centres in place of transports.
kernel void start_level(BASIN_PARAMETERS, global const real* flow, global real* level) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  Level start;
  start.eta = starting_eta(&basin, flow, cell);
  EACH_DIRECTION(d) {
    const int2 behind = cell - along(d);
    const Layers h = face_thickness(thickness(rest_at(&basin, behind), starting_eta(&basin, flow, behind)),
                                    thickness(rest_at(&basin, cell), start.eta));
    EACH_LAYER(k) {
      const int plane = transport_plane(d) + k;
      const real velocity =
          HALF * (value_at(&basin, flow, plane, behind) + value_at(&basin, flow, plane, cell));
      start.transport[d].layer[k] = where(h.layer[k] > ZERO, h.layer[k] * velocity, ZERO);
    }
  }
  store_level(&basin, level, place_at(&basin, cell), start);
}
