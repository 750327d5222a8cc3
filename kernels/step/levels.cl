// Changes to whole time levels between steps.
#include "kernels/base/beside.cl"
#include "kernels/physics/bound.cl"

// Of the cell on this `own_side` of a face.
INLINE Layers allowance_at(const Basin* basin, global const real* drained, bool is_filtered,
                           global const real* flow, int2 cell, int direction, int own_side) {
  Layers fluxes[2][2];
  UNROLLED(side, 2) {
    EACH_DIRECTION(d) {
      const Place face = place_at(basin, cell + side * unit(d));
      const Row row = metrics_of(basin, face.row);
      fluxes[side][d] = quarter_flux(&row, d, load_layers(basin, flow, transport_plane(d), face));
    }
  }
  const Row row = metrics_of(basin, row_of(basin, cell.y));
  const Layers h = thickness_at(basin, drained, cell);
  return allowance(&basin->physics, &row, is_filtered ? drainable(&basin->physics, h) : h,
                   quarter_outflow(fluxes[BEFORE], fluxes[AFTER]), own_side, fluxes[1 - own_side][direction]);
}

// With WET_DRY: copies the level `flow`, with its transports cut to what the level `drained` can give.
kernel void bound_flow(BASIN_PARAMETERS, global const real* drained, const int is_filtered,
                       global const real* flow, global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  const Row row = metrics_of(&basin, place.row);
  Level level = load_level(&basin, flow, place);
  EACH_DIRECTION(d) {
    Layers allowances[2];
    UNROLLED(side, 2) {
      allowances[side] =
          allowance_at(&basin, drained, is_filtered, flow, cell - (1 - side) * unit(d), d, side);
    }
    level.transport[d] =
        bounded(&row, d, face_inside(&basin, &row, d, place.column), allowances, level.transport[d]);
  }
  store_level(&basin, result, place, level);
}

// Moves one member's previous level halfway to the current one, as a step of half the length needs it. Volume
// is kept, and the current transports cannot overdrain the new level in the shorter leap.
kernel void halve_leap(BASIN_PARAMETERS, const int member, global real* previous,
                       global const real* current) {
  const Basin basin = BASIN(member);
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Place place = {cell.x, cell.y};
  const Layers rest = rest_at(&basin, cell);
  Level level = load_level(&basin, previous, place);
  const Level newer = load_level(&basin, current, place);
  const real upper_water = thickness(rest, level.eta).layer[UPPER] + thickness(rest, newer.eta).layer[UPPER];
  level.eta = midway(level.eta, newer.eta);
  level.eta = WET_DRY ? settled(rest, level.eta, upper_water) : level.eta;
  EACH_DIRECTION(d) { level.transport[d] = midway(level.transport[d], newer.transport[d]); }
  store_level(&basin, previous, place, level);
}

kernel void copy_level(BASIN_PARAMETERS, const real step_s, global const real* source, global real* target) {
  const Basin basin = BASIN(get_global_id(2));
  const Place place = {get_global_id(0), get_global_id(1)};
  if (!beyond_grid(&basin, own_cell()) && !SITS_OUT(basin.member)) {
    store_level(&basin, target, place, load_level(&basin, source, place));
  }
}
