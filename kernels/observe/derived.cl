// The fields and samples that output shows.
#include "kernels/base/beside.cl"
#include "kernels/observe/quantities.cl"

// `cell` may lie on the eastern or northern side, beyond the last one.
INLINE View view_of(const Basin* basin, global const real* level, int2 cell, int layer) {
  View view = {basin, level, spot_of(basin, cell.x, cell.y), layer};
  view.at.x = column_of(basin, cell.x);
  view.at.rows[1] = row_of(basin, cell.y);
  return view;
}

// `result` is indexed [member][height][width].
kernel void derive_field(BASIN_PARAMETERS, FRAME_PARAMETERS, global const real* level, const int quantity,
                         const int layer, const int part, const int width, const int height,
                         global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (cell.x >= width || cell.y >= height) {
    return;
  }
  const StepWeights weights = STEP_WEIGHTS(basin.physics, 0);
  const View view = view_of(&basin, level, cell, layer);
  result[(get_global_id(2) * height + cell.y) * width + cell.x] =
      derived_value(&view, weather_before, weather_after, &weights, quantity, part);
}

// For each of a member's `count` cells: eta, u and v of the upper layer, then of the lower.
kernel void sample_cells(BASIN_PARAMETERS, global const real* level, global const int2* cells,
                         const int count, global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  if (get_global_id(0) >= count) {
    return;
  }
  const size_t sample = get_global_id(2) * count + get_global_id(0);
  const int2 cell = cells[sample];
  UNROLLED(k, 2) {
    const View view = view_of(&basin, level, cell, k);
    global real* const values = result + 3 * (2 * sample + k);
    values[0] = height_in(&view);
    EACH_DIRECTION(d) { values[1 + d] = where_present(&view, centred_velocity(&view, d)); }
  }
}

// One variable at each of a member's `count` cells.
kernel void sample_variable(BASIN_PARAMETERS, FRAME_PARAMETERS, global const real* level, const int quantity,
                            const int layer, const int part, global const int2* cells, const int count,
                            global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  if (get_global_id(0) >= count) {
    return;
  }
  const size_t sample = get_global_id(2) * count + get_global_id(0);
  const StepWeights weights = STEP_WEIGHTS(basin.physics, 0);
  const View view = view_of(&basin, level, cells[sample], layer);
  result[sample] = derived_value(&view, weather_before, weather_after, &weights, quantity, part);
}

// One plane of a buffer at each of a member's `count` cells.
kernel void sample_plane(BASIN_PARAMETERS, global const real* buffer, const int planes, const int plane,
                         global const int2* cells, const int count, global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  if (get_global_id(0) < count) {
    const size_t sample = get_global_id(2) * count + get_global_id(0);
    result[sample] = load(&basin, buffer, planes, plane, place_at(&basin, cells[sample]));
  }
}
