// Smooths the surface or the interface along one direction, by fluxes, so that each layer keeps its volume.
#include "kernels/smoothing/line.cl"

// Of `fluxes`, a spare level.
enum { FLUX_PLANE, OUTGOING_PLANE, INCOMING_PLANE };

// A line of cells, with the level that says where the layers lie and the heights to smooth.
typedef struct {
  Line line;
  Strand depths, etas[LAYERS], heights;
} Section;

// With WET_DRY, films and fronts are left alone, and so is an interface that meets the surface.
INLINE bool is_smoothed(const Basin* basin, const Section* section, int index, int layer) {
  const Layers rest = rest_thickness(&basin->physics, value_on(section->line, section->depths, index));
  if (!WET_DRY) {
    return layer_of(rest, layer) > 0;
  }
  Layers eta;
  EACH_LAYER(k) { eta.layer[k] = value_on(section->line, section->etas[k], index); }
  const Layers h = thickness(rest, eta);
  return lesser(h.layer[UPPER], layer_of(h, layer)) > basin->physics.deep_thickness_m;
}

INLINE real height_on(const Basin* basin, const Section* section, int index, int layer) {
  const real eta = value_on(section->line, section->heights, index);
  return WET_DRY ? eta + layer_of(bed_lift(&basin->physics, value_on(section->line, section->depths, index)),
                                  layer)
                 : eta;
}

// The volume, in m³, that crosses the face before each cell.
// `tails[m]` is the sum of the weights more than m cells from the middle, which makes the fluxes' divergence
// the convolution. Two walkers leave the face in opposite directions, and turn back at any coast.
kernel void surface_fluxes(BASIN_PARAMETERS, global const real* tails, const int radius, const int layer,
                           const int direction, global const real* level, global const real* source,
                           global real* fluxes) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  Section section = {line_along(&basin, direction), strand_of(&basin, depth, 1, 0, cell, direction)};
  EACH_LAYER(k) { section.etas[k] = strand_of(&basin, level, LEVEL_PLANES, ETA_PLANE + k, cell, direction); }
  section.heights = strand_of(&basin, source, LEVEL_PLANES, ETA_PLANE + layer, cell, direction);
  int walker[2] = {index_along(cell, direction) - 1, index_along(cell, direction)};
  int heading[2] = {-1, 1};
  real fall_m = 0;
  if (is_smoothed(&basin, &section, walker[1], layer) && is_smoothed(&basin, &section, walker[0], layer)) {
    for (int m = 0; m < radius; ++m) {
      fall_m += tails[m] * (height_on(&basin, &section, walker[0], layer) -
                            height_on(&basin, &section, walker[1], layer));
      UNROLLED(n, 2) {
        if (is_smoothed(&basin, &section, walker[n] + heading[n], layer)) {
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
  const real after = value_at(&basin, fluxes, FLUX_PLANE, cell + along(direction));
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
// `target`.
kernel void apply_surface_fluxes(BASIN_PARAMETERS, const int layer, const int direction, const real strength,
                                 global const real* level, global const real* source,
                                 global const real* fluxes, global real* target) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  const Place place = {cell.x, cell.y};
  if (beyond_grid(&basin, cell) || !is_active(&basin.physics, load_depth(&basin, place))) {
    return;
  }
  const real gain_m3 = limited_flux(&basin, fluxes, place_at(&basin, cell - along(direction)), place) -
                       limited_flux(&basin, fluxes, place, place_at(&basin, cell + along(direction)));
  const real original = load(&basin, level, LEVEL_PLANES, ETA_PLANE + layer, place);
  const real change = (load(&basin, source, LEVEL_PLANES, ETA_PLANE + layer, place) - original) +
                      gain_m3 * metrics_of(&basin, place.row).per_area_m2[X];
  store(&basin, target, LEVEL_PLANES, ETA_PLANE + layer, place, original + strength * change);
}
