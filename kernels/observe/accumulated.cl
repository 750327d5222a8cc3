// Starting and showing the variables that follow every step.
#include "kernels/observe/stored_sample.cl"

kernel void start_accumulated(BASIN_PARAMETERS, global const real* level, const real time_s, const int wanted,
                              global real* accumulated) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  Sample sample = sample_at(&basin, level, cell, time_s);
  sample.first = true;
  const real given = load(&basin, accumulated, ACCUMULATED_PLANES, wanted, place_at(&basin, cell));
#define START(name, plane)                                                                               \
  if (plane == wanted) {                                                                                 \
    store(&basin, accumulated, ACCUMULATED_PLANES, plane, place_at(&basin, cell), name(given, &sample)); \
  }
  EACH_ACCUMULATED(START)
}

// A step takes in the level that it starts from, so the newest level is added here. `result` is indexed
// [member][row][column].
kernel void show_accumulated(BASIN_PARAMETERS, global const real* level, const real time_s, const int wanted,
                             global const real* accumulated, global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (beyond_grid(&basin, cell)) {
    return;
  }
  const Sample sample = sample_at(&basin, level, cell, time_s);
  real value = load(&basin, accumulated, ACCUMULATED_PLANES, wanted, place_at(&basin, cell));
#define SHOW(name, plane) value = plane == wanted ? name(value, &sample) : value;
  EACH_ACCUMULATED(SHOW)
  const bool exists = fabs(value) < FILL_VALUE && (WET_DRY || load_depth(&basin, place_at(&basin, cell)) > 0);
  result[(get_global_id(2) * layout.ny + cell.y) * layout.nx + cell.x] = exists ? value : FILL_VALUE;
}
