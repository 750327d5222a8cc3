// Pressure, wind and the drag between the layers.
#include "kernels/physics/dilution.cl"
#include "kernels/physics/fast_layers.cl"

// What a cell shows to the faces of one direction.
typedef struct {
  Water water;
  Layers kinematic_pressure;  // pressure over density, m²/s²
  lane stress;                // of the wind along that direction, N/m²
#if HAS_DILUTION
  Dilute dilute;
#endif
} Cell;

INLINE Cell cell_of(const Physics* physics, Bed bed, Layers previous_eta, Layers eta, Air air,
                    int direction) {
  Cell cell;
  cell.water = water_of(physics, bed, previous_eta, eta);
  const Layers height = heights(physics, bed, eta);
  lane upper = physics->surface_gravity_m_s2 * height.layer[UPPER];
  if (HAS_AIR_PRESSURE) {
    upper = multiply_add(air.pressure, physics->per_density_m3_kg, upper);
  }
  cell.kinematic_pressure = kinematic_pressures(physics, upper, height);
  cell.stress = narrowed(wet_share(bed, eta.layer[UPPER]), air.stress[direction]);
#if HAS_DILUTION
  cell.dilute = (Dilute){bed.dilution_m_s2, height.layer[LOWER]};
#endif
  return cell;
}

INLINE Layers with_wind(const Physics* physics, Cell before, Cell after, Layers force) {
  const lane twice_stress = before.stress + after.stress;
  lane scale = (lane)(HALF * physics->per_density_m3_kg);
  if (WET_DRY) {  // it fades in the shallower cell, or it would blow sheets of water up hills
    scale *= saturated(lesser(total(before.water.thickness), total(after.water.thickness)) *
                       physics->per_calm_depth_m);
  }
  if (WET_DRY && TWO_LAYERS) {  // it reaches to the stress depth, whichever layer lies there
    const Layers h = face_thickness(before.water.thickness, after.water.thickness);
    const lane reach = lesser(divisor(physics, total(h)), (lane)physics->stress_depth_m);
    const lane upper_scale = scale * saturated(h.layer[UPPER] * reciprocal(reach));
    force.layer[LOWER] =
        multiply_add(twice_stress * physics->density_ratio, scale - upper_scale, force.layer[LOWER]);
    scale = upper_scale;
  }
  force.layer[UPPER] = multiply_add(twice_stress, scale, force.layer[UPPER]);
  return force;
}

// `drag` is in m/s.
INLINE Layers with_interface_drag(const Physics* physics, lane drag, lane slip, Layers force) {
  force.layer[UPPER] = multiply_add(-drag, slip, force.layer[UPPER]);
  force.layer[LOWER] = multiply_add(physics->density_ratio * drag, slip, force.layer[LOWER]);
  return force;
}

// With fixed coasts.
INLINE Layers with_fixed_interface_drag(const Physics* physics, Face face, Layers force) {
  const Layers lagged = face.motion.lagged;
  const lane slip =
      where(face.thickness.layer[LOWER] > ZERO, lagged.layer[UPPER] - lagged.layer[LOWER], ZERO);
  return with_interface_drag(physics, (lane)physics->interface_drag_m_s, slip, force);
}

// The tendencies that a face knows from its own two cells, in m²/s².
INLINE Layers local_force(const Physics* physics, const Row* row, int direction, Cell before, Cell after,
                          Face face) {
  const Layers h = face_thickness(before.water.thickness, after.water.thickness);
  Layers force;
  EACH_LAYER(k) {
    const lane slope = (before.kinematic_pressure.layer[k] - after.kinematic_pressure.layer[k]) *
                       row->per_spacing_m[direction];
    force.layer[k] = h.layer[k] * slope;
  }
#if HAS_DILUTION
  const Dilute cells[2] = {before.dilute, after.dilute};
  force.layer[LOWER] =
      multiply_add(dilution_push(cells, before.water.thickness.layer[LOWER],
                                 after.water.thickness.layer[LOWER], face.thickness.layer[LOWER]),
                   row->per_spacing_m[direction], force.layer[LOWER]);
#endif
  if (HAS_WIND) {
    force = with_wind(physics, before, after, force);
  }
  if (HAS_INTERFACE_DRAG && TWO_LAYERS && !WET_DRY) {
    force = with_fixed_interface_drag(physics, face, force);
  }
  return force;
}
