// One water column: how thick its layers are, and how thin they may get.
#include "kernels/base/values.cl"

INLINE Layers rest_thickness(const Physics* physics, lane depth) {
  const lane below = depth - physics->upper_thickness_m;
  Layers rest;
  rest.layer[LOWER] = where(below >= 2 * physics->min_thickness_m, below, ZERO);
  rest.layer[UPPER] = depth - rest.layer[LOWER];
  return rest;
}

INLINE Layers thickness(Layers rest, Layers eta) {
  Layers h;
  h.layer[UPPER] = rest.layer[UPPER] + (eta.layer[UPPER] - eta.layer[LOWER]);
  h.layer[LOWER] = rest.layer[LOWER] + eta.layer[LOWER];
  return h;
}

// Pressure over density, in m²/s², given that of the upper layer.
INLINE Layers kinematic_pressures(const Physics* physics, lane top, Layers eta) {
  const Layers kinematic_pressure = {
      {top, multiply_add(physics->density_ratio, top, physics->interface_gravity_m_s2 * eta.layer[LOWER])}};
  return kinematic_pressure;
}

// The interface, kept where both layers have their minimum thickness. If they cannot, the upper one has it.
INLINE lane clamped_interface(const Physics* physics, Layers rest, Layers eta) {
  const lane lowest = physics->min_thickness_m - rest.layer[LOWER];
  const lane highest = rest.layer[UPPER] + eta.layer[UPPER] - physics->min_thickness_m;
  return where(rest.layer[LOWER] > ZERO, lesser(greater(eta.layer[LOWER], lowest), highest), ZERO);
}

// How far the surface can fall before a layer has no thickness left, even with the interface held.
INLINE lane water_to_spare(const Physics* physics, lane depth, Layers rest, lane surface) {
  return depth + surface - where(rest.layer[LOWER] > ZERO, physics->min_thickness_m, ZERO);
}
