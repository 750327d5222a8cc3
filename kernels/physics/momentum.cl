// Advection, viscosity and rotation, in one form for both directions: along the flow and across it.
// Fluxes of momentum are in m⁴/s².
#include "kernels/physics/bound.cl"
#include "kernels/physics/forces.cl"

// What a cell's centre gives to one of its two faces of a direction.
typedef struct {
  Layers push;             // the momentum flux through the centre, and half of its Coriolis force
  Layers twice_crossflow;  // twice the centre's velocity in the other direction, m/s
#if WET_DRY
  Layers allowance;  // of the bound
#endif
} Share;

typedef struct {
  Share to_before, to_after;
} Centre;

// The faces around a centre, by direction.
typedef struct {
  Motion before[2], after[2];
} Surround;

INLINE Layers outflow_of(const Surround* faces) {
  const Layers before[2] = {faces->before[X].quarter_flux, faces->before[Y].quarter_flux};
  const Layers after[2] = {faces->after[X].quarter_flux, faces->after[Y].quarter_flux};
  return quarter_outflow(before, after);
}

// The flux through a corner, as the faces before and after it feel it. They differ only beside a moving
// no-slip shore, whose drag on the water must not be handed on to the face that is drying.
enum { CORNER_SIDES = WET_DRY && HAS_NO_SLIP ? 2 : 1, FELT_BEFORE = 0, FELT_AFTER = CORNER_SIDES - 1 };
typedef struct {
  Layers flux[CORNER_SIDES];
} Corner;

// Half of the flux that carries momentum between two faces.
INLINE lane half_flux_of(Motion before, Motion after, int k) {
#if SUBGRID  // a channel's flow follows the channel, whichever way the cells lie
  return before.evenness * before.quarter_flux.layer[k] + after.evenness * after.quarter_flux.layer[k];
#else
  return before.quarter_flux.layer[k] + after.quarter_flux.layer[k];
#endif
}

// Between two parallel faces. It is centred, and with WET_DRY turns to the lagged upwind value in rough flow.
INLINE lane twice_advected_velocity(lane flux, Motion before, Motion after, int k) {
  const lane centred = before.velocity.layer[k] + after.velocity.layer[k];
#if WET_DRY
  const lane upwind = where(flux > ZERO, before.lagged.layer[k], after.lagged.layer[k]);
  return multiply_add(greater(before.roughness.layer[k], after.roughness.layer[k]),
                      multiply_add((real)2, upwind, -centred), centred);
#else
  return centred;
#endif
}

INLINE lane lagged_rise(Motion before, Motion after, int k) {
  return after.lagged.layer[k] - before.lagged.layer[k];
}

// Smagorinsky (1963), in m²/s. Centres see the tension and corners the shear, which keeps the stencil as it
// is.
INLINE lane eddy_viscosity(const Physics* physics, const Row* row, lane deformation_per_s) {
  const real area_m2 = row->dx_m * row->dy_m;
  // The row beyond the northern wall is all zeros, and must not give 0 / 0.
  const real aspect = fmax(fmax(row->dx_m * row->per_spacing_m[Y], row->dy_m * row->per_spacing_m[X]), ONE);
  return lesser(physics->smagorinsky_squared * area_m2 * fabs(deformation_per_s),
                (lane)(row->added_viscosity_limit_m2_s / (2 * aspect)));
}

// Viscosity along the flow, times the cell's width over its length.
INLINE lane stretch_viscosity(const Physics* physics, const Row* row, int direction, const Surround* faces,
                              int k) {
  const real width_m = direction == X ? row->dy_m : row->dx_m;
  lane rise[2];
  EACH_DIRECTION(d) { rise[d] = lagged_rise(faces->before[d], faces->after[d], k); }
  lane viscosity = (lane)row->stretch_viscosity_m2_s[direction];
  if (HAS_SMAGORINSKY) {
    const lane tension = rise[X] * row->per_spacing_m[X] - rise[Y] * row->per_spacing_m[Y];
    viscosity += eddy_viscosity(physics, row, tension) * (width_m * row->per_spacing_m[direction]);
  }
#if WET_DRY  // bores get more where rough flow converges (von Neumann and Richtmyer 1950)
  const lane roughness =
      greater(faces->before[direction].roughness.layer[k], faces->after[direction].roughness.layer[k]);
  const real limit = row->added_viscosity_limit_m2_s;
  viscosity =
      multiply_add(saturated(roughness * rise[direction] * row->bore_scale_s_m[direction]), limit, viscosity);
#endif
  return viscosity;
}

// Rotation acts on the centre's thickness and goes half to each face, so it does no work over any bottom.
INLINE Centre centre_of(const Physics* physics, const Row* row, int direction, Layers thickness,
                        const Surround* faces) {
  const Motion before = faces->before[direction];
  const Motion after = faces->after[direction];
  Centre centre;
  EACH_LAYER(k) {
    lane twice_velocity[2];
    EACH_DIRECTION(d) {
      twice_velocity[d] = faces->before[d].velocity.layer[k] + faces->after[d].velocity.layer[k];
    }
    const lane h = thickness.layer[k];
    const lane half_flux = half_flux_of(before, after, k);
    const lane advected = twice_advected_velocity(half_flux, before, after, k);
    const lane flux = HAS_VISCOSITY || WET_DRY
                          ? multiply_add(half_flux, advected,
                                         -stretch_viscosity(physics, row, direction, faces, k) * h *
                                             lagged_rise(before, after, k))
                          : half_flux * advected;
    const lane spin = h * multiply_add(twice_velocity[X], row->curvature_m, row->coriolis_m2_s);
    const lane turning = direction == X ? spin : -spin;
    const lane crossflow = twice_velocity[1 - direction];
    centre.to_before.push.layer[k] = multiply_add(turning, crossflow, -flux);
    centre.to_after.push.layer[k] = multiply_add(turning, crossflow, flux);
    centre.to_before.twice_crossflow.layer[k] = centre.to_after.twice_crossflow.layer[k] = crossflow;
  }
#if WET_DRY
  const Layers outflow = outflow_of(faces);
  centre.to_before.allowance = allowance(physics, row, thickness, outflow, AFTER, before.quarter_flux);
  centre.to_after.allowance = allowance(physics, row, thickness, outflow, BEFORE, after.quarter_flux);
#endif
  return centre;
}

// Viscosity across the flow, times the width over the spacing at the corner.
INLINE lane shear_viscosity(const Physics* physics, const Row* row, int direction, lane rise,
                            lane crossing_rise) {
  if (!HAS_SMAGORINSKY) {
    return (lane)row->shear_viscosity_m2_s[direction];
  }
  const real per_length_m[2] = {row->per_spacing_m[Y],
                                row->dy_m * row->per_area_m2[Y]};  // between U and V faces
  const lane shear = rise * per_length_m[direction] + crossing_rise * per_length_m[1 - direction];
  const real aspect = 4 * row->quarter_width_m[1 - direction] * per_length_m[direction];
  return row->shear_viscosity_m2_s[direction] + eddy_viscosity(physics, row, shear) * aspect;
}

// The flux of one direction's momentum through the corner between two of its faces, side by side.
// `crossing` are the two faces of the other direction that meet there.
INLINE Corner corner_of(const Physics* physics, const Row* row, int direction, Face before, Face after,
                        Motion crossing_before, Motion crossing_after) {
  Corner corner;
  EACH_LAYER(k) {
    const lane half_flux = half_flux_of(crossing_before, crossing_after, k);
    const lane advected = twice_advected_velocity(half_flux, before.motion, after.motion, k);
    const lane rise = lagged_rise(before.motion, after.motion, k);
    const lane viscosity =
        shear_viscosity(physics, row, direction, rise, lagged_rise(crossing_before, crossing_after, k));
    lane h = lesser(before.thickness.layer[k], after.thickness.layer[k]);
    if (HAS_NO_SLIP && !WET_DRY) {  // the coast is half a spacing away
      h = where(h > ZERO, h, 2 * (before.thickness.layer[k] + after.thickness.layer[k]));
    }
    const lane flux =
        HAS_VISCOSITY ? multiply_add(half_flux, advected, -viscosity * h * rise) : half_flux * advected;
    UNROLLED(side, CORNER_SIDES) {
      corner.flux[side].layer[k] = flux;
      if (CORNER_SIDES == 2) {  // an outcrop is no coast to the upper layer
        const Face own = side == BEFORE ? before : after;
        const Layers other = side == BEFORE ? after.thickness : before.thickness;
        const lane drag = (side == BEFORE ? 2 : -2) * viscosity * own.thickness.layer[k];
        corner.flux[side].layer[k] = where((k == UPPER ? total(other) : other.layer[k]) > ZERO, flux,
                                           multiply_add(drag, own.motion.lagged.layer[k], flux));
      }
    }
  }
  return corner;
}

// All that acts on one face.
typedef struct {
  Face face;
  Opening opening;  // with SUBGRID
  Layers sides[2];  // the thickness of its two cells
  Layers local_force;
  Share from_before, from_after;
  Layers corner_before, corner_after;
} MomentumTerms;

INLINE lane transport_tendency(const Row* row, int direction, const MomentumTerms* terms, int k) {
  const lane from_centres = terms->from_before.push.layer[k] + terms->from_after.push.layer[k];
  const lane from_corners = terms->corner_before.layer[k] - terms->corner_after.layer[k];
  return multiply_add(from_centres + from_corners, row->per_area_m2[direction], terms->local_force.layer[k]);
}

// The velocity along the face, from the two centres beside it.
INLINE Layers crossflow_at(const MomentumTerms* terms) {
  Layers crossflow;
  EACH_LAYER(k) {
    crossflow.layer[k] = (real)0.25f * (terms->from_before.twice_crossflow.layer[k] +
                                        terms->from_after.twice_crossflow.layer[k]);
  }
  return crossflow;
}
