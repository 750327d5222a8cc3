// From tendencies to the next time level.
#include "kernels/physics/momentum.cl"

// Continuity. `inflow` and `outflow` are the quarter fluxes of the faces before and after, by direction.
INLINE Layers next_eta(const Row* row, const StepWeights* weights, Layers previous, const Layers inflow[2],
                       const Layers outflow[2]) {
  Layers gain;
  EACH_LAYER(k) {
    gain.layer[k] = (inflow[X].layer[k] - outflow[X].layer[k]) + (inflow[Y].layer[k] - outflow[Y].layer[k]);
  }
  gain.layer[UPPER] += gain.layer[LOWER];
  const real scale = 4 * weights->span_s * row->per_area_m2[X];
  EACH_LAYER(k) { previous.layer[k] = multiply_add(scale, gain.layer[k], previous.layer[k]); }
  return previous;
}

#define ON_BED(face, values) \
  where((face).thickness.layer[LOWER] > ZERO, (values).layer[LOWER], (values).layer[UPPER])

// The share of the lowest open layer's transport that the bed takes, implicitly. As a loss rather than a
// factor near 1, weak drag is not drowned in rounding.
INLINE lane bed_loss(const Physics* physics, const StepWeights* weights, const MomentumTerms* terms) {
  lane reach = (lane)(weights->span_s * physics->linear_drag_m_s);
  if (HAS_QUADRATIC_DRAG) {
    Layers crossflows;
    EACH_LAYER(k) {
      crossflows.layer[k] =
          terms->from_before.twice_crossflow.layer[k] + terms->from_after.twice_crossflow.layer[k];
    }
    const lane along = ON_BED(terms->face, terms->face.motion.velocity);
    const lane across = (real)0.25f * ON_BED(terms->face, crossflows);
    const lane speed = square_root(multiply_add(along, along, across * across));
    reach = multiply_add(weights->span_s * physics->quadratic_drag, speed, reach);
  }
  return reach * reciprocal(ON_BED(terms->face, terms->face.thickness) + reach);
}

INLINE Layers next_transport(const Physics* physics, const Row* row, const StepWeights* weights,
                             int direction, Layers previous, const MomentumTerms* terms) {
  const Layers h = terms->face.thickness;
  Layers next;
  EACH_LAYER(k) {
    next.layer[k] =
        multiply_add(weights->span_s, transport_tendency(row, direction, terms, k), previous.layer[k]);
  }
  if (HAS_BED_DRAG) {
    const lane loss = bed_loss(physics, weights, terms);
    const Layers losses = {{where(h.layer[LOWER] > ZERO, ZERO, loss), loss}};
    EACH_LAYER(k) { next.layer[k] = multiply_add(-losses.layer[k], next.layer[k], next.layer[k]); }
  }
  EACH_LAYER(k) { next.layer[k] = where(h.layer[k] > ZERO, next.layer[k], ZERO); }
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
