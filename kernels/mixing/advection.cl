// Carries the tracers with the water that has crossed each face, in a sweep along one direction.
//
// `owed` holds the volumes, in m³, that have crossed without their tracers, as the transports of a level lie.
// No cell sends more than it holds, and the rest stays owed.
#include "kernels/mixing/mixing.cl"

#define OWED_PLANES (2 * LAYERS)

// A lane and those up to two cells on either side of it.
typedef struct {
  lane of[5];
} Five;
enum { OWN = 2 };

INLINE Five load_five(const Basin* basin, global const real* buffer, int planes, int plane, Spot at,
                      int direction) {
  Five five;
  const Place own = {at.x, at.y};
  five.of[OWN] = load(basin, buffer, planes, plane, own);
  UNROLLED(away, 2) {
    const Place before = {direction == X ? column_of(basin, at.x - 1 - away) : at.x,
                          direction == X ? at.y : row_of(basin, at.y - 1 - away)};
    const Place after = {direction == X ? column_of(basin, at.x + LANES + away) : at.x,
                         direction == X ? at.y : row_of(basin, at.y + 1 + away)};
    five.of[OWN - 1 - away] =
        direction == X ? SHIFTED_WEST(buffer[offset_of(basin, planes, plane, before)], five.of[OWN - away])
                       : load(basin, buffer, planes, plane, before);
    five.of[OWN + 1 + away] =
        direction == X ? SHIFTED_EAST(five.of[OWN + away], buffer[offset_of(basin, planes, plane, after)])
                       : load(basin, buffer, planes, plane, after);
  }
  return five;
}

// Where the sums of the sections' faces lie. `sums` is null without sections.
typedef struct {
  global const SummedSpan* spans;
  global wide* sums;
} Sections;

INLINE void add_to_sections(const Basin* basin, Sections sections, Place place, int direction, int tracer,
                            int k, lane load) {
  if (sections.sums) {
    const SummedSpan span = sections.spans[place.row];
    if (place.column >= span.west && place.column < span.east) {
      const size_t list = ((size_t)(basin->member * 2 + direction) * TRACERS + tracer) * LAYERS + k;
      *(global wide_lane*)(sections.sums + 2 * list * sections.spans[basin->layout.ny].first + span.first +
                           (place.column - span.west)) += widened(load);
    }
  }
}

// Half the change across a cell, by van Leer's monotonised centred limiter.
INLINE lane half_change(lane jump_before, lane jump_after) {
  const lane most = where(jump_before * jump_after > ZERO, lesser(fabs(jump_before), fabs(jump_after)), ZERO);
  return lesser(greater((real)0.25f * (jump_before + jump_after), -most), most);
}

// Remaps a line in each cell, so that every result is a mean of old values. `still_owed` may be null.
INLINE void sweep(const Mixing* mixing, Spot at, int direction, global const real* volumes,
                  global const real* owed, global const real* tracers, Sections sections,
                  global real* new_volumes, global real* still_owed, global real* new_tracers) {
  const Basin* const basin = &mixing->basin;
  const Place place = {at.x, at.y};
  real dry_m3[5];
  UNROLLED(n, 5) {
    const Row row = metrics_of(basin, direction == X ? at.y : row_of(basin, at.y + n - OWN));
    dry_m3[n] = basin->physics.dry_thickness_m * row.dx_m * row.dy_m;
  }
  EACH_LAYER(k) {
    const Five volume = load_five(basin, volumes, LAYERS, k, at, direction);
    const Five asked =
        load_five(basin, owed, OWED_PLANES, direction * LAYERS + k, at, direction);  // on the face before
    lane able[3];  // of the cell before, its own and the one after
    UNROLLED(n, 3) {
      const lane out = greater(-asked.of[n + 1], (lane)ZERO) + greater(asked.of[n + 2], (lane)ZERO);
      able[n] = where(volume.of[n + 1] < out, volume.of[n + 1] * reciprocal(greater(out, (lane)TINY)), ONE);
    }
    lane forth[2], backward[2];  // through its own two faces
    UNROLLED(side, 2) {
      forth[side] = greater(asked.of[OWN + side], (lane)ZERO) * able[side];
      backward[side] = greater(-asked.of[OWN + side], (lane)ZERO) * able[side + 1];
    }
#define SHARE_OF(part, n) lesser((part)*reciprocal(greater(volume.of[n], (lane)TINY)), (lane)ONE)
    const lane lost_behind = SHARE_OF(forth[BEFORE], OWN - 1),
               lost_ahead = SHARE_OF(backward[AFTER], OWN + 1);
    const lane lost_back = SHARE_OF(backward[BEFORE], OWN), lost_forth = SHARE_OF(forth[AFTER], OWN);
    const lane kept = greater(volume.of[OWN] - backward[BEFORE] - forth[AFTER], (lane)ZERO);
    const lane after = kept + forth[BEFORE] + backward[AFTER];
    const lane per_after = reciprocal(greater(after, (lane)TINY));
    store(basin, new_volumes, LAYERS, k, place, after);
    if (still_owed) {
      store(basin, still_owed, OWED_PLANES, direction * LAYERS + k, place,
            asked.of[OWN] - (forth[BEFORE] - backward[BEFORE]));
    }
    EACH_TRACER(t) {
      const Five value = load_five(basin, tracers, TRACER_PLANES, t * STRATA + k, at, direction);
      lane jump[4], half_of[3];
      UNROLLED(n, 4) {
        jump[n] = where((volume.of[n] > dry_m3[n]) & (volume.of[n + 1] > dry_m3[n + 1]),
                        value.of[n + 1] - value.of[n], ZERO);
      }
      UNROLLED(n, 3) { half_of[n] = half_change(jump[n], jump[n + 1]); }
      const lane own = value.of[OWN];
      const lane from_behind = multiply_add(half_of[0], ONE - lost_behind, value.of[OWN - 1]);
      const lane from_ahead = multiply_add(-half_of[2], ONE - lost_ahead, value.of[OWN + 1]);
      const lane gain = kept * half_of[1] * (lost_back - lost_forth) + forth[BEFORE] * (from_behind - own) +
                        backward[AFTER] * (from_ahead - own);
      // Rounding alone could pass the neighbours' values, and make a dye negative.
      const lane least = lesser(own, lesser(value.of[OWN - 1], value.of[OWN + 1]));
      const lane most = greater(own, greater(value.of[OWN - 1], value.of[OWN + 1]));
      store(basin, new_tracers, TRACER_PLANES, t * STRATA + k, place,
            lesser(greater(multiply_add(gain, per_after, own), least), most));
      add_to_sections(
          basin, sections, place, direction, t, k,
          forth[BEFORE] * from_behind - backward[BEFORE] * (own - half_of[1] * (ONE - lost_back)));
      if (STRATA > LAYERS) {
        store(basin, new_tracers, TRACER_PLANES, 2 * t + 1, place,
              load(basin, tracers, TRACER_PLANES, 2 * t + 1, place));
      }
    }
  }
}

// Through the thinner cell, and through no shut face.
INLINE void diffuse(const Mixing* mixing, Spot at, int direction, global const real* level,
                    global const real* volumes, global const real* tracers, real span_s, Sections sections,
                    global real* new_tracers) {
  const Basin* const basin = &mixing->basin;
  const Place place = {at.x, at.y};
  const real per_spacing_m = metrics_of(basin, at.y).per_spacing_m[direction];
  lane open[2];
  UNROLLED(side, 2) {
    open[side] =
        lesser(opening_beside(basin, level, at, side * unit(direction), direction).narrows.ratio, (lane)ONE);
  }
  EACH_TRACER(t) {
    const real share = fmin(
        number_of(mixing, of_tracer(t, DIFFUSIVITY)) * span_s * per_spacing_m * per_spacing_m, (real)0.25f);
    UNROLLED(k, STRATA) {
      lane value = load(basin, tracers, TRACER_PLANES, t * STRATA + k, place);
      if (k < LAYERS) {
        const lane volume = load(basin, volumes, LAYERS, k, place);
        lane gain[2];
        UNROLLED(side, 2) {
          const int2 shift = (2 * side - 1) * unit(direction);
          gain[side] = narrowed(open[side],
                                share * lesser(volume, load_beside(basin, volumes, LAYERS, k, at, shift))) *
                       (load_beside(basin, tracers, TRACER_PLANES, t * STRATA + k, at, shift) - value);
        }
        add_to_sections(basin, sections, place, direction, t, k, gain[BEFORE]);
        value += (gain[BEFORE] + gain[AFTER]) * reciprocal(greater(volume, (lane)TINY));
      }
      store(basin, new_tracers, TRACER_PLANES, t * STRATA + k, place, value);
    }
  }
}

#define SWEEP_KERNELS(name, direction)                                                                      \
  kernel void sweep_##name(MIXING_PARAMETERS, global const real* volumes, global const real* owed,          \
                           global const real* tracers, global const SummedSpan* spans, global wide* sums,   \
                           global real* new_volumes, global real* still_owed, global real* new_tracers) {   \
    BEGIN_MIXING                                                                                            \
    sweep(&mixing, at, direction, volumes, owed, tracers, (Sections){spans, sums}, new_volumes, still_owed, \
          new_tracers);                                                                                     \
  }                                                                                                         \
  kernel void diffuse_##name(MIXING_PARAMETERS, global const real* level, global const real* volumes,       \
                             global const real* tracers, const real span_s, global const SummedSpan* spans, \
                             global wide* sums, global real* new_tracers) {                                 \
    BEGIN_MIXING                                                                                            \
    diffuse(&mixing, at, direction, level, volumes, tracers, span_s, (Sections){spans, sums}, new_tracers); \
  }
SWEEP_KERNELS(east, X)
SWEEP_KERNELS(north, Y)
