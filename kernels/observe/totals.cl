// Totals of the running sums of kernels/step/running_sums.cl. Each is added up in a fixed order.
#include "kernels/base/storage.cl"

// What a running sum has added to the newest level. Its lead lies `apart` values after its mean.
INLINE wide newest_value(const Physics* physics, global const wide* sum, int apart) {
  return sum[0] + sum[apart] / (2 - 2 * (wide)physics->filter);
}

// One work-item for each row, entry and member. `result` is indexed [member][entry][row], in m³.
kernel void total_budget_rows(BASIN_PARAMETERS, global const wide* budget, const int entries,
                              global wide* result) {
  const Basin basin = BASIN(get_global_id(2));
  const Place start = {0, get_global_id(0)};
  const int entry = get_global_id(1);
  if (start.row >= layout.ny) {
    return;
  }
  global const wide* const sums = budget + offset_of(&basin, 2 * entries, 2 * entry, start);
  wide total_m = 0;
  for (int i = 0; i < layout.nx; ++i) {
    total_m += newest_value(&basin.physics, sums + i, layout.pitch);
  }
  const Row row = metrics_of(&basin, start.row);
  result[(get_global_id(2) * entries + entry) * layout.ny + start.row] = total_m * row.dx_m * row.dy_m;
}

// One work-item for each list of `length` values.
kernel void total_lists(global const wide* values, const int length, const int lists, global wide* result) {
  if (get_global_id(0) < lists) {
    wide sum = 0;
    for (int n = 0; n < length; ++n) {
      sum += values[get_global_id(0) * length + n];
    }
    result[get_global_id(0)] = sum;
  }
}

// One work-item for each section, list and member. A member has `lists` running sums for each direction.
// Section n has the `crossings` from `starts[n]`, each a face, its direction and its sign.
kernel void total_sections(BASIN_PARAMETERS, global const wide* crossed, const int faces, const int lists,
                           global const int* starts, global const int4* crossings, const int sections,
                           global wide* result) {
  const int member = get_global_id(2), list = get_global_id(1), section = get_global_id(0);
  if (section >= sections) {
    return;
  }
  const Physics physics = members[member];
  wide total_m3 = 0;
  for (int n = starts[section]; n < starts[section + 1]; ++n) {
    const int4 crossing = crossings[n];
    const size_t sum = (member * 2 + crossing.y) * lists + list;
    total_m3 += crossing.z * newest_value(&physics, crossed + 2 * sum * faces + crossing.x, faces);
  }
  result[(member * lists + list) * sections + section] = total_m3;
}

// As `halve_leap` does to the levels. From `first` on, runs of means and of their leads lie in turn.
kernel void halve_running_sums(BASIN_PARAMETERS, const int member, global wide* sums, const ulong first,
                               const int run) {
  if (get_global_id(0) < run) {
    global wide* const sum = sums + first + 2 * get_global_id(1) * run + get_global_id(0);
    sum[run] /= 2;
    sum[0] += sum[run] / (2 - 2 * (wide)members[member].filter);
  }
}
