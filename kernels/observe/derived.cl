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
    open_faces += face_is_open(basin, face, component, layer);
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

// `part` is a direction, or a plane of the weather. `result` is indexed [member][height][width].
kernel void derive_field(BASIN_PARAMETERS, FRAME_PARAMETERS, global const real* level,
                         global const real* highest, const int quantity, const int layer, const int part,
                         const int width, const int height, const real fill, global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  const int2 cell = own_cell();
  if (cell.x >= width || cell.y >= height) {
    return;
  }
  const Place place = place_at(&basin, cell);
  real value = fill;
  if (quantity == SHOW_TRANSPORT) {
    value = value_at(&basin, level, transport_plane(part) + layer, cell);
  } else if (layer_exists(&basin, cell, layer)) {
    const real h = layer_of(thickness_at(&basin, level, cell), layer);
    const StepWeights weights = STEP_WEIGHTS(basin.physics, 0);
    switch (quantity) {
      case SHOW_ETA:
        value = value_at(&basin, level, ETA_PLANE + layer, cell);
        break;
      case SHOW_THICKNESS:
        value = h;
        break;
      case SHOW_VELOCITY:
        value = centred_component(&basin, level, cell, part, layer);
        break;
      case SHOW_SPEED:
        value = hypot(centred_component(&basin, level, cell, X, layer),
                      centred_component(&basin, level, cell, Y, layer));
        break;
      case SHOW_VORTICITY:
      case SHOW_POTENTIAL_VORTICITY:
        value = vorticity_at(&basin, level, cell, layer);
        value = quantity == SHOW_VORTICITY ? value : (metrics_of(&basin, cell.y).coriolis_per_s + value) / h;
        break;
      case SHOW_WEATHER:
        value = blended(&weights, load(&basin, weather_before, WEATHER_PLANES, part, place),
                        load(&basin, weather_after, WEATHER_PLANES, part, place));
        break;
      default:
        value = load(&basin, highest, 1, 0, place);
    }
  }
  result[(get_global_id(2) * height + cell.y) * width + cell.x] = value;
}

// For each of a member's `count` cells: eta, u and v of the upper layer, then of the lower.
kernel void sample_cells(BASIN_PARAMETERS, global const real* level, global const int2* cells,
                         const int count, const real fill, global real* result) {
  const Basin basin = BASIN(get_global_id(2));
  if (get_global_id(0) >= count) {
    return;
  }
  const size_t sample = get_global_id(2) * count + get_global_id(0);
  const int2 cell = cells[sample];
  EACH_LAYER(k) {
    const bool exists = layer_exists(&basin, cell, k);
    global real* const values = result + 3 * (2 * sample + k);
    values[0] = exists ? value_at(&basin, level, ETA_PLANE + k, cell) : fill;
    EACH_DIRECTION(d) { values[1 + d] = exists ? centred_component(&basin, level, cell, d, k) : fill; }
  }
}

kernel void track_highest(BASIN_PARAMETERS, global const real* level, const int first, global real* highest) {
  const Basin basin = BASIN(get_global_id(2));
  const Place place = {get_global_id(0), get_global_id(1)};
  if (!beyond_grid(&basin, own_cell())) {
    const real surface = load(&basin, level, LEVEL_PLANES, ETA_PLANE + UPPER, place);
    store(&basin, highest, 1, 0, place,
          first ? surface : greater(surface, load(&basin, highest, 1, 0, place)));
  }
}
