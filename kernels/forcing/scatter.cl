// Sets one plane in a list of cells, such as those that rivers enter.
#include "kernels/base/storage.cl"

// `values` is indexed [member][cell].
kernel void scatter_values(BASIN_PARAMETERS, global const int2* cells, const int count,
                           global const real* values, const int planes, const int plane,
                           global real* target) {
  const Basin basin = BASIN(get_global_id(2));
  const int n = get_global_id(0);
  if (n < count && get_global_id(1) == 0) {
    const Place place = {cells[n].x, cells[n].y};
    store(&basin, target, planes, plane, place, values[(size_t)basin.member * count + n]);
  }
}
