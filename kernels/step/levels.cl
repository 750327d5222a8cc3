// Changes to whole time levels between steps.
#include "kernels/base/beside.cl"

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
