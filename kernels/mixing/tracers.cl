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

// What an entry of the budget has added since `seen` was last set. That is done now if the step `commits`.
INLINE lane gain_since_m(const Basin* basin, Place place, global const wide* budget, int entry,
                         global wide* seen, int plane, bool commits) {
  if (entry < 0) {
    return ZERO;
  }
  const wide_lane now =
      *(global const wide_lane*)(budget + offset_of(basin, 2 * BUDGET_ENTRIES, 2 * entry, place));
  global wide_lane* const then = (global wide_lane*)(seen + offset_of(basin, 2, plane, place));
  const lane gain_m = OF_LANES(JOIN(convert_, REAL))(now - *then);
  if (commits) {
    *then = now;
  }
  return greater(gain_m, (lane)ZERO);
}

// Sets the volumes that the sweeps begin with. With GAINS_WATER, what has come is mixed in first, and what
// has gone is left in until the sweeps are over: `gone` has its thickness. If `held` is null, nothing has
// come.
kernel void fill_cells(MIXING_PARAMETERS, global const real* previous, global const real* current,
                       global const real* owed, global const real* owed_upward, global const real* held,
                       global const wide* budget, global wide* seen, const int commits,
                       global const real* tracers, global real* volumes, global real* gone,
                       global real* new_tracers) {
  BEGIN_MIXING
  const Row row = metrics_of(basin, at.y);
  Layers h = middle_thickness(basin, previous, current, at, 0);
  const lane up_m = STRATA == 2 ? load(basin, owed_upward, 1, 0, place) : (lane)ZERO;
  EACH_LAYER(k) {
    lane out_m3 = ZERO;
    EACH_DIRECTION(d) {
      out_m3 += load_beside(basin, owed, OWED_PLANES, d * LAYERS + k, at, unit(d)) -
                load(basin, owed, OWED_PLANES, d * LAYERS + k, place);
    }
    h.layer[k] = multiply_add(out_m3, row.per_area_m2[X], h.layer[k]) + (k == UPPER ? -up_m : up_m);
  }
  const lane rain_m = gain_since_m(basin, place, budget, RAIN_ENTRY, seen, 0, commits);
  const lane river_m = gain_since_m(basin, place, budget, RIVER_ENTRY, seen, 1, commits);
  const lane in_zone = HAS_OPEN_SIDES ? ONE - in_interior(basin, cell_of_spot(at)) : (lane)ZERO;
  EACH_LAYER(k) {
    lane full_m = greater(h.layer[k], (lane)ZERO);
    if (GAINS_WATER && held) {
      const lane inside_m =
          load(basin, held, LAYERS, k, place) + (k == UPPER ? rain_m + river_m : (lane)ZERO);
      const lane outside_m = in_zone * greater(h.layer[k] - inside_m, (lane)ZERO);
      full_m =
          HAS_SOURCES ? greater(full_m, inside_m) : where(in_zone > ZERO, greater(full_m, inside_m), full_m);
      store(basin, gone, LAYERS, k, place, full_m - h.layer[k]);
      EACH_TRACER(t) {
        const lane value = load(basin, tracers, TRACER_PLANES, t * STRATA + k, place);
        lane gain = any_lane(outside_m > ZERO)
                        ? outside_m * (field_of(&mixing, of_tracer(t, OUTSIDE_VALUE + k), place) - value)
                        : (lane)ZERO;
        if (k == UPPER && HAS_SOURCES) {
          gain += rain_m * number_of(&mixing, of_tracer(t, RAIN_COUNTS)) *
                      (number_of(&mixing, of_tracer(t, RAIN_VALUE)) - value) +
                  river_m * (field_of(&mixing, of_tracer(t, RIVER_LOAD), place) -
                             field_of(&mixing, of_tracer(t, RIVER_COUNTS), place) * value);
        }
        store(basin, new_tracers, TRACER_PLANES, t * STRATA + k, place,
              value + gain * reciprocal(greater(full_m, (lane)TINY)));
        if (STRATA > LAYERS) {
          store(basin, new_tracers, TRACER_PLANES, 2 * t + 1, place,
                load(basin, tracers, TRACER_PLANES, 2 * t + 1, place));
        }
      }
    }
    const lane inside = basin->layout.periodic_x
                            ? (lane)ONE
                            : where(column_numbers(at.x) < (real)basin->layout.nx, ONE, ZERO);
    store(basin, volumes, LAYERS, k, place, inside * full_m * (row.dx_m * row.dy_m));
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
  return multiply_add(gain - loss * value, span_s * decay_share(loss * span_s), value);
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
    share[k] = k < LAYERS ? got_m * reciprocal(greater(h[k] + got_m, (lane)TINY)) : (lane)ZERO;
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
  const lane wet = where(total(h) > physics->dry_thickness_m, ONE, ZERO);
  EACH_TRACER(t) {
    UNROLLED(k, STRATA) {
      store(basin, shown, TRACER_PLANES + 1, t * STRATA + k, place,
            where(wet * h.layer[k % LAYERS] > ZERO,
                  load(basin, tracers, TRACER_PLANES, t * STRATA + k, place), FILL_VALUE));
    }
  }
  store(basin, shown, TRACER_PLANES + 1, TRACER_PLANES, place,
        where(wet > ZERO, upward ? load(basin, upward, 1, 0, place) / span_s : (lane)ZERO, FILL_VALUE));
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
