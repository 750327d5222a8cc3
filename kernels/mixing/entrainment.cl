// How much water passes between the layers.
#include "kernels/forcing/frames.cl"
#include "kernels/mixing/mixing.cl"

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

// How far the interface lies under a height above its rest level, or under the bed if that is higher.
INLINE lane shortfall_m(const Physics* physics, lane depth_m, Layers eta, lane height_m) {
  if (!TWO_LAYERS) {
    return height_m + eta.layer[UPPER];
  }
  return greater(height_m - bed_lift(physics, depth_m).layer[LOWER],
                 -rest_thickness(physics, depth_m).layer[LOWER]) -
         eta.layer[LOWER];
}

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
    const Layers eta = middle(physics, load_layers(basin, previous, ETA_PLANE, place),
                              load_layers(basin, current, ETA_PLANE, place));
    const lane short_m = shortfall_m(physics, depth_m, eta, field_of(&mixing, RESTORING_TARGET, place));
    up_m += where(time_s > ZERO, short_m * expm1(-span_s / time_s), ZERO);
  }
  const Layers least =
      thinner(thickness_beside(basin, previous, at, 0), thickness_beside(basin, current, at, 0));
  const lane most_m = TWO_LAYERS ? least.layer[LOWER]
                                 : where((depth_m > ZERO) & (column_numbers(at.x) < (real)basin->layout.nx),
                                         lower_thickness(least), ZERO);
  store(basin, upward, 1, 0, place, lesser(greater(up_m, -least.layer[UPPER]), most_m));
}
