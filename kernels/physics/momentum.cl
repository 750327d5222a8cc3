// Advection, viscosity and rotation, in one form for both directions: along the flow and across it.
// Fluxes of momentum are in m⁴/s².
#include "kernels/physics/forces.cl"

// What a cell's centre gives to one of its two faces of a direction.
typedef struct {
  Layers push;
  Layers twice_crossflow;  // twice the centre's velocity in the other direction, m/s
} Share;

typedef struct {
  Share to_before, to_after;
} Centre;

// The faces around a centre.
typedef struct {
  Motion before[2], after[2];
} Surround;

INLINE lane momentum_flux(lane quarter_fluxes, lane velocities, real viscosity, lane h, lane lagged_rise) {
  return HAS_VISCOSITY ? multiply_add(quarter_fluxes, velocities, -viscosity * h * lagged_rise)
                       : quarter_fluxes * velocities;
}

// Rotation acts on the centre's thickness and goes half to each face, so it does no work over any bottom.
INLINE Centre centre_of(const Row* row, int direction, Layers thickness, const Surround* faces) {
  const Motion before = faces->before[direction];
  const Motion after = faces->after[direction];
  Centre centre;
  EACH_LAYER(k) {
    lane twice_velocity[2];
    EACH_DIRECTION(d) {
      twice_velocity[d] = faces->before[d].velocity.layer[k] + faces->after[d].velocity.layer[k];
    }
    const lane h = thickness.layer[k];
    const lane flux = momentum_flux(before.quarter_flux.layer[k] + after.quarter_flux.layer[k],
                                    twice_velocity[direction], row->stretch_viscosity_m2_s[direction], h,
                                    after.lagged.layer[k] - before.lagged.layer[k]);
    const lane spin = h * multiply_add(twice_velocity[X], row->curvature_m, row->coriolis_m2_s);
    const lane turning = direction == X ? spin : -spin;
    const lane crossflow = twice_velocity[1 - direction];
    centre.to_before.push.layer[k] = multiply_add(turning, crossflow, -flux);
    centre.to_after.push.layer[k] = multiply_add(turning, crossflow, flux);
    centre.to_before.twice_crossflow.layer[k] = centre.to_after.twice_crossflow.layer[k] = crossflow;
  }
  return centre;
}

// The flux of one direction's momentum through the corner between two of its faces, side by side.
// `crossing` are the two faces of the other direction that meet there.
INLINE Layers corner_flux(const Row* row, int direction, Face before, Face after, Motion crossing_before,
                          Motion crossing_after) {
  Layers flux;
  EACH_LAYER(k) {
    lane h = lesser(before.thickness.layer[k], after.thickness.layer[k]);
    if (HAS_NO_SLIP) {  // the coast is half a spacing away
      h = where(h > ZERO, h, 2 * (before.thickness.layer[k] + after.thickness.layer[k]));
    }
    flux.layer[k] =
        momentum_flux(crossing_before.quarter_flux.layer[k] + crossing_after.quarter_flux.layer[k],
                      before.motion.velocity.layer[k] + after.motion.velocity.layer[k],
                      row->shear_viscosity_m2_s[direction], h,
                      after.motion.lagged.layer[k] - before.motion.lagged.layer[k]);
  }
  return flux;
}

// All that acts on one face.
typedef struct {
  Face face;
  Layers local_force;
  Share from_before, from_after;
  Layers corner_before, corner_after;
} MomentumTerms;

INLINE lane transport_tendency(const Row* row, int direction, const MomentumTerms* terms, int k) {
  const lane from_centres = terms->from_before.push.layer[k] + terms->from_after.push.layer[k];
  const lane from_corners = terms->corner_before.layer[k] - terms->corner_after.layer[k];
  return multiply_add(from_centres + from_corners, row->per_area_m2[direction], terms->local_force.layer[k]);
}
