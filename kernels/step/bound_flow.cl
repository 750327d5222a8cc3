// The bound, for a level that something other than a step has changed. One work-item takes one lane.
#include "kernels/base/beside.cl"
#include "kernels/physics/bound.cl"

// Of the cell `shift` from the lane's own, which lies on this `own_side` of a face.
INLINE Layers allowance_beside(const Basin* basin, global const real* drained, bool is_filtered,
                               global const real* flow, Spot at, int2 shift, int direction, int own_side) {
  Layers fluxes[2][2];
  UNROLLED(side, 2) {
    EACH_DIRECTION(d) {
      const int2 face = shift + side * unit(d);
      const Row row = metrics_of(basin, at.rows[1 + face.y]);
      fluxes[side][d] = quarter_flux(&row, d, layers_beside(basin, flow, transport_plane(d), at, face));
    }
  }
  const Row row = metrics_of(basin, at.rows[1 + shift.y]);
  const Layers h = thickness_beside(basin, drained, at, shift);
  return allowance(&basin->physics, &row, is_filtered ? drainable(&basin->physics, h) : h,
                   quarter_outflow(fluxes[BEFORE], fluxes[AFTER]), own_side, fluxes[1 - own_side][direction]);
}

// With WET_DRY: copies the level `flow`, with its transports cut to what the level `drained` can give.
kernel void bound_flow(BASIN_PARAMETERS, global const real* drained, const int is_filtered,
                       global const real* flow, global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  const Spot at = own_lane(&basin);
  if (at.x >= basin.layout.nx || at.y >= basin.layout.ny) {
    return;
  }
  const Place place = {at.x, at.y};
  const Row row = metrics_of(&basin, place.row);
  Level level = load_level(&basin, flow, place);
  EACH_DIRECTION(d) {
    Layers allowances[2];
    UNROLLED(side, 2) {
      allowances[side] =
          allowance_beside(&basin, drained, is_filtered, flow, at, (side - 1) * unit(d), d, side);
    }
    level.transport[d] =
        bounded(&row, d, face_inside(&basin, &row, d, place.column), allowances, level.transport[d]);
  }
  store_level(&basin, result, place, level);
}
