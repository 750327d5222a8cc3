// Spreads the outside's values, which come as lists over the cells of the relaxation zones, into a frame.
#include "kernels/base/storage.cl"

// One work-item for each cell, plane and member.
kernel void scatter_outside(BASIN_PARAMETERS, global const int2* cells, const int count,
                            global const int* lists, global const real* values, global real* frame) {
  const Basin basin = BASIN(get_global_id(2));
  const int n = get_global_id(0);
  const int plane = get_global_id(1);
  if (n < count && plane < LEVEL_PLANES) {
    const Place place = {cells[n].x, cells[n].y};
    const size_t list = lists[basin.member * LEVEL_PLANES + plane];
    store(&basin, frame, LEVEL_PLANES, plane, place, values[list * count + n]);
  }
}
