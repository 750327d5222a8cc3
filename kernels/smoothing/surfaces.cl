// Smooths the surface or the interface along one direction, by fluxes, so that each layer keeps its volume.
#include "kernels/base/stencil.cl"

// The volume, in m³, that crosses the face before each cell. It goes into a transport plane of `fluxes`.
// `tails[m]` is the sum of the weights more than m cells from the middle, which makes the fluxes' divergence
// the convolution. Two walkers leave the face in opposite directions, and turn back at any coast.
kernel void surface_fluxes(BASIN_PARAMETERS, global const real* tails, const int radius, const int layer,
                           const int direction, global const real* source, global real* fluxes) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = place_at(&basin, cell);
  real fall_m = 0;
  if (face_is_open(&basin, cell, direction, layer)) {
    int2 walker[2] = {cell - along(direction), cell};
    int2 heading[2] = {-along(direction), along(direction)};
    for (int m = 0; m < radius; ++m) {
      fall_m += tails[m] * (value_at(&basin, source, ETA_PLANE + layer, walker[0]) -
                            value_at(&basin, source, ETA_PLANE + layer, walker[1]));
      UNROLLED(n, 2) {
        if (layer_exists(&basin, walker[n] + heading[n], layer)) {
          walker[n] += heading[n];
        } else {
          heading[n] = -heading[n];
        }
      }
    }
  }
  const Row row = metrics_of(&basin, place.row);
  const real area_m2 = 1 / (direction == X ? row.per_area_m2[X] : row.per_area_m2[Y]);
  store(&basin, fluxes, LEVEL_PLANES, TRANSPORT_PLANE, place, fall_m * area_m2);
}

// The shares of its outgoing and incoming fluxes that a cell can bear. The upper layer is thinned by a
// falling surface or a rising interface, and the lower by a falling interface.
typedef struct {
  real outgoing, incoming;
} Allowance;

INLINE real bearable(const Basin* basin, real thickness_m, real change_m) {
  const real room_m = fmax(thickness_m - basin->physics.min_thickness_m, ZERO);
  return change_m > room_m ? room_m / change_m : ONE;
}

INLINE Allowance allowance_at(const Basin* basin, int2 cell, int layer, int direction,
                              global const real* level, global const real* source,
                              global const real* fluxes) {
  Layers eta;
  EACH_LAYER(k) { eta.layer[k] = value_at(basin, k == layer ? source : level, ETA_PLANE + k, cell); }
  const Layers h = thickness(rest_at(basin, cell), eta);
  const real per_area = metrics_of(basin, row_of(basin, cell.y)).per_area_m2[X];
  const real before = value_at(basin, fluxes, TRANSPORT_PLANE, cell);
  const real after = value_at(basin, fluxes, TRANSPORT_PLANE, cell + along(direction));
  const real fall_m = per_area * (fmax(after, ZERO) - fmin(before, ZERO));
  const real rise_m = per_area * (fmax(before, ZERO) - fmin(after, ZERO));
  const Allowance allowance = {bearable(basin, layer_of(h, layer), fall_m),
                               layer == LOWER ? bearable(basin, h.layer[UPPER], rise_m) : ONE};
  return allowance;
}

INLINE real limited(real flux, Allowance before, Allowance after) {
  return flux * (flux > 0 ? fmin(before.outgoing, after.incoming) : fmin(after.outgoing, before.incoming));
}

// Moves `level` the share `strength` of the way to `source` with the fluxes applied, and puts that in
// `target`.
kernel void apply_surface_fluxes(BASIN_PARAMETERS, const int layer, const int direction, const real strength,
                                 global const real* level, global const real* source,
                                 global const real* fluxes, global real* target) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = place_at(&basin, cell);
  Allowance allowance[3];
  UNROLLED(n, 3) {
    allowance[n] =
        allowance_at(&basin, cell + (n - 1) * along(direction), layer, direction, level, source, fluxes);
  }
  const real gain_m3 =
      limited(value_at(&basin, fluxes, TRANSPORT_PLANE, cell), allowance[0], allowance[1]) -
      limited(value_at(&basin, fluxes, TRANSPORT_PLANE, cell + along(direction)), allowance[1], allowance[2]);
  const real original = value_at(&basin, level, ETA_PLANE + layer, cell);
  const real change = (value_at(&basin, source, ETA_PLANE + layer, cell) - original) +
                      gain_m3 * metrics_of(&basin, place.row).per_area_m2[X];
  store(&basin, target, LEVEL_PLANES, ETA_PLANE + layer, place, original + strength * change);
}
