// The fields and samples that output shows.
#include "kernels/base/stencil.cl"
#include "kernels/forcing/frames.cl"

// The rise of one component, times the length that it runs along, across the corner south-west of `cell`.
INLINE real circulation_rise(const Basin* basin, global const real* level, int2 cell, int component,
                             int layer) {
  real rise = 0;
  int open_faces = 0;
  for (int back = 0; back < 2; ++back) {
    const int2 face = cell - back * along(1 - component);
    const Row row = metrics_of(basin, row_of(basin, face.y));
    const real length_m = component == X ? row.dx_m : row.dy_m;
    rise += (1 - 2 * back) * length_m * layer_of(velocity_at(basin, level, face, component), layer);
    open_faces += layer_is_present(basin, level, face, layer) &&
                  layer_is_present(basin, level, face - along(component), layer);
  }
  return open_faces == 2 ? rise : 2 * basin->physics.no_slip * rise;
}

// The circulation around the cell's four corners, over their area.
INLINE real vorticity_at(const Basin* basin, global const real* level, int2 cell, int layer) {
  real circulation = 0;
  for (int n = 0; n < 4; ++n) {
    const int2 corner = cell + (int2)(n % 2, n / 2);
    circulation +=
        circulation_rise(basin, level, corner, Y, layer) - circulation_rise(basin, level, corner, X, layer);
  }
  return circulation * metrics_of(basin, cell.y).per_area_m2[X] / 4;
}

INLINE real centred_component(const Basin* basin, global const real* level, int2 cell, int direction,
                              int layer) {
  return layer_of(centred_velocity_at(basin, level, cell, direction), layer);
}

INLINE bool is_wet(const Basin* basin, global const real* level, int2 cell) {
  return total(WET_DRY ? thickness_at(basin, level, cell) : rest_at(basin, cell)) >
         wet_threshold(&basin->physics);
}

// Of the surface wherever there is water, and of the interface wherever there is a lower layer.
INLINE real height_at(const Basin* basin, global const real* level, int2 cell, int layer) {
  const Place place = place_at(basin, cell);
  const Layers height =
      heights(&basin->physics, load_depth(basin, place), load_layers(basin, level, ETA_PLANE, place));
  return (layer == UPPER ? is_wet(basin, level, cell) : layer_is_present(basin, level, cell, layer))
             ? layer_of(height, layer)
             : FILL_VALUE;
}

// One variable in one cell, or FILL_VALUE where it does not exist. `part` is a direction, or a plane of the
// weather.
INLINE real derived_value(const Basin* basin, global const real* level, global const real* weather_before,
                          global const real* weather_after, const StepWeights* weights, int2 cell,
                          int quantity, int layer, int part) {
  const Place place = place_at(basin, cell);
  real value = FILL_VALUE;
  const Layers thicknesses = thickness_at(basin, level, cell);
  const real h = layer < LAYERS ? layer_of(thicknesses, layer) : ZERO;
  const bool wet = is_wet(basin, level, cell);
  if (quantity == SHOW_TRANSPORT) {
    value = layer < LAYERS ? value_at(basin, level, transport_plane(part) + layer, cell) : ZERO;
  } else if (quantity == SHOW_TOTAL_TRANSPORT) {
    value = total(load_layers(basin, level, transport_plane(part), place));
  } else if (quantity == SHOW_THICKNESS || quantity == SHOW_WATER_DEPTH) {
    if (WET_DRY || layer_is_present(basin, level, cell, layer)) {
      value = !wet ? ZERO : quantity == SHOW_THICKNESS ? h : total(thicknesses);
    }
  } else if (quantity == SHOW_ETA) {
    value = height_at(basin, level, cell, layer);
  } else if (quantity == SHOW_WEATHER ? is_active(&basin->physics, load_depth(basin, place))
                                      : layer_is_present(basin, level, cell, layer)) {
    switch (quantity) {
      case SHOW_VELOCITY:
        value = centred_component(basin, level, cell, part, layer);
        break;
      case SHOW_SPEED:
        value = hypot(centred_component(basin, level, cell, X, layer),
                      centred_component(basin, level, cell, Y, layer));
        break;
      case SHOW_VORTICITY:
      case SHOW_POTENTIAL_VORTICITY:
        value = vorticity_at(basin, level, cell, layer);
        value = quantity == SHOW_VORTICITY ? value : (metrics_of(basin, cell.y).coriolis_per_s + value) / h;
        break;
      default: {
        const real before = load(basin, weather_before, WEATHER_PLANES, part, place);
        const real after = load(basin, weather_after, WEATHER_PLANES, part, place);
        const bool is_wind = part == WIND_PLANE + X || part == WIND_PLANE + Y;
        value = is_wind ? blended_without_ramp(weights, before, after) : blended(weights, before, after);
      }
    }
  }
  return value;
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
  result[(get_global_id(2) * height + cell.y) * width + cell.x] =
      derived_value(&basin, level, weather_before, weather_after, &weights, cell, quantity, layer, part);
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
    const bool present = layer_is_present(&basin, level, cell, k);
    global real* const values = result + 3 * (2 * sample + k);
    values[0] = height_at(&basin, level, cell, k);
    EACH_DIRECTION(d) { values[1 + d] = present ? centred_component(&basin, level, cell, d, k) : FILL_VALUE; }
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
  result[sample] = derived_value(&basin, level, weather_before, weather_after, &weights, cells[sample],
                                 quantity, layer, part);
}
