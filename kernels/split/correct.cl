// The parts of a split step on either side of the substeps. One work-item takes one lane.
#include "kernels/base/beside.cl"
#include "kernels/step/order.cl"

// Of the face that lies `shift` from the lane's own, as the long step found them.
INLINE Narrows narrows_beside(const Step* step, Spot at, int2 shift, int direction) {
  Narrows narrows = {ONE, {ONE, ONE}};
  if (SUBGRID) {
    global const real* const waves = step->around.waves;
    narrows.ratio = load_beside(&step->basin, waves, WAVE_PLANES, RATIO_PLANE + direction, at, shift);
    UNROLLED(side, 2) {
      narrows.per_wet[side] = load_beside(&step->basin, waves, WAVE_PLANES, PER_WET_PLANE, at,
                                          shift - (1 - side) * unit(direction));
    }
  }
  return narrows;
}

// Open sides relax too fast for the long step, so the waves relax within the substeps. Their target lies on
// the straight line from the outside at the previous level to that at the next.
kernel void aim_waves(STEP_PARAMETERS) {
  const Step now = STEP(get_global_id(2), 0);
  const Basin* const basin = &now.basin;
  const Spot at = own_lane(basin);
  const Place place = {at.x, at.y};
  if (at.x >= basin->layout.nx || at.y >= basin->layout.ny || !may_relax(&now, place) ||
      SITS_OUT(basin->member)) {
    return;
  }
  if (!any_lane(rate_at(&now, CENTRE_RATE_PLANE, place) + rate_at(&now, FACE_RATE_PLANE + X, place) +
                    rate_at(&now, FACE_RATE_PLANE + Y, place) >
                ZERO)) {  // behind a coast
    return;
  }
  const Step ends[2] = {STEP(get_global_id(2), step == 0 ? -1 : -2), now};
  const Row row = metrics_of(basin, place.row);
  const Level level = load_level(basin, current, place);
  lane target[2][WAVE_PARTS];
  UNROLLED(end, 2) {
    const lane depth_m = load_depth(basin, place);
    const lane rise_m = outside_eta(&ends[end], place, depth_m).layer[UPPER] - level.eta.layer[UPPER];
    // Land at a side only drains.
    target[end][SURFACE_PART] =
        HAS_SOURCES ? where(depth_m > ZERO, rise_m, lesser(rise_m, (lane)ZERO)) : rise_m;
    EACH_DIRECTION(d) {
      Layers sides[2];
      sides_beside(basin, current, at, 0, d, sides);
      const Layers fast_m = fast_thickness(&row, narrows_beside(&now, at, 0, d), sides[BEFORE], sides[AFTER]);
      target[end][FLUX_PART + d] =
          flux_scale_m_s(&now, &row, d) *
          fast_change(fast_m, level.transport[d], outside_transport(&ends[end], place, d, fast_m));
    }
  }
  // The waves are departures over the reach, and so are their targets. Their span shrinks alike, which leaves
  // the trend as it is.
  const real stretch = step == 0 ? ZERO : FIRST_OF(reciprocal((lane)basin->physics.reach)) - ONE;
  UNROLLED(n, WAVE_PARTS) {
    const lane pull =
        substep_s(&now) *
        rate_at(&now, n == SURFACE_PART ? CENTRE_RATE_PLANE : FACE_RATE_PLANE + n - FLUX_PART, place);
    const lane trend = basin->physics.per_substeps * (target[1][n] - target[0][n]);
    const lane first = multiply_add(stretch, HALF * (target[0][n] + target[1][n]), target[0][n]);
    store_wave_plane(&now, PULL_PLANE + n, place, pull * reciprocal(ONE + pull));
    store_wave_plane(&now, TREND_PLANE + n, place, trend);
    // The fluxes stand half a substep after the surface.
    store_wave_plane(&now, TARGET_PLANE + n, place,
                     n == SURFACE_PART ? first : multiply_add(HALF, trend, first));
  }
}

// Relaxing by nothing may turn -0 into 0, and the arrangements of the substeps differ in where they do so.
// Adding 0 hides that.
INLINE lane wave_beside(const Step* step, int plane, Spot at, int2 shift) {
  return load_beside(&step->basin, step->around.waves, WAVE_PLANES, plane, at, shift) +
         (HAS_OPEN_SIDES ? ZERO : -ZERO);
}

// Turns a volume through a face into a transport, if it passes in `span_s`.
INLINE real per_flux_scale(const Row* row, int direction, real span_s) {
  return (direction == X ? row->per_spacing_m[Y] : row->per_area_m2[Y] * row->dy_m) *
         FIRST_OF(reciprocal((lane)span_s));
}

// Of the two cells of the face that lies `shift` from the lane's own, if they have these thicknesses and it
// has this quarter flux.
INLINE void allowances_beside(const Step* step, Spot at, int2 shift, int direction, const Layers sides[2],
                              Layers flux, Layers allowances[2]) {
  UNROLLED(side, 2) {
    const int2 cell = side == BEFORE ? shift - unit(direction) : shift;
    const Row row = metrics_of(&step->basin, at.rows[1 + cell.y]);
    Layers outflow;
    EACH_LAYER(k) {
      outflow.layer[k] =
          load_beside(&step->basin, step->around.waves, WAVE_PLANES, OUTFLOW_PLANE + k, at, cell);
    }
    allowances[side] = allowance(&step->basin.physics, &row, sides[side], outflow, side, flux);
  }
}

// The quarter flux that drains the previous level: the current transport, and each fast layer's share of the
// waves' mean.
INLINE Layers carrying_flux(const Step* step, global const real* previous, global const real* current,
                            Spot at, int2 shift, int direction) {
  const Basin* const basin = &step->basin;
  const Row row = metrics_of(basin, at.rows[1 + shift.y]);
  Layers sides[2];
  sides_beside(basin, current, at, shift, direction, sides);
  const Layers share = shares_of(
      fast_thickness(&row, narrows_beside(step, at, shift, direction), sides[BEFORE], sides[AFTER]));
  const lane mean = per_flux_scale(&row, direction, step->weights.span_s) *
                    wave_beside(step, CARRIED_PLANE + direction, at, shift);
  const Layers flowing = layers_beside(basin, current, transport_plane(direction), at, shift);
  Layers transport;
  EACH_LAYER(k) { transport.layer[k] = multiply_add(share.layer[k], mean, flowing.layer[k]); }
  if (WET_DRY) {
    sides_beside(basin, previous, at, shift, direction, sides);
    UNROLLED(side, 2) { sides[side] = drainable(&basin->physics, sides[side]); }
    Layers allowances[2];
    allowances_beside(step, at, shift, direction, sides, quarter_flux(&row, direction, flowing), allowances);
    transport =
        bounded(&row, direction, face_inside(basin, &row, direction, at.x + shift.x), allowances, transport);
  }
  return quarter_flux(&row, direction, transport);
}

INLINE bool all_stay_dry(const Basin* basin, Spot at) {
  lane deepest = load_beside(basin, basin->depth, 1, 0, at, 0);
  UNROLLED(n, WET_DRY ? 4 : 0) {
    deepest = greater(deepest, load_beside(basin, basin->depth, 1, 0, at, n < 2 ? unit(n) : -unit(n - 2)));
  }
  return !any_lane(is_active(&basin->physics, deepest));
}

// Corrects the long step by the waves whose parts begin at the plane `source`, and finishes the new level.
kernel void correct_step(STEP_PARAMETERS, const int source) {
  const Step now = STEP(get_global_id(2), 0);
  const Basin* const basin = &now.basin;
  const Physics* const physics = &basin->physics;
  const Spot at = own_lane(basin);
  if (at.x >= basin->layout.nx || at.y >= basin->layout.ny || SITS_OUT(basin->member) ||
      all_stay_dry(basin, at)) {
    return;
  }
  const Place place = {at.x, at.y};
  const Place ahead = {at.x, at.rows[ON_GPU ? 1 : 2]};  // a CPU comes to the next row soon
  fetch(basin, previous, LEVEL_PLANES, 0, LEVEL_PLANES, ahead);
  fetch(basin, current, LEVEL_PLANES, 0, LEVEL_PLANES, ahead);
  fetch(basin, new_current, LEVEL_PLANES, ON_GPU ? TRANSPORT_PLANE : 0, ON_GPU ? 2 * LAYERS : LEVEL_PLANES,
        ahead);
  fetch(basin, new_previous, LEVEL_PLANES, 0, ON_GPU ? 0 : LEVEL_PLANES, ahead);
  fetch(basin, waves, WAVE_PLANES, source, WAVE_PARTS, ahead);
  fetch(basin, waves, WAVE_PLANES, CARRIED_PLANE, 2 + WET_DRY * LAYERS, ahead);
  fetch(basin, owed, 2 * LAYERS, 0, HAS_TRACERS * 2 * LAYERS, ahead);
  const Row row = metrics_of(basin, place.row);
  const lane depth_m = load_depth(basin, place);
  Level before = load_level(basin, previous, place);
  Level level = load_level(basin, current, place);
  const lane wave_m = wave_beside(&now, source + SURFACE_PART, at, 0);
  Layers inflow[2], outflow[2];
  EACH_DIRECTION(d) {
    inflow[d] = carrying_flux(&now, previous, current, at, 0, d);
    outflow[d] = carrying_flux(&now, previous, current, at, unit(d), d);

    MomentumTerms terms;
    sides_beside(basin, current, at, 0, d, terms.sides);
    terms.face.thickness = face_thickness(terms.sides[BEFORE], terms.sides[AFTER]);
#if WET_DRY
    Layers allowances[2];
    allowances_beside(&now, at, 0, d, terms.sides, quarter_flux(&row, d, level.transport[d]), allowances);
    terms.from_before.allowance = allowances[BEFORE];
    terms.from_after.allowance = allowances[AFTER];
#endif
    terms.opening.narrows = narrows_beside(&now, at, 0, d);
    const Layers fast_m =
        fast_thickness(&row, terms.opening.narrows, terms.sides[BEFORE], terms.sides[AFTER]);
    Layers transport;
    EACH_LAYER(k) {
      transport.layer[k] = load_own(basin, new_current, LEVEL_PLANES, transport_plane(d) + k, place);
    }
    const lane wave =
        per_flux_scale(&row, d, substep_s(&now)) * wave_beside(&now, source + FLUX_PART + d, at, 0);
    const lane surface_m = HALF * (wave_m + wave_beside(&now, source + SURFACE_PART, at, -unit(d)));
    const lane stream = stream_m_s(&now, place, d, terms.face.thickness, fast_m, level.transport[d]);
    const lane correction =
        multiply_add(stream, surface_m, wave) - fast_change(fast_m, level.transport[d], transport);
    EACH_LAYER(k) {
      transport.layer[k] =
          multiply_add(shares_of(wave_push(physics, fast_m)).layer[k], correction, transport.layer[k]);
    }
    finish_face(&now, &row, place, d, &terms, transport, &before.transport[d], &level.transport[d]);
  }

  const Layers eta = continued_eta(&now, &row, place, true, depth_m, inflow, outflow, before.eta, level.eta);
  finish_cell(&now, &row, place, true, depth_m, wave_m, 0, eta, &before.eta, &level.eta);
  store_level(basin, new_previous, place, before);
  store_level(basin, new_current, place, level);
}
