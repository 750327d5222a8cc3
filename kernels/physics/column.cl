// One water column: how thick its layers are, and where their surfaces stand.
//
// Each eta is measured from its surface's rest level. With WET_DRY the depth is negative on land, and eta is
// measured from the bed wherever that stands above the rest level, so that a dry cell holds zeros.
#include "kernels/base/values.cl"

// Whether a cell can ever hold water.
#define is_active(physics, depth) ((depth) > (WET_DRY ? -(physics)->flood_ceiling_m : ZERO))

INLINE Layers rest_thickness(const Physics* physics, lane depth) {
  const lane column = WET_DRY ? greater(depth, (lane)ZERO) : depth;
  const lane below = depth - physics->upper_thickness_m;
  Layers rest = {{column}};
  if (TWO_LAYERS && WET_DRY) {
    rest.layer[LOWER] = greater(below, (lane)ZERO);
    rest.layer[UPPER] = lesser(column, (lane)physics->upper_thickness_m);
  } else if (TWO_LAYERS) {
    rest.layer[LOWER] = where(below >= 2 * physics->min_thickness_m, below, ZERO);
    rest.layer[UPPER] = column - rest.layer[LOWER];
  }
  return rest;
}

// How far the bed stands above the rest level of each layer's top.
INLINE Layers bed_lift(const Physics* physics, lane depth) {
  Layers lift;
  EACH_LAYER(k) {
    const lane below = k == UPPER ? depth : depth - physics->upper_thickness_m;
    lift.layer[k] = WET_DRY ? greater(below, (lane)ZERO) - below : (lane)ZERO;
  }
  return lift;
}

// The water of a cell that a sub-grid may leave partly dry.
typedef struct {
  lane rise_m;   // of its level over that of a flat cell
  lane per_wet;  // 1 over the share of the cell that it covers
} Pool;

INLINE Pool pool_of(Bed bed, lane eta) {
  Pool pool = {ZERO, ONE};
#if SUBGRID
  pool.rise_m = multiply_add(bed.slope[0], eta, bed.base_m[0]);
  lane slope = bed.slope[0];
  const lane second_m = multiply_add(bed.slope[1], eta, bed.base_m[1]);
  slope = where(second_m < pool.rise_m, bed.slope[1], slope);
  pool.rise_m = lesser(second_m, pool.rise_m);
  pool.per_wet = where(bed.base_m[2] < pool.rise_m, ONE, ONE + slope);
  pool.rise_m = lesser(bed.base_m[2], pool.rise_m);
#endif
  return pool;
}

INLINE lane wet_share(Bed bed, lane eta) {
  return SUBGRID ? reciprocal(pool_of(bed, eta).per_wet) : (lane)ONE;
}

// Of each layer's top, above its rest level.
INLINE Layers heights(const Physics* physics, Bed bed, Layers eta) {
  const lane rise_m = pool_of(bed, eta.layer[UPPER]).rise_m;
  if (WET_DRY) {
    EACH_LAYER(k) { eta.layer[k] += bed_lift(physics, bed.depth).layer[k]; }
  }
  if (SUBGRID) {
    eta.layer[UPPER] += rise_m;
  }
  return eta;
}

INLINE Layers thickness(Layers rest, Layers eta) {
  Layers h;
  EACH_LAYER(k) { h.layer[k] = rest.layer[k] + eta.layer[k]; }
  if (WET_DRY) {
    h.layer[UPPER] = greater(TWO_LAYERS ? h.layer[UPPER] - eta.layer[LOWER] : h.layer[UPPER], (lane)ZERO);
  } else if (TWO_LAYERS) {
    h.layer[UPPER] = rest.layer[UPPER] + (eta.layer[UPPER] - eta.layer[LOWER]);
  }
  return h;
}

// Pressure over density, in m²/s², given that of the upper layer.
INLINE Layers kinematic_pressures(const Physics* physics, lane upper, Layers height) {
  Layers pressure = {{upper}};
  if (TWO_LAYERS) {
    pressure.layer[LOWER] =
        multiply_add(physics->density_ratio, upper, physics->interface_gravity_m_s2 * height.layer[LOWER]);
  }
  return pressure;
}

// With fixed coasts: the interface, moved so that both layers have their minimum thickness. If they cannot,
// the upper one has it.
INLINE Layers clamped(const Physics* physics, Layers rest, Layers eta) {
  if (TWO_LAYERS) {
    const lane lowest = physics->min_thickness_m - rest.layer[LOWER];
    const lane highest = rest.layer[UPPER] + eta.layer[UPPER] - physics->min_thickness_m;
    eta.layer[LOWER] =
        where(rest.layer[LOWER] > ZERO, lesser(greater(eta.layer[LOWER], lowest), highest), ZERO);
  }
  return eta;
}

// With fixed coasts: how far the surface can fall before the upper layer is gone, even with the interface
// clamped.
INLINE lane water_to_spare(const Physics* physics, lane depth, Layers rest, lane surface) {
  return TWO_LAYERS ? depth + surface - where(rest.layer[LOWER] > ZERO, physics->min_thickness_m, ZERO)
                    : depth + surface;
}

// With WET_DRY: removes rounding errors, so that an absent layer stays exactly absent. The interface lies on
// the surface unless `upper_water` is positive, and never under the bed.
INLINE Layers settled(Layers rest, Layers eta, lane upper_water) {
  if (TWO_LAYERS) {
    const lane interface = where(upper_water > ZERO, eta.layer[LOWER], rest.layer[UPPER] + eta.layer[UPPER]);
    eta.layer[LOWER] = greater(interface, ZERO - rest.layer[LOWER]);
  }
  return eta;
}

// The inverse of `heights`, for values that a user gives. They may put a layer under the bed, where it is
// then absent.
INLINE Layers eta_from_heights(const Physics* physics, Bed bed, Layers height) {
  const Layers rest = rest_thickness(physics, bed.depth);
  if (!WET_DRY) {
    EACH_LAYER(k) { height.layer[k] = where(rest.layer[k] > ZERO, height.layer[k], ZERO); }
    return height;
  }
  EACH_LAYER(k) { height.layer[k] -= bed_lift(physics, bed.depth).layer[k]; }
#if SUBGRID
  const lane level_m = height.layer[UPPER];
  height.layer[UPPER] = level_m - bed.base_m[TERRACES - 1];
  UNROLLED(n, TERRACES - 1) {
    height.layer[UPPER] =
        greater((level_m - bed.base_m[n]) * reciprocal(ONE + bed.slope[n]), height.layer[UPPER]);
  }
#endif
  height.layer[UPPER] = greater(height.layer[UPPER], ZERO - total(rest));
  return settled(rest, height, thickness(rest, height).layer[UPPER]);
}
