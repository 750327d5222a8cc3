// What happens to the tracers within a cell, before the sweeps and after them.
//
// They fill the mean thickness of the two levels, with all the water that is owed put back. `held` remembers
// that thickness, and so tells what has come from outside since. The host defines the entries of the budget.
#include "kernels/mixing/advection.cl"
#include "kernels/observe/energies.cl"

// Sets `result` to `owed`, with the water that takes the mean of the two levels `share` of the way to the
// newer.
kernel void owe_towards_newest(MIXING_PARAMETERS, global const real* previous, global const real* current,
                               const int only_member, const real share, global const real* owed,
                               global real* result) {
  BEGIN_MIXING
  const Row row = metrics_of(basin, at.y);
  const real span_s = only_member < 0 || only_member == basin->member
                          ? share * (ONE - weight_of_newer(physics)) * physics->step_s
                          : ZERO;
  EACH_DIRECTION(d) {
    const Layers flux = quarter_flux(&row, d,
                                     midway(load_layers(basin, previous, transport_plane(d), place),
                                            load_layers(basin, current, transport_plane(d), place)));
    EACH_LAYER(k) {
      store(basin, result, OWED_PLANES, d * LAYERS + k, place,
            load_own(basin, owed, OWED_PLANES, d * LAYERS + k, place) + 4 * span_s * flux.layer[k]);
    }
  }
}

// What an entry of the budget has added to the newest level, beyond its gain to the mean of the two.
INLINE lane lead_m(const Basin* basin, Place place, global const wide* budget, int entry) {
  if (entry < 0) {
    return ZERO;
  }
  const size_t offset = offset_of(basin, 2 * BUDGET_ENTRIES, 2 * entry + 1, place);
  return (ONE - weight_of_newer(&basin->physics)) *
         OF_LANES(JOIN(convert_, REAL))(*(global const wide_lane*)(budget + offset));
}

// What it has added since `seen` was last set: to the mean if the step `commits`, which sets that anew, and
// otherwise to the newest level.
INLINE lane gain_since_m(const Basin* basin, Place place, global const wide* budget, int entry,
                         global wide* seen, int plane, bool commits) {
  if (entry < 0) {
    return ZERO;
  }
  const wide_lane now =
      *(global const wide_lane*)(budget + offset_of(basin, 2 * BUDGET_ENTRIES, 2 * entry, place));
  global wide_lane* const then = (global wide_lane*)(seen + offset_of(basin, 2, plane, place));
  lane gain_m = OF_LANES(JOIN(convert_, REAL))(now - *then);
  if (commits) {
    *then = now;
  } else {
    gain_m += lead_m(basin, place, budget, entry);
  }
  return greater(gain_m, (lane)ZERO);
}

INLINE Layers with_owed_put_back(const Basin* basin, Spot at, global const real* owed, lane up_m, Layers h) {
  EACH_LAYER(k) {
    lane out_m3 = ZERO;
    EACH_DIRECTION(d) {
      out_m3 += load_beside(basin, owed, OWED_PLANES, d * LAYERS + k, at, unit(d)) -
                load_beside(basin, owed, OWED_PLANES, d * LAYERS + k, at, 0);
    }
    h.layer[k] = multiply_add(out_m3, metrics_of(basin, at.y).per_area_m2[X], h.layer[k]) +
                 (k == UPPER ? -up_m : up_m);
  }
  return h;
}

// Once `part` of the `whole` is water that has the value `other`.
INLINE lane mixed_with(lane value, lane other, lane part, lane whole) {
  return multiply_add(lesser(part * reciprocal(greater(whole, (lane)TINY)), (lane)ONE), other - value, value);
}

// The thicknesses that have joined the `held` water since the last step of mixing.
typedef struct {
  lane rain_m, rivers_m;
  Layers held, outside;
  lane thinned_m;  // what a side has taken from the upper layer
} Gains;

INLINE lane with_gains(const Mixing* mixing, Place place, const Gains* gains, int t, int k, lane value) {
  const lane upper_m = gains->held.layer[UPPER] + gains->rain_m + gains->rivers_m;
  if (k == UPPER && HAS_SOURCES) {
    value = mixed_with(value, (lane)number_of(mixing, of_tracer(t, RAIN_VALUE)),
                       gains->rain_m * number_of(mixing, of_tracer(t, RAIN_COUNTS)),
                       gains->held.layer[UPPER] + gains->rain_m);
    const lane counts = field_of(mixing, of_tracer(t, RIVER_COUNTS), place);
    value = mixed_with(value, field_of(mixing, of_tracer(t, RIVER_LOAD), place) / greater(counts, (lane)TINY),
                       gains->rivers_m * counts, upper_m);
  }
  if (HAS_OPEN_SIDES) {
    const lane outside = field_of(mixing, of_tracer(t, OUTSIDE_VALUE + k), place);
    if (k < LAYERS) {
      const lane come_m = gains->outside.layer[k];
      value = mixed_with(value, outside, come_m, come_m + (k == UPPER ? upper_m : gains->held.layer[k]));
    }
    // A side that undoes the deepening must undo its cooling too, or a storm would cool its zone without end.
    if (number_of(mixing, of_tracer(t, LAPSE)) != 0) {
      value = mixed_with(value, outside, gains->thinned_m, upper_m);
    }
  }
  return value;
}

// Sets the volumes that the sweeps begin with. With GAINS_WATER, what has come is mixed in first, and what
// has gone is left in until the sweeps are over: `gone` has its thickness. If `held` is null, nothing has
// come. Output gives what is `owed_to_newest`, and then the step commits nothing.
kernel void fill_cells(MIXING_PARAMETERS, global const real* previous, global const real* current,
                       global const real* owed, global const real* owed_upward, global const real* held,
                       global const wide* budget, global wide* seen, global const real* owed_to_newest,
                       global const real* tracers, global real* volumes, global real* gone,
                       global real* new_tracers) {
  BEGIN_MIXING
  const Row row = metrics_of(basin, at.y);
  const lane up_m = STRATA == 2 ? load(basin, owed_upward, 1, 0, place) : (lane)ZERO;
  Layers h = with_owed_put_back(basin, at, owed, up_m, middle_thickness(basin, previous, current, at, 0));
  const lane in_zone = HAS_OPEN_SIDES ? ONE - in_interior(basin, cell_of_spot(at)) : (lane)ZERO;
  if (GAINS_WATER && owed_to_newest) {
    h.layer[UPPER] += lead_m(basin, place, budget, RAIN_ENTRY) + lead_m(basin, place, budget, RIVER_ENTRY) +
                      lead_m(basin, place, budget, INFILTRATION_ENTRY);
    const Layers newest =
        with_owed_put_back(basin, at, owed_to_newest, up_m, thickness_beside(basin, current, at, 0));
    EACH_LAYER(k) { h.layer[k] = where(in_zone > ZERO, newest.layer[k], h.layer[k]); }
  }
  Gains gains = {gain_since_m(basin, place, budget, RAIN_ENTRY, seen, 0, !owed_to_newest),
                 gain_since_m(basin, place, budget, RIVER_ENTRY, seen, 1, !owed_to_newest)};
  EACH_LAYER(k) {
    lane full_m = greater(h.layer[k], (lane)ZERO);
    if (GAINS_WATER && held) {
      gains.held.layer[k] = load(basin, held, LAYERS, k, place);
      const lane inside_m = gains.held.layer[k] + (k == UPPER ? gains.rain_m + gains.rivers_m : (lane)ZERO);
      gains.outside.layer[k] = in_zone * greater(h.layer[k] - inside_m, (lane)ZERO);
      if (k == UPPER) {
        gains.thinned_m = in_zone * greater(inside_m - full_m, (lane)ZERO);
      }
      full_m =
          HAS_SOURCES ? greater(full_m, inside_m) : where(in_zone > ZERO, greater(full_m, inside_m), full_m);
      store(basin, gone, LAYERS, k, place, full_m - h.layer[k]);
    }
    const lane inside = basin->layout.periodic_x
                            ? (lane)ONE
                            : where(column_numbers(at.x) < (real)basin->layout.nx, ONE, ZERO);
    store(basin, volumes, LAYERS, k, place, inside * full_m * (row.dx_m * row.dy_m));
  }
  if (GAINS_WATER && held) {
    EACH_TRACER(t) {
      UNROLLED(k, STRATA) {
        const lane value = load(basin, tracers, TRACER_PLANES, t * STRATA + k, place);
        store(basin, new_tracers, TRACER_PLANES, t * STRATA + k, place,
              with_gains(&mixing, place, &gains, t, k, value));
      }
    }
  }
}

// dc/dt = gain - loss c, solved exactly. `exposed` is the layer's share of the surface, over its thickness.
INLINE lane reacted(const Mixing* mixing, Place place, int t, int k, lane exposed, real span_s, lane value) {
  const lane gain = field_of(mixing, of_tracer(t, SOURCE + k), place) +
                    field_of(mixing, of_tracer(t, SURFACE_FLUX), place) * exposed;
  if (is_zero(mixing, of_tracer(t, DECAY + k)) && is_zero(mixing, of_tracer(t, PISTON))) {
    return multiply_add(gain, span_s, value);
  }
  const lane loss = field_of(mixing, of_tracer(t, DECAY + k), place) +
                    field_of(mixing, of_tracer(t, PISTON), place) * exposed;
  const lane folds = greater(loss * span_s, (lane)TINY);
  const lane change = expm1(-folds);
  return multiply_add(gain, span_s * (-change / folds), multiply_add(change, value, value));
}

// The tracers follow the water across the interface, and then react. `gone`, `still_upward` and `dilution`
// may be null.
kernel void settle_tracers(MIXING_PARAMETERS, global const real* volumes, global const real* gone,
                           global const real* owed_upward, global const real* tracers, const real span_s,
                           global real* held, global real* still_upward, global real* new_tracers,
                           global real* dilution) {
  BEGIN_MIXING
  const real per_area_m2 = metrics_of(basin, at.y).per_area_m2[X];
  lane h[2] = {ZERO, STRATA > LAYERS ? (real)1e6f : ZERO};
  EACH_LAYER(k) {
    h[k] = greater(load(basin, volumes, LAYERS, k, place) * per_area_m2 -
                       (gone ? load(basin, gone, LAYERS, k, place) : (lane)ZERO),
                   (lane)ZERO);
  }
  const lane owed_m = STRATA == 2 ? load_own(basin, owed_upward, 1, 0, place) : (lane)ZERO;
  const lane up_m = lesser(greater(owed_m, -h[0]), h[1]);
  lane share[2];  // of each layer's water that is new to it
  UNROLLED(k, 2) {
    const lane got_m = greater(k == 0 ? up_m : -up_m, (lane)ZERO);
    share[k] = k < LAYERS ? saturated(got_m * reciprocal(greater(h[k] + got_m, (lane)TINY))) : (lane)ZERO;
    h[k] = greater(h[k] + (k == 0 ? up_m : -up_m), (lane)ZERO);
  }
  EACH_LAYER(k) { store(basin, held, LAYERS, k, place, h[k]); }
  if (STRATA == 2 && still_upward) {
    store(basin, still_upward, 1, 0, place, owed_m - up_m);
  }
  // The layers share the surface as they do the wind.
  const lane reached_m[2] = {lesser(h[0], (lane)physics->stress_depth_m),
                             lesser(greater(physics->stress_depth_m - h[0], (lane)ZERO), h[1])};
  const lane per_reach =
      reciprocal(greater(reached_m[0] + reached_m[1], (lane)reciprocal((lane)physics->per_calm_depth_m)));
  EACH_TRACER(t) {
    lane value[2];
    UNROLLED(k, 2) { value[k] = load_own(basin, tracers, TRACER_PLANES, t * STRATA + k % STRATA, place); }
    lane lifted[2];
    UNROLLED(k, 2) { lifted[k] = multiply_add(share[k], value[1 - k] - value[k], value[k]); }
    const real lapse = number_of(&mixing, of_tracer(t, LAPSE));
    if (lapse != 0) {  // the lower value is that just under the interface
      lifted[0] -= HALF * share[0] * lapse * up_m;
      lifted[1] = lapse > 0 ? lesser(value[1] - lapse * up_m, greater(value[0], value[1]))
                            : greater(value[1] - lapse * up_m, lesser(value[0], value[1]));
    }
    UNROLLED(k, STRATA) {
      const lane exposed = reached_m[k] * reciprocal(greater(h[k], (lane)TINY)) * per_reach;
      store(basin, new_tracers, TRACER_PLANES, t * STRATA + k, place,
            reacted(&mixing, place, t, k, exposed, span_s, lifted[k]));
    }
  }
  if (dilution) {
    lane jump = ZERO;
    EACH_TRACER(t) {
      jump += number_of(&mixing, of_tracer(t, BUOYANCY)) *
              (load_own(basin, new_tracers, TRACER_PLANES, t * STRATA, place) -
               load_own(basin, new_tracers, TRACER_PLANES, t * STRATA + STRATA - 1, place));
    }
    const lane lost = greater(physics->interface_gravity_m_s2 - greater(jump, (lane)ZERO), (lane)ZERO);
    store(basin, dilution, 1, 0, place, is_zero(&mixing, BOTTOM_RICHARDSON) ? (lane)ZERO : lost);
  }
}

// With FILL_VALUE where the layer is absent, and the rate of entrainment in a last plane. `upward` may be
// null.
kernel void show_mixing(MIXING_PARAMETERS, global const real* current, global const real* tracers,
                        global const real* upward, const real span_s, global real* shown) {
  BEGIN_MIXING
  const Layers h = thickness_beside(basin, current, at, 0);
  EACH_TRACER(t) {
    UNROLLED(k, STRATA) {
      store(basin, shown, TRACER_PLANES + 1, t * STRATA + k, place,
            where(h.layer[k % LAYERS] > physics->dry_thickness_m,
                  load(basin, tracers, TRACER_PLANES, t * STRATA + k, place), FILL_VALUE));
    }
  }
  store(basin, shown, TRACER_PLANES + 1, TRACER_PLANES, place,
        where(total(h) > physics->dry_thickness_m,
              upward ? load(basin, upward, 1, 0, place) / span_s : (lane)ZERO, FILL_VALUE));
}

// One work-item for each row, total and member. The totals are each tracer's, and then the volume by which
// the tracers' water departs from the newest level's. `result` is indexed [member][total][row].
kernel void total_tracer_rows(BASIN_PARAMETERS, global const real* current, global const real* held,
                              global const real* tracers, global wide* result) {
  const Basin basin = BASIN(get_global_id(2));
  const int j = get_global_id(0), t = get_global_id(1);
  if (j >= layout.ny) {
    return;
  }
  wide total_m = 0;
  for (int i = 0; i < layout.nx; i += LANES) {
    const Place place = {i, j};
    const Layers h = thickness(rest_thickness(&basin.physics, load_depth(&basin, place)),
                               load_layers(&basin, current, ETA_PLANE, place));
    EACH_LAYER(k) {
      const LaneParts own_m = {load(&basin, held, LAYERS, k, place)};
      const LaneParts other = {t < TRACERS ? load(&basin, tracers, TRACER_PLANES, t * STRATA + k, place)
                                           : h.layer[k]};
      for (int n = 0; n < min(LANES, layout.nx - i); ++n) {
        total_m += t < TRACERS ? (wide)own_m.each[n] * other.each[n] : fabs(own_m.each[n] - other.each[n]);
      }
    }
  }
  const Row row = metrics_of(&basin, j);
  result[(get_global_id(2) * (TRACERS + 1) + t) * layout.ny + j] = total_m * row.dx_m * row.dy_m;
}
