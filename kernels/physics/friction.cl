// Drag on the bed, and between layers that may vanish.
//
// Bottom drag is implicit. `bed_drag_rate` gives it as the fraction of the `undragged` transport that is lost
// each second, plus `added_per_s`. As a loss rather than a factor near 1, weak drag is not drowned in
// rounding.
#include "kernels/physics/momentum.cl"

// A face's coefficients, indexed as Physics.bed_friction.
typedef struct {
  lane of[FRICTIONS];
} Friction;

INLINE lane drag_coefficient(Friction friction, lane column_m) {
  return HAS_MANNING ? multiply_add(friction.of[MANNING_DRAG], inverse_cube_root(column_m),
                                    friction.of[QUADRATIC_DRAG])
                     : friction.of[QUADRATIC_DRAG];
}

INLINE lane speed_of(lane along, lane across) {
  return square_root(multiply_add(along, along, across * across));
}

#if WET_DRY

// How far the lower layer hides the bed from the upper, from 0 to 1.
INLINE lane bed_cover(const Physics* physics, const MomentumTerms* terms) {
  return saturated(lesser(terms->sides[BEFORE].layer[LOWER], terms->sides[AFTER].layer[LOWER]) *
                   physics->per_stress_depth_m);
}

// The given interface drag, and more where the shear passes the limit beyond which two layers are unstable at
// every wavelength. Both are capped so that the thinner layer cannot overshoot in one step.
INLINE Layers with_shear_drag(const Physics* physics, const MomentumTerms* terms, Layers tendency) {
  const Layers lagged = terms->face.motion.lagged;
  const Layers crossflow = crossflow_at(terms);
  const lane slip = lagged.layer[UPPER] - lagged.layer[LOWER];
  const lane cross_slip = crossflow.layer[UPPER] - crossflow.layer[LOWER];
  const lane per_wave_speed_squared =
      per_thickness(physics, total(face_thickness(terms->sides[BEFORE], terms->sides[AFTER]))) *
      physics->per_interface_gravity_s2_m;
  const lane excess_froude = saturated(
      multiply_add(multiply_add(slip, slip, cross_slip * cross_slip), per_wave_speed_squared, -ONE));
  const Layers least = thinner(terms->sides[BEFORE], terms->sides[AFTER]);
  const lane most = lesser(least.layer[UPPER], least.layer[LOWER]) * physics->per_eight_steps_s;
  const lane given =
      HAS_INTERFACE_DRAG ? lesser(physics->interface_drag_m_s * bed_cover(physics, terms), most) : (lane)ZERO;
  return with_interface_drag(physics, multiply_add(HALF * most, excess_froude, given), slip, tendency);
}

// The share of a face's flow area that run-off fills. Where the surface falls by more than the water upstream
// is deep, nothing downstream is felt, and a mean thickness would let full and empty cells alternate. So from
// a fall of one depth to one of two, the thickness upstream takes over, if it is the lesser.
INLINE lane filled_share(const Physics* physics, const Row* row, int direction, const MomentumTerms* terms,
                         lane transport) {
  const Narrows narrows = terms->opening.narrows;
  const Layers h = face_thickness(terms->sides[BEFORE], terms->sides[AFTER]);
  const lane upstream_m =
      divisor(physics, where(transport > ZERO, total(terms->sides[BEFORE]), total(terms->sides[AFTER])));
  const lane pool_m =
      narrowed(where(transport > ZERO, narrows.per_wet[BEFORE], narrows.per_wet[AFTER]), upstream_m);
  const lane push =
      where(transport > ZERO, terms->local_force.layer[UPPER], -terms->local_force.layer[UPPER]);
  const lane push_of_one_depth =
      physics->gravity_m_s2 * row->per_spacing_m[direction] * divisor(physics, h.layer[UPPER]) * pool_m;
  const lane gentleness = saturated(multiply_add(-push, reciprocal(push_of_one_depth), (real)2));
  const lane share = upstream_m * reciprocal(narrowed(narrows.ratio, divisor(physics, total(h))));
  return where((gentleness < ONE) & (share < ONE), multiply_add(gentleness, ONE - share, share), ONE);
}

// The speed is the lagged one, or that which balances the forces if it is higher: otherwise run-off on steep
// ground would flicker. `felt` is the face's mobility. The rate is not finite on a shut face.
INLINE Layers bed_drag_rate(const Physics* physics, const Row* row, const StepWeights* weights, int direction,
                            Friction friction, const MomentumTerms* terms, Layers felt, Layers undragged,
                            real added_per_s) {
  const Layers h = face_thickness(terms->sides[BEFORE], terms->sides[AFTER]);
  const Opening opening = terms->opening;
  const lane ratio = opening.narrows.ratio;
  const lane depth_m = SUBGRID ? opening.depth_m : divisor(physics, total(h));
  const lane filled =
      HAS_SOURCES ? filled_share(physics, row, direction, terms, undragged.layer[UPPER]) : (lane)ONE;
  const lane coefficient = drag_coefficient(friction, HAS_SOURCES ? filled * depth_m : depth_m);
  const lane per_filled = where(filled < ONE, reciprocal(filled), ONE);
  Layers rate;
  EACH_LAYER(k) {
    const lane felt_s = slowed(felt.layer[k], (lane)weights->span_s);
    lane span_s = narrowed(opening.bed_share,
                           k == LOWER ? felt_s : multiply_add(-felt_s, bed_cover(physics, terms), felt_s));
    span_s = HAS_SOURCES ? span_s * (per_filled * per_filled) : span_s;
    const lane own_m = narrowed(ratio, divisor(physics, h.layer[k]));
    lane drag_m = span_s * friction.of[LINEAR_DRAG];
    if (HAS_QUADRATIC_DRAG) {
      span_s = HAS_SOURCES ? span_s * per_filled : span_s;
      const lane quadratic_s =
          SUBGRID ? multiply_add(opening.head_loss, felt_s, span_s * coefficient) : span_s * coefficient;
      const lane crossflow = narrowed(lesser(ratio, (lane)ONE), crossflow_at(terms).layer[k]);
      const lane speed = narrowed(reciprocal(ratio), speed_of(terms->face.motion.lagged.layer[k], crossflow));
      drag_m = multiply_add(quadratic_s, speed, drag_m);
      drag_m = greater(drag_m, square_root(quadratic_s * fabs(undragged.layer[k])) - own_m);
    }
    rate.layer[k] = multiply_add(drag_m, reciprocal((own_m + drag_m) * weights->span_s), added_per_s);
  }
  return rate;
}

#else

#define ON_BED(values)                                                                     \
  (TWO_LAYERS ? where(h.layer[LOWER] > ZERO, (values).layer[LOWER], (values).layer[UPPER]) \
              : (values).layer[UPPER])

// It acts on the lowest layer that is present.
INLINE Layers bed_drag_rate(const Physics* physics, const Row* row, const StepWeights* weights, int direction,
                            Friction friction, const MomentumTerms* terms, Layers felt, Layers undragged,
                            real added_per_s) {
  const Layers h = terms->face.thickness;
  lane drag_m_s = friction.of[LINEAR_DRAG];
  if (HAS_QUADRATIC_DRAG) {
    Layers crossflows;
    EACH_LAYER(k) {
      crossflows.layer[k] =
          terms->from_before.twice_crossflow.layer[k] + terms->from_after.twice_crossflow.layer[k];
    }
    const lane speed = speed_of(ON_BED(terms->face.motion.velocity), (real)0.25f * ON_BED(crossflows));
    drag_m_s = multiply_add(drag_coefficient(friction, divisor(physics, total(h))), speed, drag_m_s);
  }
  Layers rate;
  rate.layer[LOWER] =
      multiply_add(drag_m_s, reciprocal(multiply_add(weights->span_s, drag_m_s, ON_BED(h))), added_per_s);
  if (TWO_LAYERS) {
    rate.layer[UPPER] = where(h.layer[LOWER] > ZERO, added_per_s, rate.layer[LOWER]);
  }
  return rate;
}

#endif
