// Smooths the surface or the interface along one direction, by fluxes, so that each layer keeps its volume.
#include "kernels/smoothing/line.cl"

// Of `fluxes`, a spare level. Until the fluxes are known, the last two hold each cell's height and whether it
// is smoothed.
enum {
  FLUX_PLANE,
  OUTGOING_PLANE,
  INCOMING_PLANE,
  HEIGHT_PLANE = OUTGOING_PLANE,
  SMOOTHED_PLANE = INCOMING_PLANE
};

// `level` says where the layers lie, and `source` has the heights. With WET_DRY, films and fronts are left
// alone, and so are an interface that meets the surface, and cells beside a levee or with a sub-grid.
kernel void mark_surface(BASIN_PARAMETERS, const int layer, global const real* level,
                         global const real* source, global real* fluxes) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  const Place place = {cell.x, cell.y};
  if (beyond_grid(&basin, cell) || !is_active(&basin.physics, load_depth(&basin, place))) {
    return;
  }
  const Physics* const physics = &basin.physics;
  const real depth_m = load_depth(&basin, place);
  const Layers rest = rest_thickness(physics, depth_m);
  const Layers h = thickness(rest, load_layers(&basin, level, ETA_PLANE, place));
  bool smoothed = WET_DRY ? lesser(h.layer[UPPER], layer_of(h, layer)) > physics->deep_thickness_m
                          : layer_of(rest, layer) > 0;
  EACH_DIRECTION(d) { smoothed &= is_plain(&basin, cell, d) && is_plain(&basin, cell + unit(d), d); }
  const real eta = load(&basin, source, LEVEL_PLANES, ETA_PLANE + layer, place);
  store(&basin, fluxes, LEVEL_PLANES, HEIGHT_PLANE, place,
        WET_DRY ? eta + layer_of(bed_lift(physics, depth_m), layer) : eta);
  store(&basin, fluxes, LEVEL_PLANES, SMOOTHED_PLANE, place, smoothed ? ONE : ZERO);
}

// The volume, in m³, that crosses the face before each cell.
// `tails[m]` is the sum of the weights more than m cells from the middle, which makes the fluxes' divergence
// the convolution. Two walkers leave the face in opposite directions, and turn back at any coast.
kernel void surface_fluxes(BASIN_PARAMETERS, global const real* tails, const int radius, const int direction,
                           global real* fluxes) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  const Line line = line_along(&basin, direction);
  const Strand heights = strand_of(&basin, fluxes, LEVEL_PLANES, HEIGHT_PLANE, cell, direction);
  const Strand smoothed = strand_of(&basin, fluxes, LEVEL_PLANES, SMOOTHED_PLANE, cell, direction);
  int walker[2] = {index_along(cell, direction) - 1, index_along(cell, direction)};
  int heading[2] = {-1, 1};
  real fall_m = 0;
  if (value_on(line, smoothed, walker[1]) > 0 && value_on(line, smoothed, walker[0]) > 0) {
    for (int m = 0; m < radius; ++m) {
      fall_m += tails[m] * (value_on(line, heights, walker[0]) - value_on(line, heights, walker[1]));
      UNROLLED(n, 2) {
        if (value_on(line, smoothed, walker[n] + heading[n]) > 0) {
          walker[n] += heading[n];
        } else {
          heading[n] = -heading[n];
        }
      }
    }
  }
  const Row row = metrics_of(&basin, place.row);
  const real area_m2 = 1 / (direction == X ? row.per_area_m2[X] : row.per_area_m2[Y]);
  store(&basin, fluxes, LEVEL_PLANES, FLUX_PLANE, place, fall_m * area_m2);
}

INLINE real bearable(const Basin* basin, real thickness_m, real change_m) {
  // With WET_DRY a smoothed cell must stay deep, since the velocities are turned back into transports where
  // it is.
  const real least_m = WET_DRY ? 2 * basin->physics.deep_thickness_m : basin->physics.min_thickness_m;
  const real room_m = greater(thickness_m - least_m, ZERO);
  return change_m > room_m ? room_m / change_m : ONE;
}

// The shares of its outgoing and incoming fluxes that each cell can bear. The upper layer is thinned by a
// falling surface or a rising interface, and the lower by a falling interface.
kernel void allow_surface_fluxes(BASIN_PARAMETERS, const int layer, const int direction,
                                 global const real* level, global const real* source, global real* fluxes) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  const Place place = {cell.x, cell.y};
  if (beyond_grid(&basin, cell) || !is_active(&basin.physics, load_depth(&basin, place))) {
    return;
  }
  Layers eta;
  EACH_LAYER(k) {
    eta.layer[k] = load(&basin, k == layer ? source : level, LEVEL_PLANES, ETA_PLANE + k, place);
  }
  const Layers h = thickness(rest_thickness(&basin.physics, load_depth(&basin, place)), eta);
  const real per_area = metrics_of(&basin, place.row).per_area_m2[X];
  const real before = load(&basin, fluxes, LEVEL_PLANES, FLUX_PLANE, place);
  const real after = value_at(&basin, fluxes, FLUX_PLANE, cell + unit(direction));
  const real fall_m = per_area * (greater(after, ZERO) - lesser(before, ZERO));
  const real rise_m = per_area * (greater(before, ZERO) - lesser(after, ZERO));
  store(&basin, fluxes, LEVEL_PLANES, OUTGOING_PLANE, place, bearable(&basin, layer_of(h, layer), fall_m));
  store(&basin, fluxes, LEVEL_PLANES, INCOMING_PLANE, place,
        layer != UPPER ? bearable(&basin, h.layer[UPPER], rise_m) : ONE);
}

// The flux into the cell `after` from the one `before`, as far as both allow it.
INLINE real limited_flux(const Basin* basin, global const real* fluxes, Place before, Place after) {
  const real flux = load(basin, fluxes, LEVEL_PLANES, FLUX_PLANE, after);
  return flux * lesser(load(basin, fluxes, LEVEL_PLANES, flux > 0 ? OUTGOING_PLANE : INCOMING_PLANE, before),
                       load(basin, fluxes, LEVEL_PLANES, flux > 0 ? INCOMING_PLANE : OUTGOING_PLANE, after));
}

// Moves `level` the share `strength` of the way to `source` with the fluxes applied, and puts that in
// `target`. The water that moves is `owed` to the tracers, if there are any, with the weight of its level.
kernel void apply_surface_fluxes(BASIN_PARAMETERS, const int layer, const int direction, const real strength,
                                 global const real* level, global const real* source,
                                 global const real* fluxes, global real* target, const real weight,
                                 global real* owed) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  const Place place = {cell.x, cell.y};
  if (beyond_grid(&basin, cell) || !is_active(&basin.physics, load_depth(&basin, place))) {
    return;
  }
  const real inflow_m3 = limited_flux(&basin, fluxes, place_at(&basin, cell - unit(direction)), place);
  if (owed) {  // a move of the interface trades water of the one layer for that of the other
    global real* const of_upper = owed + offset_of(&basin, 2 * LAYERS, direction * LAYERS, place);
    of_upper[0] += (layer == UPPER ? weight : -weight) * inflow_m3;
    of_upper[layer * basin.layout.pitch] += layer * weight * inflow_m3;
  }
  const real gain_m3 =
      inflow_m3 - limited_flux(&basin, fluxes, place, place_at(&basin, cell + unit(direction)));
  const real original = load(&basin, level, LEVEL_PLANES, ETA_PLANE + layer, place);
  const real change = (load(&basin, source, LEVEL_PLANES, ETA_PLANE + layer, place) - original) +
                      gain_m3 * metrics_of(&basin, place.row).per_area_m2[X];
  store(&basin, target, LEVEL_PLANES, ETA_PLANE + layer, place, original + strength * change);
}
