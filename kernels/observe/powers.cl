// The terms of the energy budget, from the same physics as a step. All are over the upper layer's density.
//
// The zones of open sides count as outside: the terms cover the rest, with the flux through the zones' inner
// edge.
#include "kernels/base/beside.cl"
#include "kernels/forcing/frames.cl"
#include "kernels/forcing/friction_maps.cl"
#include "kernels/observe/energies.cl"
#include "kernels/observe/reduce.cl"

typedef struct {
  global const real *previous, *current;
  global const real *weather_before, *weather_after;
  global const real* friction;
  StepWeights weights;
} Instant;

// A row's powers are added up in its own precision, which is that of each term.
INLINE void add_power(lane* powers, int sum, real factor, lane values) {
  powers[sum - FIRST_POWER_SUM] = multiply_add(factor, values, powers[sum - FIRST_POWER_SUM]);
}

// `in_interior` for the neighbours of a lane's cells. A periodic side has no zone.
INLINE lane interior_beside(const Basin* basin, int2 at, int2 shift) {
  const lane own = in_interior(basin, at);
  if (shift.x != 0 && basin->layout.periodic_x) {
    return own;
  }
  return where(column_numbers(at.x) < (real)(basin->layout.nx + !basin->layout.periodic_x),
               in_interior(basin, at + shift), own);
}

// How many times as fast as its cells' mean the water flows through a face, or 0 if that is shut.
INLINE lane per_ratio_of(Opening opening) {
  return where(opening.narrows.ratio > ZERO, reciprocal(opening.narrows.ratio), ZERO);
}

INLINE real face_area_m2(const Row* row, int direction) {
  return 4 * row->quarter_width_m[direction] * (direction == X ? row->dx_m : row->dy_m);
}

INLINE lane weather_beside(const Basin* basin, const Instant* now, int plane, Spot at, int2 shift) {
  return blended(&now->weights, load_beside(basin, now->weather_before, WEATHER_PLANES, plane, at, shift),
                 load_beside(basin, now->weather_after, WEATHER_PLANES, plane, at, shift));
}

// The work of the weather, and that of the pressure in a zone.
INLINE void tally_work(lane* powers, const Basin* basin, const Instant* now, const Row* row, Spot at, int d,
                       Face face) {
  const Physics* const physics = &basin->physics;
  const Layers transport = layers_beside(basin, now->current, transport_plane(d), at, 0);
  const lane interior = in_interior(basin, cell_of_spot(at));
  Cell cells[2];
  lane load_m2_s2[2];  // of the air and the tide, less the sea's self-attraction
  UNROLLED(side, 2) {
    const int2 shift = side == BEFORE ? -unit(d) : 0;
    cells[side].water = water_beside(basin, now->previous, now->current, at, shift);
    const lane eta = layers_beside(basin, now->current, ETA_PLANE, at, shift).layer[UPPER];
    cells[side].stress = narrowed(wet_share(bed_beside(basin, at, shift), eta),
                                  weather_beside(basin, now, STRESS_PLANE + d, at, shift));
    load_m2_s2[side] = (REDUCED_GRAVITY ? ZERO : physics->per_density_m3_kg) *
                           weather_beside(basin, now, PRESSURE_PLANE, at, shift) +
                       (physics->surface_gravity_m_s2 - physics->gravity_m_s2) *
                           heights_beside(basin, now->current, at, shift).layer[UPPER];
  }
  const real width_m = 4 * row->quarter_width_m[d];
  add_power(powers, WIND_POWER_SUM, face_area_m2(row, d),
            interior * weighted_total(physics, face.motion.velocity,
                                      with_wind(physics, cells[BEFORE], cells[AFTER], (Layers){0})));
  add_power(powers, PRESSURE_POWER_SUM, width_m,
            interior * total(transport) * (load_m2_s2[BEFORE] - load_m2_s2[AFTER]));

  const Layers height = heights_beside(basin, now->current, at, -unit(d));
  Layers head = kinematic_pressures(physics, physics->gravity_m_s2 * height.layer[UPPER], height);
  const Place place = {at.x, at.y};
  EACH_LAYER(k) {  // water takes its speed along into a level side's edge cells
    const lane outward = lesser(face.motion.velocity.layer[k], (lane)ZERO);
    head.layer[k] += HALF * greater(beside_level_side(basin, place, d), ZERO) * outward * outward;
  }
  const lane inward = interior - interior_beside(basin, cell_of_spot(at), -unit(d));
  add_power(powers, BOUNDARY_POWER_SUM, width_m, inward * weighted_total(physics, transport, head));
}

INLINE void tally_drag(lane* powers, const Basin* basin, const Instant* now, const Row* row, Spot at, int d,
                       const MomentumTerms* terms) {
  const Physics* const physics = &basin->physics;
  const Place place = {at.x, at.y};
  const Motion motion = terms->face.motion;
  StepWeights instant = now->weights;  // over which implicit drag is plain drag
  instant.span_s *= (real)1e-6f;
  Layers drag = layers_beside(basin, now->current, transport_plane(d), at, 0);
  const Layers rate_per_s = bed_drag_rate(
      physics, row, &instant, d, friction_at(basin, now->friction, place, d), terms,
      mobility(row, terms->opening.narrows, terms->sides[BEFORE], terms->sides[AFTER]), drag, 0);
  const lane per_ratio = per_ratio_of(terms->opening);
  EACH_LAYER(k) {
    drag.layer[k] = where(narrowed(per_ratio, drag.layer[k]) != ZERO,
                          narrowed(per_ratio, drag.layer[k] * rate_per_s.layer[k]), ZERO);
  }
  add_power(powers, BED_POWER_SUM, face_area_m2(row, d),
            in_interior(basin, cell_of_spot(at)) * weighted_total(physics, motion.velocity, drag));
#if TWO_LAYERS
#if WET_DRY
  drag = with_shear_drag(physics, terms, (Layers){0});
#else
  drag = with_fixed_interface_drag(physics, terms->face, (Layers){0});
#endif
  add_power(powers, INTERFACE_POWER_SUM, -face_area_m2(row, d),
            in_interior(basin, cell_of_spot(at)) * weighted_total(physics, motion.velocity, drag));
#endif
}

// A flux of momentum between two faces. Its centred part only carries energy, which counts where it leaves a
// zone. All beyond that dissipates: viscosity, bores and upwinding. `fluxes` are as the faces before and
// after feel it, `interior` says which of them lie in no zone, and the carriers move the water between them.
INLINE void tally_flux(lane* powers, const Physics* physics, const Layers fluxes[2], const lane interior[2],
                       Motion before, Motion after, Motion carrier, Motion other_carrier) {
  Layers excess[2], carried;
  EACH_LAYER(k) {
    const lane half_flux = half_flux_of(carrier, other_carrier, k);
    carried.layer[k] = half_flux * before.velocity.layer[k];
    UNROLLED(side, 2) {
      excess[side].layer[k] =
          fluxes[side].layer[k] - half_flux * (before.velocity.layer[k] + after.velocity.layer[k]);
    }
  }
  add_power(powers, BOUNDARY_POWER_SUM, 1,
            (interior[AFTER] - interior[BEFORE]) * weighted_total(physics, carried, after.velocity));
  add_power(powers, VISCOUS_POWER_SUM, 1,
            interior[BEFORE] * weighted_total(physics, excess[BEFORE], before.velocity) -
                interior[AFTER] * weighted_total(physics, excess[AFTER], after.velocity));
}

// The time filter takes γ / ((1 - γ) Δt) of the energy in the change from one level to the next.
INLINE void tally_filter(lane* powers, const Basin* basin, const Instant* now, const Row* row, Spot at) {
  const Physics* const physics = &basin->physics;
  const Place place = {at.x, at.y};
  const Level previous = load_level(basin, now->previous, place);
  Level change = load_level(basin, now->current, place);
  EACH_LAYER(k) { change.eta.layer[k] -= previous.eta.layer[k]; }
  lane energy = potential_energy(physics, change.eta, change.eta);
  EACH_DIRECTION(d) {
    Layers sides[2];
    sides_beside(basin, now->current, at, 0, d, sides);
    EACH_LAYER(k) { change.transport[d].layer[k] -= previous.transport[d].layer[k]; }
    energy +=
        HALF * weighted_total(physics, change.transport[d],
                              velocity_between(physics, sides[BEFORE], sides[AFTER], change.transport[d]));
  }
  add_power(powers, VISCOUS_POWER_SUM,
            face_area_m2(row, X) * physics->filter / ((1 - physics->filter) * physics->step_s),
            in_interior(basin, cell_of_spot(at)) * energy);
}

// Of a lane's cells, their west and south faces and their south-west corners. It may lie on the eastern or
// northern wall.
INLINE void tally_powers(lane* powers, const Basin* basin, const Instant* now, Spot at) {
  const Physics* const physics = &basin->physics;
  const Row row = metrics_of(basin, at.y);
  Face own[2], beside[2];
  Surround faces;
  EACH_DIRECTION(d) {
    own[d] = face_beside(basin, now->previous, now->current, at, 0, d);
    beside[d] = face_beside(basin, now->previous, now->current, at, -unit(1 - d), d);
    faces.before[d] = own[d].motion;
    faces.after[d] = face_beside(basin, now->previous, now->current, at, unit(d), d).motion;
  }
  const int2 cell = cell_of_spot(at);
  lane turning = ZERO;  // rotation does no work, but for the faces of a cell that lies at the edge of a zone
  EACH_DIRECTION(d) {
    MomentumTerms terms;
    terms.face = own[d];
    terms.opening = opening_beside(basin, now->current, at, 0, d);
    sides_beside(basin, now->current, at, 0, d, terms.sides);
    const Centre centre = centre_of(physics, &row, d, terms.sides[AFTER], &faces);
    terms.from_before = terms.from_after = centre.to_before;
    // Drag needs only the crossflow of the centre behind. The limit on the shear is very sensitive to it.
    const Motion across =
        face_beside(basin, now->previous, now->current, at, unit(1 - d) - unit(d), 1 - d).motion;
    EACH_LAYER(k) {
      terms.from_before.twice_crossflow.layer[k] =
          beside[1 - d].motion.velocity.layer[k] + across.velocity.layer[k];
    }
    tally_work(powers, basin, now, &row, at, d, own[d]);
    tally_drag(powers, basin, now, &row, at, d, &terms);

    Layers fluxes[2], coriolis;
    EACH_LAYER(k) {
      fluxes[BEFORE].layer[k] = fluxes[AFTER].layer[k] =
          HALF * (centre.to_after.push.layer[k] - centre.to_before.push.layer[k]);
      coriolis.layer[k] = HALF * (centre.to_after.push.layer[k] + centre.to_before.push.layer[k]);
    }
    const lane along[2] = {in_interior(basin, cell), interior_beside(basin, cell, unit(d))};
    tally_flux(powers, physics, fluxes, along, faces.before[d], faces.after[d], faces.before[d],
               faces.after[d]);
    turning += (along[AFTER] - along[BEFORE]) * weighted_total(physics, coriolis, faces.after[d].velocity);

    const Corner corner =
        corner_of(physics, &row, d, beside[d], own[d], beside[1 - d].motion, own[1 - d].motion);
    fluxes[BEFORE] = corner.flux[FELT_BEFORE];
    fluxes[AFTER] = corner.flux[FELT_AFTER];
    const lane across_flow[2] = {interior_beside(basin, cell, -unit(1 - d)), in_interior(basin, cell)};
    tally_flux(powers, physics, fluxes, across_flow, beside[d].motion, own[d].motion, beside[1 - d].motion,
               own[1 - d].motion);
  }
  add_power(powers, BOUNDARY_POWER_SUM, 1, turning);
  for (int plane = RAIN_PLANE; plane < WEATHER_PLANES; ++plane) {  // water brings the energy of its height
    const lane rate_m_s = blended_without_ramp(
        &now->weights, load_beside(basin, now->weather_before, WEATHER_PLANES, plane, at, 0),
        load_beside(basin, now->weather_after, WEATHER_PLANES, plane, at, 0));
    add_power(powers, BOUNDARY_POWER_SUM, face_area_m2(&row, X) * physics->gravity_m_s2,
              in_interior(basin, cell) * rate_m_s * heights_beside(basin, now->current, at, 0).layer[UPPER]);
  }
  tally_filter(powers, basin, now, &row, at);
}
