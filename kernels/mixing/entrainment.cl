// Water that passes between the layers. Both levels' interfaces move alike.
#include "kernels/forcing/frames.cl"
#include "kernels/mixing/mixing.cl"
#include "kernels/observe/energies.cl"
#include "kernels/physics/dilution.cl"

// What drives a layer to take water from the other.
typedef struct {
  lane thickness_m, slip_m_s;
  lane jump_m_s2;
  real frequency2_per_s2;  // by which the jump grows for each metre taken
  bool dilutes;            // the jump shrinks as the layer deepens
  real richardson;
  lane stirring_m3_s3, friction_m2_s2;  // 2μu*³ and u*²
} Turbulence;

// Once the layer has taken `more_m`, in m/s. Shear follows Turner (1986), and stirring Kraus and Turner
// (1967).
INLINE lane entrainment_rate(const Physics* physics, const Turbulence* layer, lane more_m) {
  const lane h = layer->thickness_m;
  const lane deeper_m = greater(h + more_m, (lane)TINY);
  const lane per_deeper = reciprocal(deeper_m);
  const lane jump =
      layer->dilutes
          ? (layer->jump_m_s2 * h + layer->frequency2_per_s2 * more_m * (h + HALF * more_m)) * per_deeper
          : layer->jump_m_s2;
  const lane work = jump * greater(deeper_m, (lane)physics->stress_depth_m);
  const lane slip = layer->slip_m_s * h * per_deeper;  // the Richardson number is work / slip²
  return (real)0.1 * slip * greater(layer->richardson * slip * slip - work, (lane)ZERO) *
             reciprocal(slip * slip + 5 * work + TINY) +
         layer->stirring_m3_s3 * reciprocal(work + layer->friction_m2_s2 + TINY);
}

// A backward step, which halving solves. That is spared where the other layer has nothing to give.
INLINE lane entrained_m(const Physics* physics, const Turbulence* layer, lane other_m, real span_s) {
  lane low_m = ZERO;
  lane width_m = where((layer->thickness_m > physics->dry_thickness_m) & (other_m > ZERO),
                       span_s * entrainment_rate(physics, layer, low_m), ZERO);
  _Pragma("nounroll") for (int n = any_lane(width_m > ZERO) ? 16 : 0; n > 0; --n) {
    width_m *= HALF;
    const lane more_m = low_m + width_m;
    low_m = where(more_m < span_s * entrainment_rate(physics, layer, more_m), more_m, low_m);
  }
  return low_m;
}

// With reduced gravity the deep layer never runs out.
INLINE lane lower_thickness(Layers h) { return TWO_LAYERS ? h.layer[LOWER] : (lane)(real)1e6f; }
INLINE lane interface_of(Layers eta) { return TWO_LAYERS ? eta.layer[LOWER] : -eta.layer[UPPER]; }

// Sets the metres that pass upward in `span_s`.
kernel void find_entrainment(MIXING_PARAMETERS, FRAME_PARAMETERS, global const real* previous,
                             global const real* current, global const real* tracers, const real span_s,
                             global real* upward) {
  BEGIN_MIXING
  const lane depth_m = load_depth(basin, place);
  if (!any_lane(is_active(physics, depth_m))) {
    return;
  }
  const Layers h = middle_thickness(basin, previous, current, at, 0);
  lane slip2 = ZERO, lower_lead = ZERO;  // the second is by how much the lower layer's speed² is the greater
  EACH_DIRECTION(d) {
    const Layers behind = middle_thickness(basin, previous, current, at, -unit(d));
    const Layers ahead = middle_thickness(basin, previous, current, at, unit(d));
    Layers transports[2];
    UNROLLED(side, 2) {
      transports[side] =
          middle(physics, layers_beside(basin, previous, transport_plane(d), at, side * unit(d)),
                 layers_beside(basin, current, transport_plane(d), at, side * unit(d)));
    }
    lane velocity[2] = {ZERO, ZERO};
    EACH_LAYER(k) {
      velocity[k] = (transports[BEFORE].layer[k] + transports[AFTER].layer[k]) *
                    reciprocal(greater(h.layer[k] + HALF * (behind.layer[k] + ahead.layer[k]),
                                       (lane)physics->dry_thickness_m));
    }
    slip2 += (velocity[0] - velocity[1]) * (velocity[0] - velocity[1]);
    lower_lead += velocity[1] * velocity[1] - velocity[0] * velocity[0];
  }
  const lane slip_m_s = square_root(slip2);

  Turbulence layer = {h.layer[UPPER], where(lower_lead > ZERO, ZERO, slip_m_s)};
  layer.jump_m_s2 = buoyancy_jump(&mixing, tracers, place, &layer.dilutes);
  layer.richardson = number_of(&mixing, RICHARDSON);
  EACH_TRACER(t) {
    layer.frequency2_per_s2 +=
        number_of(&mixing, of_tracer(t, BUOYANCY)) * number_of(&mixing, of_tracer(t, LAPSE));
  }
  if (!is_zero(&mixing, STIRRING)) {
    const StepWeights weights = STEP_WEIGHTS(basin->physics, 0);
    lane stress[2];
    EACH_DIRECTION(d) {
      stress[d] = blended(&weights, load(basin, weather_before, WEATHER_PLANES, STRESS_PLANE + d, place),
                          load(basin, weather_after, WEATHER_PLANES, STRESS_PLANE + d, place));
    }
    layer.friction_m2_s2 =
        square_root(stress[X] * stress[X] + stress[Y] * stress[Y]) * physics->per_density_m3_kg;
    layer.stirring_m3_s3 =
        2 * number_of(&mixing, STIRRING) * layer.friction_m2_s2 * square_root(layer.friction_m2_s2);
  }
  // A given velocity may supply what a layer lacks.
  const real supplied_m = is_zero(&mixing, UPWELLING) && is_zero(&mixing, RESTORING_TIME) ? ZERO : ONE;
  lane up_m = entrained_m(physics, &layer, lower_thickness(h) + supplied_m, span_s);
  if (!is_zero(&mixing, BOTTOM_RICHARDSON)) {
    const Turbulence bottom = {h.layer[LOWER],
                               where(lower_lead > ZERO, slip_m_s, ZERO),
                               layer.jump_m_s2,
                               ZERO,
                               layer.dilutes,
                               number_of(&mixing, BOTTOM_RICHARDSON),
                               ZERO,
                               ZERO};
    up_m -= entrained_m(physics, &bottom, h.layer[UPPER] + supplied_m, span_s);
  }
  up_m += span_s * field_of(&mixing, UPWELLING, place);
  if (!is_zero(&mixing, RESTORING_TIME)) {
    const lane time_s = field_of(&mixing, RESTORING_TIME, place);
    const lane interface_m = interface_of(middle(physics, load_layers(basin, previous, ETA_PLANE, place),
                                                 load_layers(basin, current, ETA_PLANE, place)));
    up_m -= where(time_s > ZERO,
                  (interface_m - field_of(&mixing, RESTORING_TARGET, place)) * expm1(-span_s / time_s), ZERO);
  }
  const Layers least =
      thinner(thickness_beside(basin, previous, at, 0), thickness_beside(basin, current, at, 0));
  const lane most_m = TWO_LAYERS ? least.layer[LOWER]
                                 : where((depth_m > ZERO) & (column_numbers(at.x) < (real)basin->layout.nx),
                                         lower_thickness(least), ZERO);
  store(basin, upward, 1, 0, place, lesser(greater(up_m, -least.layer[UPPER]), most_m));
}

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

INLINE Level exchanged_level(const Basin* basin, global const real* source, Spot at, const lane up_m[2][2]) {
  const Place place = {at.x, at.y};
  const Layers rest = rest_thickness(&basin->physics, load_depth(basin, place));
  Level level = load_level(basin, source, place);
  const Layers own = thickness(rest, level.eta);
  EACH_DIRECTION(d) {
    Layers both = thickness_beside(basin, source, at, -unit(d));
    EACH_LAYER(k) { both.layer[k] += own.layer[k]; }
    level.transport[d] = exchanged_transport(level.transport[d], both, up_m[d]);
  }
  const lane up = up_m[X][AFTER];
  Layers eta = level.eta;
  eta.layer[LOWER] += TWO_LAYERS ? -up : up;
  level.eta.layer[LOWER] =
      where(up != ZERO, settled(rest, eta, own.layer[UPPER] + up).layer[LOWER], level.eta.layer[LOWER]);
  return level;
}

// What the exchange takes from the energy of the newest level, less what the force of dilution has given it.
INLINE lane mixing_loss(const Basin* basin, global const real* source, global const real* dilution, Spot at,
                        const lane up_m[2][2], Level after, real span_s) {
  const Physics* const physics = &basin->physics;
  const Place place = {at.x, at.y};
  const Level before = load_level(basin, source, place);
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
kernel void exchange_water(MIXING_PARAMETERS, global const real* previous, global const real* current,
                           global const real* upward, global const real* dilution, const real span_s,
                           global real* new_previous, global real* new_current, global real* owed_upward,
                           global wide* entrained) {
  BEGIN_MIXING
  lane up_m[2][2];
  EACH_DIRECTION(d) {
    UNROLLED(side, 2) { up_m[d][side] = load_beside(basin, upward, 1, 0, at, (side - 1) * unit(d)); }
  }
  if (!dilution &&
      !any_lane((up_m[X][BEFORE] != ZERO) | (up_m[Y][BEFORE] != ZERO) | (up_m[X][AFTER] != ZERO))) {
    store_level(basin, new_previous, place, load_level(basin, previous, place));
    store_level(basin, new_current, place, load_level(basin, current, place));
    return;
  }
  const Level newer = exchanged_level(basin, current, at, up_m);
  store_level(basin, new_previous, place, exchanged_level(basin, previous, at, up_m));
  store_level(basin, new_current, place, newer);
  if (owed_upward) {
    store(basin, owed_upward, 1, 0, place, load_own(basin, owed_upward, 1, 0, place) + up_m[X][AFTER]);
  }
  *(global wide_lane*)(entrained + offset_of(basin, ENTRAINED_PLANES, ENTRAINED_PLANE, place)) +=
      widened(up_m[X][AFTER]);
  *(global wide_lane*)(entrained + offset_of(basin, ENTRAINED_PLANES, MIXING_LOSS_PLANE, place)) +=
      widened(mixing_loss(basin, current, dilution, at, up_m, newer, span_s));
}
