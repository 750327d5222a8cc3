// The beats of substeps_march.cl on NVIDIA, where a band is a warp. Its barriers count only the warps that
// have business there, so that none waits for one that is busy with memory.
//
// Before a first half, the bands that make a round meet the one that has just finished. Before a second half
// they meet the one that is about to begin. That may come many beats early, so those meetings take the other
// barriers in turn.
enum { FIRST_BARRIER = 0, SECOND_BARRIERS = 15 };

// How far ahead the cache is asked to fetch. More would only crowd it.
enum { FETCHED_BANDS = 4 };

typedef struct {
  int beat;
  int warps, second_barrier;  // of the last meeting halfway
} Clock;

INLINE void meet(int barrier, int warps) {
  __asm__ volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(GROUP_WIDTH * warps) : "memory");
}

// Those that meet before this beat, and halfway through the one before it.
INLINE int warps_before(const March* march, int beat) {
  return min(beat + 1, march->bands) - max(beat - march->pass.round_count, 0);
}

INLINE void meet_halfway(const March* march, Clock* clock) {
  clock->warps = warps_before(march, ++clock->beat);
  clock->second_barrier = clock->second_barrier == SECOND_BARRIERS ? 1 : clock->second_barrier + 1;
  meet(clock->second_barrier, clock->warps);
}

INLINE void make_rounds(March* march, Clock* clock, int rounds, int zone, Band* band) {
  _Pragma("nounroll") for (int n = 0; n < rounds; ++n) {
    const Round round = round_of(march->pass.first_round + n, march->pass.substeps);
    meet(FIRST_BARRIER, clock->warps);
    first_half(march, round, zone, band);
    meet_halfway(march, clock);
    second_half(march, round, zone, band);
  }
}

INLINE void fetch_band(const March* march, int number, bool may_relax) {
  const Pass* const pass = &march->pass;
  if (number < BANDS || number >= march->bands) {
    return;
  }
  UNROLLED(r, BAND_ROWS) {
    const int j = south_of(march, number) + r;
    const Place place = place_in(march, j);
    fetch(&pass->basin, pass->waves, WAVE_PLANES, pass->source, WAVE_PARTS, place);
    fetch(&pass->basin, pass->waves, WAVE_PLANES, DRIVE_PLANE, CARRIED_PLANE - DRIVE_PLANE, place);
    fetch(&pass->basin, pass->waves, WAVE_PLANES, PER_WET_PLANE, SUBGRID, place);
    if (pass->first_round > 0 && owns(march, j)) {
      fetch(&pass->basin, pass->waves, WAVE_PLANES, CARRIED_PLANE, 2, place);
    }
    if (may_relax && near_open_side(&pass->basin, place)) {
      fetch(&pass->basin, pass->waves, WAVE_PLANES, PULL_PLANE, OPEN_WAVE_PLANES - PULL_PLANE, place);
    }
  }
}

// A bit for each work-item of the warp.
INLINE uint ballot(bool own) {
  uint items;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                   : "=r"(items)
                   : "r"((uint)own)
                   : "memory");
  return items;
}

// Loads a band, and into its slots the zone of the `lanes` from the work-item `first` on. There is time to
// wait for memory only once. So each work-item takes one column of the zone, for which it has registers to
// spare.
INLINE void load_with_slots(const March* march, int number, int first, uint lanes, Band* band) {
  const Basin* const basin = &march->pass.basin;
  const int item = get_local_id(0);
  const bool takes_column = lanes >> item / LANES & 1;
  int first_column;
  __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;"
                   : "=r"(first_column)
                   : "r"(march->column), "r"(first));
  real values[BAND_ROWS][ZONE_PLANES];
  UNROLLED(r, BAND_ROWS) {
    const Place place = {first_column + (takes_column ? item : 0), row_of(basin, band->south + r)};
    UNROLLED(n, ZONE_PLANES) {
      values[r][n] = march->pass.waves[offset_of(basin, WAVE_PLANES, PULL_PLANE + n, place)];
    }
  }
  load_band(march, band);
  fetch_band(march, number + FETCHED_BANDS, true);
  real pulls = ZERO;
  UNROLLED(r, BAND_ROWS) {
    UNROLLED(n, ZONE_PLANES) {
      pulls += n < WAVE_PARTS ? values[r][n] : -ZERO;
      if (takes_column) {
        (*march->zone)[r][n].columns[item] = values[r][n];
      }
    }
  }
  const uint pulled_columns = ballot(takes_column && pulls > ZERO);
  band->slot = item - first;
  band->relaxes = (uint)band->slot < SLOTS && (pulled_columns >> band->slot * LANES & (1U << LANES) - 1);
}

// Loads a band, and returns how its warp relaxes.
INLINE int begin_band(const March* march, int number, bool may_relax, Band* band) {
  band->south = south_of(march, number);
  band->slot = 0;
  const uint near = may_relax ? ballot(is_near_a_side(march, band->south)) : 0;
  const int first = popcount((near - 1) & ~near);
  const bool fits = near != 0 && near >> first < 1U << SLOTS;
  if (fits) {
    load_with_slots(march, number, first, near >> first, band);
  } else {
    band->relaxes = near != 0 && relaxes_in(march, band->south);
    load_band(march, band);
    fetch_band(march, number + FETCHED_BANDS, may_relax);
  }
  return near == 0 || ballot(band->relaxes) == 0 ? NO_ZONE : fits ? ZONE_IN_SLOTS : ZONE_IN_MEMORY;
}

INLINE void make_band(March* march, int number, bool may_relax) {
  // Stops the compiler from working out addresses before the loop of bands, which it would then have to
  // spill.
  __asm__ volatile("" : "+r"(march->pass.source), "+r"(march->pass.first_round));
  Band band;
  const int zone = begin_band(march, number, may_relax, &band);
  answer_south(march, &band);
  Clock clock = {number, warps_before(march, number), 1 + (uint)number % SECOND_BARRIERS};
  if (number > 0) {
    meet(clock.second_barrier, clock.warps);
  }
  const int end = min(number + march->pass.round_count, beats_of(march));
  const int rounds = min(
      end - number, useful_rounds(&march->pass, march->own_south, march->own_north, band.south, BAND_ROWS));
  if (zone == NO_ZONE) {  // a loop for each, with no choice inside it
    make_rounds(march, &clock, rounds, NO_ZONE, &band);
  } else if (zone == ZONE_IN_SLOTS) {
    make_rounds(march, &clock, rounds, ZONE_IN_SLOTS, &band);
  } else {
    make_rounds(march, &clock, rounds, ZONE_IN_MEMORY, &band);
  }
  _Pragma("nounroll") while (clock.beat < end) {
    meet(FIRST_BARRIER, clock.warps);
    meet_halfway(march, &clock);
  }
  if (end < beats_of(march)) {
    meet(FIRST_BARRIER, clock.warps);
  }
  store_band(march, &band);
}

// All wait for the warp that changes bands, so merely asking about zones there slows them. The bands that are
// clear of the sides therefore have a loop of their own.
INLINE void make_bands(March* march) {
  const Layout layout = march->pass.basin.layout;
  const bool crosses_zone =
      HAS_OPEN_SIDES &&
      ballot(march->column < layout.nx &&
             near_open_side(&march->pass.basin, (Place){march->column, layout.interior_south})) != 0;
  const int first_clear =
      layout.interior_south > 0 ? (layout.interior_south - march->south + LAST_ROW) / BAND_ROWS : 0;
  const int end_clear = crosses_zone ? 0
                        : layout.interior_north < layout.ny
                            ? min((layout.interior_north - march->south) / BAND_ROWS, march->bands)
                            : march->bands;
  _Pragma("nounroll") for (int number = march->seat; number < march->bands; number += BANDS) {
    _Pragma("nounroll") for (; number >= first_clear && number < end_clear; number += BANDS) {
      make_band(march, number, false);
    }
    if (HAS_OPEN_SIDES && number < march->bands) {
      make_band(march, number, true);
    }
  }
}
