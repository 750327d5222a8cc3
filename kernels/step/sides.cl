// Open and level sides: the new level relaxes towards the sea outside, within a zone along each.
#include "kernels/physics/leapfrog.cl"
#include "kernels/step/step.cl"

INLINE bool may_relax(const Step* step, Place place) {
  return HAS_OPEN_SIDES && near_open_side(&step->basin, place);
}

INLINE Layers outside_values(const Step* step, int plane, Place place) {
  Layers outside = {{(lane)ZERO}};
  if (HAS_OUTSIDE) {
    const Layers before = load_layers(&step->basin, step->around.outside_before, plane, place);
    const Layers after = load_layers(&step->basin, step->around.outside_after, plane, place);
    const real* const weight = step->outside.frame;
    EACH_LAYER(k) { outside.layer[k] = multiply_add(weight[0], before.layer[k], weight[1] * after.layer[k]); }
  }
  return outside;
}

INLINE Layers outside_eta(const Step* step, Place place, lane depth) {
  const Basin* const basin = &step->basin;
  Layers outside = outside_values(step, ETA_PLANE, place);
  outside.layer[UPPER] += step->outside.rise_m;
  if (HAS_AIR_PRESSURE) {
    const lane before_pa =
        load(basin, step->around.weather_before, WEATHER_PLANES, AIR_PRESSURE_PLANE, place);
    const lane after_pa = load(basin, step->around.weather_after, WEATHER_PLANES, AIR_PRESSURE_PLANE, place);
    const lane air_pa =
        multiply_add(step->outside.weather[0], before_pa, step->outside.weather[1] * after_pa);
    outside.layer[UPPER] = multiply_add(-basin->physics.barometer_m_pa, air_pa, outside.layer[UPPER]);
  }
  Bed bed = load_bed(basin, place);
  bed.depth = depth;  // which spares a flat bed the load
  return eta_from_heights(&basin->physics, bed, outside);
}

// `opening` is 0 beside dry ground, so that no side pushes water onto it.
INLINE Layers outside_transport(const Step* step, Place place, int direction, Layers opening) {
  Layers outside = outside_values(step, transport_plane(direction), place);
  EACH_LAYER(k) { outside.layer[k] *= opening.layer[k]; }
  return outside;
}

INLINE lane rate_at(const Step* step, int plane, Place place) {
  return load(&step->basin, step->around.sponge, (1 + HAS_INTERNAL_ZONE) * RATE_PLANES, plane, place);
}

INLINE Layers relaxed_eta(const Step* step, Place place, lane depth, Layers eta) {
  const Layers outside = outside_eta(step, place, depth);
  const lane rate_per_s = rate_at(step, CENTRE_RATE_PLANE, place);
  Layers result = relaxed(&step->weights, eta, outside, rate_per_s);
  if (WET_DRY && TWO_LAYERS) {
    const Layers rest = rest_thickness(&step->basin.physics, depth);
    const lane upper_water = thickness(rest, eta).layer[UPPER] + thickness(rest, outside).layer[UPPER];
    result = settled(rest, result, where(rate_per_s > ZERO, upper_water, ONE));
  }
  return result;
}

// Water comes and goes in the edge cells of a level side, whose outer face is closed. So their centres carry
// only a quarter of the momentum that passes the inner face. An outflow must take all of it along. An inflow
// brings half, which is Bernoulli's law: with more it would bring energy for nothing, and a jet would run
// away. The outflow's velocity is lagged, as in any damping.
INLINE Layers with_edge_momentum(const Step* step, const Row* row, Place place, int direction, Face face,
                                 Layers current, Layers force) {
  const lane side = beside_level_side(&step->basin, place, direction);
  EACH_LAYER(k) {
    const lane quarter = (real)0.25f * face.motion.velocity.layer[k];
    const lane missing =
        where(side * current.layer[k] > ZERO, quarter, face.motion.lagged.layer[k] - quarter) *
        current.layer[k] * row->per_spacing_m[direction];
    force.layer[k] = where(side != ZERO, multiply_add(side, missing, force.layer[k]), force.layer[k]);
  }
  return force;
}

// Relaxes the interface alone, towards the outside's and its `share` of the surface's departure from there.
INLINE Layers relaxed_interface(const Step* step, Place place, lane depth, lane share, lane rate_per_s,
                                Layers eta) {
  const Layers rest = rest_thickness(&step->basin.physics, depth);
  Layers target = outside_eta(step, place, depth);
  target.layer[LOWER] = multiply_add(share, eta.layer[UPPER] - target.layer[UPPER], target.layer[LOWER]);
  Layers result = eta;
  result.layer[LOWER] = relaxed(&step->weights, eta, target, rate_per_s).layer[LOWER];
  if (WET_DRY) {
    result = settled(rest, result, thickness(rest, result).layer[UPPER]);
  }
  eta.layer[LOWER] = where(rate_per_s > ZERO, result.layer[LOWER], eta.layer[LOWER]);
  return eta;
}

// Relaxes the transports, but leaves the layers that have a thickness in `kept_m` their total.
INLINE Layers relaxed_shear(const Step* step, Place place, int direction, Layers opening, Layers kept_m,
                            lane rate_per_s, Layers transport) {
  Layers target = outside_transport(step, place, direction, opening);
  const lane excess = fast_change(kept_m, target, transport);
  EACH_LAYER(k) { target.layer[k] = multiply_add(shares_of(kept_m).layer[k], excess, target.layer[k]); }
  return relaxed(&step->weights, transport, target, rate_per_s);
}

// `current` is the level that the step starts from. In a split step the surface has relaxed within the
// substeps, by `wave_m` from that level, and the interface takes its share of the change.
INLINE Layers eta_in_zone(const Step* step, Place place, lane depth, Layers current, lane wave_m,
                          Layers eta) {
  const Layers rest = rest_thickness(&step->basin.physics, depth);
  const lane share = shares_of(thickness(rest, current)).layer[LOWER];
  const Layers unrelaxed = eta;
  if (SPLIT) {
    const lane rate_per_s = rate_at(step, CENTRE_RATE_PLANE, place);
    const lane surface =
        WET_DRY ? greater(current.layer[UPPER] + wave_m, ZERO - total(rest)) : current.layer[UPPER] + wave_m;
    if (TWO_LAYERS) {
      eta.layer[LOWER] =
          where(rate_per_s > ZERO, multiply_add(share, surface - eta.layer[UPPER], eta.layer[LOWER]),
                eta.layer[LOWER]);
    }
    eta.layer[UPPER] = where(rate_per_s > ZERO, surface, eta.layer[UPPER]);
    if (TWO_LAYERS) {
      eta = relaxed_interface(step, place, depth, share, rate_per_s, eta);
    }
  } else {
    eta = relaxed_eta(step, place, depth, eta);
  }
  if (HAS_INTERNAL_ZONE) {
    eta = relaxed_interface(step, place, depth, share, rate_at(step, RATE_PLANES + CENTRE_RATE_PLANE, place),
                            eta);
  }
  // Land at the edge lets run-off out, but takes nothing in: the sea outside would pass round every levee.
  UNROLLED(k, HAS_SOURCES ? LAYERS : 0) {
    eta.layer[k] = where(depth > ZERO, eta.layer[k], lesser(eta.layer[k], unrelaxed.layer[k]));
  }
  return eta;
}

// In a split step the fast layers' total has relaxed within the substeps.
INLINE Layers transport_in_zone(const Step* step, const Row* row, Place place, int direction,
                                const MomentumTerms* terms, Layers transport) {
  const Layers* const sides = terms->sides;
  const Narrows narrows = terms->opening.narrows;
  const Layers opening =
      WET_DRY ? opening_over_cliff(narrows, sides[BEFORE], sides[AFTER]) : terms->face.thickness;
  const lane rate_per_s = rate_at(step, FACE_RATE_PLANE + direction, place);
  transport =
      SPLIT ? relaxed_shear(step, place, direction, opening,
                            fast_thickness(row, narrows, sides[BEFORE], sides[AFTER]), rate_per_s, transport)
            : relaxed(&step->weights, transport, outside_transport(step, place, direction, opening),
                      rate_per_s);
  if (HAS_INTERNAL_ZONE) {
    Layers kept_m;  // not a film that relaxing has left, which only rounding tells from none
    EACH_LAYER(k) {
      kept_m.layer[k] = where(opening.layer[k] > (WET_DRY ? step->basin.physics.dry_thickness_m : ZERO),
                              opening.layer[k], ZERO);
    }
    transport = relaxed_shear(step, place, direction, opening, kept_m,
                              rate_at(step, RATE_PLANES + FACE_RATE_PLANE + direction, place), transport);
  }
  return transport;
}
