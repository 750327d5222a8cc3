// From tendencies to the next time level.
#include "kernels/physics/friction.cl"

// Continuity. `inflow` and `outflow` are the quarter fluxes of the faces before and after, by direction.
INLINE Layers next_eta(const Row* row, const StepWeights* weights, Layers rest, Layers previous,
                       const Layers inflow[2], const Layers outflow[2]) {
  Layers gain;
  EACH_LAYER(k) {
    gain.layer[k] = (inflow[X].layer[k] - outflow[X].layer[k]) + (inflow[Y].layer[k] - outflow[Y].layer[k]);
  }
  const real scale = 4 * weights->span_s * row->per_area_m2[X];
  const lane upper_water = multiply_add(scale, gain.layer[UPPER], thickness(rest, previous).layer[UPPER]);
  gain.layer[UPPER] = total(gain);
  EACH_LAYER(k) { previous.layer[k] = multiply_add(scale, gain.layer[k], previous.layer[k]); }
  return WET_DRY ? settled(rest, previous, upper_water) : previous;
}

// Not yet relaxed or bounded.
INLINE Layers next_transport(const Physics* physics, const Row* row, const StepWeights* weights,
                             int direction, Friction friction, Layers previous, const MomentumTerms* terms) {
  Layers tendency;
  EACH_LAYER(k) { tendency.layer[k] = transport_tendency(row, direction, terms, k); }
#if WET_DRY && TWO_LAYERS
  tendency = with_shear_drag(physics, terms, tendency);
#endif
  const Narrows narrows = terms->opening.narrows;
  const Layers felt = mobility(row, narrows, terms->sides[BEFORE], terms->sides[AFTER]);
  Layers undragged, loss_per_s;
  EACH_LAYER(k) {
    tendency.layer[k] = narrowed(narrows.ratio, slowed(felt.layer[k], tendency.layer[k]));
    undragged.layer[k] = HAS_BED_DRAG ? multiply_add(weights->span_s, tendency.layer[k], previous.layer[k])
                                      : previous.layer[k];
    loss_per_s.layer[k] = (lane)weights->dither_per_s;
  }
  if (HAS_BED_DRAG) {
    loss_per_s = bed_drag_rate(physics, row, weights, direction, friction, terms, felt, undragged,
                               weights->dither_per_s);
  }
  Layers next;
  EACH_LAYER(k) {  // one rounding, which the dither makes fair
    const lane net = multiply_add(-loss_per_s.layer[k], undragged.layer[k], tendency.layer[k]);
    next.layer[k] = multiply_add(weights->span_s, net, previous.layer[k]);
  }
  if (!WET_DRY) {
    EACH_LAYER(k) { next.layer[k] = where(terms->face.thickness.layer[k] > ZERO, next.layer[k], ZERO); }
  }
  if (SUBGRID) {
    EACH_LAYER(k) { next.layer[k] = where(narrows.ratio > ZERO, next.layer[k], ZERO); }
  }
  return next;
}

// Implicit relaxation near an open side.
INLINE Layers relaxed(const StepWeights* weights, Layers values, Layers outside, lane rate_per_s) {
  const lane pull = weights->span_s * rate_per_s;
  const lane share = pull * reciprocal(ONE + pull);
  EACH_LAYER(k) {  // outside the zone not even the sign of a zero may change, whatever shares the lane
    const lane value = values.layer[k];
    values.layer[k] = where(rate_per_s > ZERO, multiply_add(share, outside.layer[k] - value, value), value);
  }
  return values;
}

// The filter of Robert (1966) and Asselin (1972), which damps the mode that alternates from step to step.
INLINE Layers filtered(const StepWeights* weights, Layers previous, Layers current, Layers next) {
  EACH_LAYER(k) {
    const lane bend = multiply_add((real)-2, current.layer[k], previous.layer[k] + next.layer[k]);
    current.layer[k] = multiply_add(weights->filter, bend, current.layer[k]);
  }
  return current;
}

INLINE Layers filtered_eta(const StepWeights* weights, Layers rest, Layers previous, Layers current,
                           Layers next) {
  const lane upper_water = thickness(rest, previous).layer[UPPER] + thickness(rest, current).layer[UPPER] +
                           thickness(rest, next).layer[UPPER];
  const Layers eta = filtered(weights, previous, current, next);
  return WET_DRY ? settled(rest, eta, upper_water) : eta;
}
