// Makes a frame of the outside from its given fields and its tide. Both come as lists over the cells of the
// relaxation zones.
#include "kernels/base/storage.cl"

// One work-item for each cell, plane and member. `tides` is indexed [tide][part][plane][cell].
kernel void scatter_outside(BASIN_PARAMETERS, global const int2* cells, const int count,
                            global const int* lists, global const real* values, global const real* tides,
                            global const int* tide_choices, global const real* tide_weights,
                            const int tide_parts, global real* frame) {
  const Basin basin = BASIN(get_global_id(2));
  const int n = get_global_id(0);
  const int plane = get_global_id(1);
  if (n >= count || plane >= LEVEL_PLANES) {
    return;
  }
  const size_t list = lists[basin.member * LEVEL_PLANES + plane];
  real value = values[list * count + n];
  for (int part = 0; part < tide_parts; ++part) {
    const size_t tide_list = ((size_t)tide_choices[basin.member] * tide_parts + part) * LEVEL_PLANES + plane;
    value += tide_weights[part] * tides[tide_list * count + n];
  }
  const Place place = {cells[n].x, cells[n].y};
  store(&basin, frame, LEVEL_PLANES, plane, place, value);
}
