// Smooths the surface or the interface along one direction, by fluxes, so that each layer keeps its volume.
// One work-item takes one lane.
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

// Begins each kernel. Cells that are never stepped must stay 0 in a spare level, and `kept` sees to that.
#define BEGIN_SMOOTHING                                                  \
  const Basin basin = BASIN(get_global_id(2));                           \
  const Spot at = own_lane(&basin);                                      \
  const Place place = {at.x, at.y};                                      \
  if (at.x >= layout.nx || at.y >= layout.ny ||                          \
      !any_lane(is_active(&basin.physics, load_depth(&basin, place)))) { \
    return;                                                              \
  }

INLINE lane kept(const Basin* basin, Place place, lane value) {
  return where(is_active(&basin->physics, load_depth(basin, place)) &
                   (column_numbers(place.column) < (real)basin->layout.nx),
               value, ZERO);
}

INLINE void store_kept(const Basin* basin, global real* level, int plane, Place place, lane value) {
  store(basin, level, LEVEL_PLANES, plane, place, kept(basin, place, value));
}

// `level` says where the layers lie, and `source` has the heights. With WET_DRY, films and fronts are left
// alone, and so are an interface that meets the surface, and cells beside a levee or with a sub-grid.
kernel void mark_surface(BASIN_PARAMETERS, const int layer, global const real* level,
                         global const real* source, global real* fluxes) {
  BEGIN_SMOOTHING
  const Physics* const physics = &basin.physics;
  const lane depth_m = load_depth(&basin, place);
  const Layers rest = rest_thickness(physics, depth_m);
  const Layers h = thickness(rest, load_layers(&basin, level, ETA_PLANE, place));
  lane smoothed = where(WET_DRY ? lesser(h.layer[UPPER], layer_of(h, layer)) > physics->deep_thickness_m
                                : layer_of(rest, layer) > ZERO,
                        ONE, ZERO);
  const Basin shared = in_relief(&basin);
  UNROLLED(n, 4 * SUBGRID) {
    const int room_plane = SECTION_PLANE + n % 2 * SECTION_PARTS + ROOM_PART;
    smoothed = where(load_beside(&shared, relief, RELIEF_PLANES, room_plane, at, n / 2 * unit(n % 2)) == ZERO,
                     smoothed, ZERO);
  }
  const lane eta = load(&basin, source, LEVEL_PLANES, ETA_PLANE + layer, place);
  store_kept(&basin, fluxes, HEIGHT_PLANE, place,
             WET_DRY ? eta + layer_of(bed_lift(physics, depth_m), layer) : eta);
  store_kept(&basin, fluxes, SMOOTHED_PLANE, place, smoothed);
}

// Two walkers leave the face before `index` in opposite directions, and turn back at any coast.
INLINE real fall_by_a_coast_m(Line line, Strand heights, Strand smoothed, int index, global const real* tails,
                              int radius) {
  int walker[2] = {index - 1, index};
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
  return fall_m;
}

// The lane that begins at `index`, which need not be aligned.
INLINE lane lane_on(Strand strand, int index) {
#if LANES == 1
  return strand.first[index * strand.stride];
#else
  return JOIN(vload, LANES)(0, strand.first + index * strand.stride);
#endif
}

// The volume, in m³, that crosses the face before each cell. `tails[m]` is the sum of the weights more than m
// cells from the middle, which makes the fluxes' divergence the convolution.
kernel void surface_fluxes(BASIN_PARAMETERS, global const real* tails, const int radius, const int direction,
                           global real* fluxes) {
  BEGIN_SMOOTHING
  const int2 first = cell_of_spot(at);
  const Line line = line_along(&basin, direction);
  const int index = index_along(first, direction);
  const bool fits = index >= radius && index + radius + (direction == X ? LANES - 1 : 0) <= line.count;
  LaneParts fall_m = {(lane)ZERO}, is_clear = {(lane)(fits ? ONE : ZERO)};
  for (int m = 0; fits && m < radius; ++m) {
    const Strand heights = strand_of(&basin, fluxes, LEVEL_PLANES, HEIGHT_PLANE, first, direction);
    const Strand smoothed = strand_of(&basin, fluxes, LEVEL_PLANES, SMOOTHED_PLANE, first, direction);
    fall_m.all += tails[m] * (lane_on(heights, index - 1 - m) - lane_on(heights, index + m));
    is_clear.all *= lane_on(smoothed, index - 1 - m) * lane_on(smoothed, index + m);
  }
  const lane own = load_own(&basin, fluxes, LEVEL_PLANES, SMOOTHED_PLANE, place);
  const LaneParts walks = {own * (ONE - is_clear.all)};
  fall_m.all = where(is_clear.all > ZERO, fall_m.all, ZERO);
  for (int n = 0; any_lane(walks.all > ZERO) && n < LANES; ++n) {
    const int2 cell = first + (int2)(n, 0);
    if (walks.each[n] > ZERO) {
      fall_m.each[n] =
          fall_by_a_coast_m(line, strand_of(&basin, fluxes, LEVEL_PLANES, HEIGHT_PLANE, cell, direction),
                            strand_of(&basin, fluxes, LEVEL_PLANES, SMOOTHED_PLANE, cell, direction),
                            index_along(cell, direction), tails, radius);
    }
  }
  const Row row = metrics_of(&basin, place.row);
  const real area_m2 = 1 / (direction == X ? row.per_area_m2[X] : row.per_area_m2[Y]);
  store(&basin, fluxes, LEVEL_PLANES, FLUX_PLANE, place, fall_m.all * area_m2);
}

// For a direction known only at run time.
INLINE lane flux_plane_beside(const Basin* basin, global const real* fluxes, int plane, Spot at, int cells,
                              int direction) {
  return direction == X ? load_beside(basin, fluxes, LEVEL_PLANES, plane, at, cells * unit(X))
                        : load_beside(basin, fluxes, LEVEL_PLANES, plane, at, cells * unit(Y));
}

INLINE lane bearable(const Basin* basin, lane thickness_m, lane change_m) {
  // With WET_DRY a smoothed cell must stay deep, since the velocities are turned back into transports where
  // it is.
  const real least_m = WET_DRY ? 2 * basin->physics.deep_thickness_m : basin->physics.min_thickness_m;
  const lane room_m = greater(thickness_m - least_m, (lane)ZERO);
  return where(change_m > room_m, room_m / change_m, ONE);
}

// The shares of its outgoing and incoming fluxes that each cell can bear. The upper layer is thinned by a
// falling surface or a rising interface, and the lower by a falling interface.
kernel void allow_surface_fluxes(BASIN_PARAMETERS, const int layer, const int direction,
                                 global const real* level, global const real* source, global real* fluxes) {
  BEGIN_SMOOTHING
  Layers eta;
  EACH_LAYER(k) {
    eta.layer[k] = load(&basin, k == layer ? source : level, LEVEL_PLANES, ETA_PLANE + k, place);
  }
  const Layers h = thickness(rest_thickness(&basin.physics, load_depth(&basin, place)), eta);
  const real per_area = metrics_of(&basin, place.row).per_area_m2[X];
  const lane before = load(&basin, fluxes, LEVEL_PLANES, FLUX_PLANE, place);
  const lane after = flux_plane_beside(&basin, fluxes, FLUX_PLANE, at, 1, direction);
  const lane fall_m = per_area * (greater(after, (lane)ZERO) - lesser(before, (lane)ZERO));
  const lane rise_m = per_area * (greater(before, (lane)ZERO) - lesser(after, (lane)ZERO));
  store_kept(&basin, fluxes, OUTGOING_PLANE, place, bearable(&basin, layer_of(h, layer), fall_m));
  store_kept(&basin, fluxes, INCOMING_PLANE, place,
             layer != UPPER ? bearable(&basin, h.layer[UPPER], rise_m) : (lane)ONE);
}

// Through the face on this `side` of each cell, as far as both of its cells allow it.
INLINE lane limited_flux(const Basin* basin, global const real* fluxes, Spot at, int side, int direction) {
#define OF_FACE(plane, cell) flux_plane_beside(basin, fluxes, plane, at, side + (cell)-1, direction)
  const lane flux = OF_FACE(FLUX_PLANE, AFTER);
  return flux * where(flux > ZERO, lesser(OF_FACE(OUTGOING_PLANE, BEFORE), OF_FACE(INCOMING_PLANE, AFTER)),
                      lesser(OF_FACE(INCOMING_PLANE, BEFORE), OF_FACE(OUTGOING_PLANE, AFTER)));
}

// Moves `level` the share `strength` of the way to `source` with the fluxes applied, and puts that in
// `target`. The water that moves is `owed` to the tracers, if there are any, with the weight of its level.
kernel void apply_surface_fluxes(BASIN_PARAMETERS, const int layer, const int direction, const real strength,
                                 global const real* level, global const real* source,
                                 global const real* fluxes, global real* target, const real weight,
                                 global real* owed) {
  BEGIN_SMOOTHING
  const lane inflow_m3 = limited_flux(&basin, fluxes, at, BEFORE, direction);
  if (owed) {  // a move of the interface trades water of the one layer for that of the other
    global real* const of_upper = owed + offset_of(&basin, 2 * LAYERS, direction * LAYERS, place);
    *(global lane*)of_upper += kept(&basin, place, (layer == UPPER ? weight : -weight) * inflow_m3);
    *(global lane*)(of_upper + layer * basin.layout.pitch) += kept(&basin, place, layer * weight * inflow_m3);
  }
  const lane gain_m3 = inflow_m3 - limited_flux(&basin, fluxes, at, AFTER, direction);
  const lane original = load_own(&basin, level, LEVEL_PLANES, ETA_PLANE + layer, place);
  const lane change = (load_own(&basin, source, LEVEL_PLANES, ETA_PLANE + layer, place) - original) +
                      gain_m3 * metrics_of(&basin, place.row).per_area_m2[X];
  store_kept(&basin, target, ETA_PLANE + layer, place, original + strength * change);
}
