// Pressure, wind and the drag between the layers.
#include "kernels/physics/face.cl"

// What a cell shows to the faces of one direction.
typedef struct {
  Layers thickness;           // m; 0 where the layer is absent
  Layers kinematic_pressure;  // pressure over density, m²/s²
  lane stress;                // of the wind along that direction, N/m²
} Cell;

INLINE Cell cell_of(const Physics* physics, Layers rest, Layers eta, Air air, int direction) {
  Cell cell;
  cell.thickness = thickness(rest, eta);
  lane top = physics->gravity_m_s2 * eta.layer[UPPER];
  if (HAS_AIR_PRESSURE) {
    top = multiply_add(air.pressure, physics->per_density_m3_kg, top);
  }
  cell.kinematic_pressure = kinematic_pressures(physics, top, eta);
  cell.stress = air.stress[direction];
  return cell;
}

// The tendencies that a face knows from its own two cells, in m²/s².
INLINE Layers local_force(const Physics* physics, const Row* row, int direction, Cell before, Cell after,
                          Face face) {
  Layers force;
  EACH_LAYER(k) {
    const lane slope = (before.kinematic_pressure.layer[k] - after.kinematic_pressure.layer[k]) *
                       row->per_spacing_m[direction];
    force.layer[k] = face.thickness.layer[k] * slope;
  }
  if (HAS_WIND) {
    force.layer[UPPER] =
        multiply_add(before.stress + after.stress, HALF * physics->per_density_m3_kg, force.layer[UPPER]);
  }
  if (HAS_INTERFACE_DRAG) {
    const Layers lagged = face.motion.lagged;
    const lane slip =
        where(face.thickness.layer[LOWER] > ZERO, lagged.layer[UPPER] - lagged.layer[LOWER], ZERO);
    force.layer[UPPER] = multiply_add(-physics->interface_drag_m_s, slip, force.layer[UPPER]);
    force.layer[LOWER] =
        multiply_add(physics->density_ratio * physics->interface_drag_m_s, slip, force.layer[LOWER]);
  }
  return force;
}
