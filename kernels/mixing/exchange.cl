// Moves the water that passes between the layers, in both levels alike.
//
// Under a storm most of the sea exchanges nothing. So three kernels change the levels in place, and each
// leaves such lanes at once. None writes what it reads of a neighbour.
#include "kernels/mixing/mixing.cl"
#include "kernels/observe/energies.cl"
#include "kernels/physics/bound.cl"
#include "kernels/physics/dilution.cl"

INLINE Layers after_rise(Layers h, lane up_m) {
  h.layer[UPPER] += up_m;
  if (TWO_LAYERS) {
    h.layer[LOWER] -= up_m;
  }
  return h;
}

// The water takes its velocity along. `up_m` is of the face's two cells, and `h` the sum of their
// thicknesses.
INLINE Layers exchanged_transport(Layers transport, Layers h, const lane up_m[2]) {
  lane lost[2] = {ZERO, ZERO};
  EACH_LAYER(k) {
    const real sign = k == UPPER ? -ONE : ONE;
    const lane given_m = greater(sign * up_m[BEFORE], (lane)ZERO) + greater(sign * up_m[AFTER], (lane)ZERO);
    lost[k] = transport.layer[k] * (given_m * reciprocal(greater(h.layer[k], (lane)TINY)));
  }
  EACH_LAYER(k) { transport.layer[k] += lost[1 - k] - lost[k]; }
  return transport;
}

INLINE Layers own_layers(const Basin* basin, global const real* level, int plane, Place place) {
  Layers values;
  EACH_LAYER(k) { values.layer[k] = load_own(basin, level, LEVEL_PLANES, plane + k, place); }
  return values;
}

INLINE Layers exchanged_eta(Layers rest, Layers eta, lane up_m) {
  Layers moved = eta;
  moved.layer[LOWER] += TWO_LAYERS ? -up_m : up_m;
  moved = settled(rest, moved, thickness(rest, eta).layer[UPPER] + up_m);
  eta.layer[LOWER] = where(up_m != ZERO, moved.layer[LOWER], eta.layer[LOWER]);
  return eta;
}

// Stores the level's new transports, and sets `states` to the level before and after the exchange.
INLINE void exchange_in_level(const Basin* basin, global real* level, Spot at, const lane up_m[2][2],
                              Level states[2]) {
  const Place place = {at.x, at.y};
  const Layers rest = rest_thickness(&basin->physics, load_depth(basin, place));
  states[BEFORE].eta = load_layers(basin, level, ETA_PLANE, place);
  states[AFTER].eta = exchanged_eta(rest, states[BEFORE].eta, up_m[X][AFTER]);
  const Layers own = thickness(rest, states[BEFORE].eta);
  EACH_DIRECTION(d) {
    Layers both = thickness_beside(basin, level, at, -unit(d));
    EACH_LAYER(k) { both.layer[k] += own.layer[k]; }
    states[BEFORE].transport[d] = own_layers(basin, level, transport_plane(d), place);
    states[AFTER].transport[d] = exchanged_transport(states[BEFORE].transport[d], both, up_m[d]);
    store_layers(basin, level, transport_plane(d), place, states[AFTER].transport[d]);
  }
}

// What the exchange takes from the energy of the newest level, less what the force of dilution has given it.
INLINE lane mixing_loss(const Basin* basin, global const real* source, global const real* dilution, Spot at,
                        const lane up_m[2][2], Level before, Level after, real span_s) {
  const Physics* const physics = &basin->physics;
  const Place place = {at.x, at.y};
  const Bed bed = load_bed(basin, place);
  const Layers heights_before = heights(physics, bed, before.eta),
               heights_after = heights(physics, bed, after.eta);
  lane loss = potential_energy(physics, heights_before, heights_before) -
              potential_energy(physics, heights_after, heights_after);
  EACH_DIRECTION(d) {
    Layers sides[2];
    sides_beside(basin, source, at, 0, d, sides);
    const Layers velocity = velocity_between(physics, sides[BEFORE], sides[AFTER], before.transport[d]);
    const Layers mixed = velocity_between(physics, after_rise(sides[BEFORE], up_m[d][BEFORE]),
                                          after_rise(sides[AFTER], up_m[d][AFTER]), after.transport[d]);
    loss += HALF * (weighted_total(physics, before.transport[d], velocity) -
                    weighted_total(physics, after.transport[d], mixed));
    if (dilution) {
      Dilute cells[2];
      UNROLLED(side, 2) {
        const int2 shift = (side - 1) * unit(d);
        cells[side].lost_m_s2 = load_beside(basin, dilution, 1, 0, at, shift);
        cells[side].interface_m = heights_beside(basin, source, at, shift).layer[LOWER];
      }
      const lane wetted_m =
          shared_thickness(sides[BEFORE], sides[AFTER], physics->dry_thickness_m).layer[LOWER];
      loss -= span_s * metrics_of(basin, at.y).per_spacing_m[d] / physics->density_ratio *
              velocity.layer[LOWER] *
              dilution_push(cells, sides[BEFORE].layer[LOWER], sides[AFTER].layer[LOWER], wetted_m);
    }
  }
  return in_interior(basin, cell_of_spot(at)) * loss;
}

// `dilution` and `owed_upward` may be null.
kernel void exchange_transports(MIXING_PARAMETERS, global const real* upward, global const real* dilution,
                                const real span_s, global real* previous, global real* current,
                                global real* owed_upward, global wide* entrained) {
  BEGIN_MIXING
  lane up_m[2][2];
  EACH_DIRECTION(d) {
    UNROLLED(side, 2) { up_m[d][side] = load_beside(basin, upward, 1, 0, at, (side - 1) * unit(d)); }
  }
  if (!dilution &&
      !any_lane((up_m[X][BEFORE] != ZERO) | (up_m[Y][BEFORE] != ZERO) | (up_m[X][AFTER] != ZERO))) {
    return;
  }
  Level states[2];
  exchange_in_level(basin, previous, at, up_m, states);
  exchange_in_level(basin, current, at, up_m, states);
  if (owed_upward) {
    store(basin, owed_upward, 1, 0, place, load_own(basin, owed_upward, 1, 0, place) + up_m[X][AFTER]);
  }
  *(global wide_lane*)(entrained + offset_of(basin, ENTRAINED_PLANES, ENTRAINED_PLANE, place)) +=
      widened(up_m[X][AFTER]);
  *(global wide_lane*)(entrained + offset_of(basin, ENTRAINED_PLANES, MIXING_LOSS_PLANE, place)) +=
      widened(mixing_loss(basin, current, dilution, at, up_m, states[BEFORE], states[AFTER], span_s));
}

// It also sets the quarter `outflows` of the cells whose water or faces have changed. The upper one is
// positive there, and 0 elsewhere.
kernel void move_interface(MIXING_PARAMETERS, global const real* upward, global real* previous,
                           global real* current, global real* outflows) {
  BEGIN_MIXING
  const lane up_m = load(basin, upward, 1, 0, place);
  lane nearby_m = fabs(up_m);
  EACH_DIRECTION(d) {
    UNROLLED(side, 2) { nearby_m += fabs(load_beside(basin, upward, 1, 0, at, (2 * side - 1) * unit(d))); }
  }
  if (!any_lane(nearby_m > ZERO)) {
    store(basin, outflows, LAYERS, UPPER, place, (lane)ZERO);
    return;
  }
  const Layers rest = rest_thickness(physics, load_depth(basin, place));
  UNROLLED(n, 2) {
    global real* const level = n == 0 ? previous : current;
    store(basin, level, LEVEL_PLANES, ETA_PLANE + LOWER, place,
          exchanged_eta(rest, own_layers(basin, level, ETA_PLANE, place), up_m).layer[LOWER]);
  }
  Layers fluxes[2][2];
  EACH_DIRECTION(d) {
    UNROLLED(side, 2) {
      const Row row = metrics_of(basin, at.rows[1 + side * unit(d).y]);
      fluxes[side][d] =
          quarter_flux(&row, d, layers_beside(basin, current, transport_plane(d), at, side * unit(d)));
    }
  }
  const Layers out = quarter_outflow(fluxes[BEFORE], fluxes[AFTER]);
  EACH_LAYER(k) {
    store(basin, outflows, LAYERS, k, place, where(nearby_m > ZERO, greater(out.layer[k], (lane)TINY), ZERO));
  }
}

// Cuts the current transports to what those cells can give.
kernel void bound_exchanged(MIXING_PARAMETERS, global const real* outflows, global const real* previous,
                            global real* current) {
  BEGIN_MIXING
  const Row row = metrics_of(basin, at.y);
  EACH_DIRECTION(d) {
    lane changed[2];
    UNROLLED(side, 2) {
      changed[side] = load_beside(basin, outflows, LAYERS, UPPER, at, (side - 1) * unit(d));
    }
    if (!any_lane(changed[BEFORE] + changed[AFTER] > ZERO)) {
      continue;
    }
    const Layers transport = own_layers(basin, current, transport_plane(d), place);
    Layers allowances[2];
    UNROLLED(side, 2) {
      const int2 shift = (side - 1) * unit(d);
      const Row of_cell = metrics_of(basin, at.rows[1 + shift.y]);
      Layers out;
      EACH_LAYER(k) { out.layer[k] = load_beside(basin, outflows, LAYERS, k, at, shift); }
      allowances[side] =
          allowance(physics, &of_cell, drainable(physics, thickness_beside(basin, previous, at, shift)), out,
                    side, quarter_flux(&row, d, transport));
      EACH_LAYER(k) {
        allowances[side].layer[k] = where(changed[side] > ZERO, allowances[side].layer[k], ONE / TINY);
      }
    }
    store_layers(basin, current, transport_plane(d), place,
                 bounded(&row, d, face_inside(basin, &row, d, at.x), allowances, transport));
  }
}
