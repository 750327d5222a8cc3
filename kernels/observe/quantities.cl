// The quantities that output shows, for a lane of a stored level.
#include "kernels/base/beside.cl"
#include "kernels/forcing/frames.cl"
#include "kernels/physics/face.cl"

// A level around one lane, and the layer in question, which the sea may lack.
typedef struct {
  const Basin* basin;
  global const real* level;
  Spot at;
  int layer;
} View;

INLINE lane layer_in(const View* view, Layers values) {
  return view->layer == UPPER ? values.layer[UPPER] : TWO_LAYERS ? values.layer[LOWER] : (lane)ZERO;
}

// The thickness by which a layer counts as present, less the least that it must have.
INLINE Layers presence(const View* view, int2 shift, bool of_column) {
  const Basin* const basin = view->basin;
  Layers h = WET_DRY
                 ? thickness_beside(basin, view->level, view->at, shift)
                 : rest_thickness(&basin->physics, load_beside(basin, basin->depth, 1, 0, view->at, shift));
  h.layer[UPPER] = of_column ? total(h) : h.layer[UPPER];
  EACH_LAYER(k) { h.layer[k] -= WET_DRY ? basin->physics.dry_thickness_m : ZERO; }
  return h;
}

// On the west or south face that lies `shift` from the lane's own.
INLINE lane face_velocity(const View* view, int2 shift, int direction) {
  Layers sides[2];
  sides_beside(view->basin, view->level, view->at, shift, direction, sides);
  return layer_in(view, velocity_between(&view->basin->physics, sides[BEFORE], sides[AFTER],
                                         layers_beside(view->basin, view->level, transport_plane(direction),
                                                       view->at, shift)));
}

INLINE lane centred_velocity(const View* view, int direction) {
  return HALF * (face_velocity(view, 0, direction) + face_velocity(view, unit(direction), direction));
}

// The rise of one component, times the length that it runs along, across a corner.
INLINE lane circulation_rise(const View* view, int2 corner, int component) {
  lane rise = ZERO;
  lane least_m = ONE;
  UNROLLED(back, 2) {
    const int2 face = corner - back * unit(1 - component);
    const Row row = metrics_of(view->basin, view->at.rows[1 + face.y]);
    rise += (1 - 2 * back) * (component == X ? row.dx_m : row.dy_m) * face_velocity(view, face, component);
    UNROLLED(side, 2) {
      least_m = lesser(least_m, layer_in(view, presence(view, face - side * unit(component), false)));
    }
  }
  return where(least_m > ZERO, rise, 2 * view->basin->physics.no_slip * rise);
}

// The circulation around the cell's four corners, over their area.
INLINE lane vorticity(const View* view) {
  lane circulation = ZERO;
  UNROLLED(n, 4) {
    const int2 corner = (int2)(n % 2, n / 2);
    circulation += circulation_rise(view, corner, Y) - circulation_rise(view, corner, X);
  }
  return circulation * metrics_of(view->basin, view->at.rows[1]).per_area_m2[X] / 4;
}

// Of the surface wherever there is water, and of the interface wherever there is a lower layer.
INLINE lane height_in(const View* view) {
  const Layers height = heights_beside(view->basin, view->level, view->at, 0);
  if (REDUCED_GRAVITY) {  // the layer thickens downward, and its surface balances that
    const real factor = view->layer == UPPER ? ONE - view->basin->physics.density_ratio : -ONE;
    return where(presence(view, 0, true).layer[UPPER] > ZERO, factor * height.layer[UPPER] + ZERO,
                 FILL_VALUE);
  }
  return where(layer_in(view, presence(view, 0, true)) > ZERO, layer_in(view, height), FILL_VALUE);
}

INLINE lane where_present(const View* view, lane value) {
  return where(layer_in(view, presence(view, 0, false)) > ZERO, value, FILL_VALUE);
}

// FILL_VALUE where the quantity does not exist. `part` is a direction, or a plane of the weather.
INLINE lane derived_value(const View* view, global const real* weather_before,
                          global const real* weather_after, const StepWeights* weights, int quantity,
                          int part) {
  const Basin* const basin = view->basin;
  const Place place = {view->at.x, view->at.rows[1]};
  const Layers h = thickness_beside(basin, view->level, view->at, 0);
  switch (quantity) {
    case SHOW_ETA:
      return height_in(view);
    case SHOW_TRANSPORT:
      return layer_in(view, load_layers(basin, view->level, transport_plane(part), place));
    case SHOW_TOTAL_TRANSPORT:
      return total(load_layers(basin, view->level, transport_plane(part), place));
    case SHOW_THICKNESS:
    case SHOW_WATER_DEPTH: {
      const lane value = quantity == SHOW_THICKNESS ? layer_in(view, h) : total(h);
      return WET_DRY ? where(presence(view, 0, true).layer[UPPER] > ZERO, value, ZERO)
                     : where_present(view, value);
    }
    case SHOW_VELOCITY:
      return where_present(view, centred_velocity(view, part));
    case SHOW_SPEED:
      return where_present(view, hypot(centred_velocity(view, X), centred_velocity(view, Y)));
    case SHOW_VORTICITY:
    case SHOW_POTENTIAL_VORTICITY: {
      const lane spin = vorticity(view);
      return where_present(view,
                           quantity == SHOW_VORTICITY
                               ? spin
                               : (metrics_of(basin, place.row).coriolis_per_s + spin) / layer_in(view, h));
    }
    default: {
      if (part >= WEATHER_PLANES) {
        return where(is_active(&basin->physics, load_depth(basin, place)), ZERO, FILL_VALUE);
      }
      const lane before = load(basin, weather_before, WEATHER_PLANES, part, place);
      const lane after = load(basin, weather_after, WEATHER_PLANES, part, place);
      const bool is_unramped = part == WIND_PLANE + X || part == WIND_PLANE + Y || part == RAIN_PLANE;
      return where(
          is_active(&basin->physics, load_depth(basin, place)),
          is_unramped ? blended_without_ramp(weights, before, after) : blended(weights, before, after),
          FILL_VALUE);
    }
  }
}
