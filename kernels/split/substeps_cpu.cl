// The substeps on a CPU. One work-item sweeps a tile from south to north, with a ring of rows that stays in
// cache. It takes in PATCH_ROWS rows at a time, and then makes each round of the pass one row behind the
// last. BLOCK_ROUNDS rounds go east together, each one lane behind the last, so that their lanes stay in the
// innermost cache.
#include "kernels/split/waves.cl"
#include "kernels/step/tickets.cl"

enum { RING_ROWS = ROUNDS + PATCH_ROWS + 1, BLOCK_ROUNDS = 6 };

// The lanes of a tile, halos included.
typedef struct {
  int first_column, lanes;
  int column[GROUP_WIDTH];
} Span;

// A row in the ring. `zone` is set only for the lanes that relax.
typedef struct {
  Wave waves[GROUP_WIDTH + 1];
  real per_area_m2;
  bool relaxes[GROUP_WIDTH];
  Relaxation (*zone)[WAVE_PARTS];
} RingRow;

// The rows that one round has in a band.
typedef struct {
  Round round;
  RingRow* const* rows;  // and then the next to the north
  int count;
  const bool* relaxes;  // by lane: whether it may in any of them
  real felt_west[PATCH_ROWS];
} Stint;

// Lane `n` of those rows, in place. `felt_south` comes from the band before, and is left for the next. All
// surfaces move before any flux, since one row's long chain of operations would leave the processor idle.
INLINE void round_in_lane(Stint* stint, Round round, int count, bool may_relax, int n, lane* felt_south) {
  RingRow* rows[PATCH_ROWS + 1];
  UNROLLED(j, PATCH_ROWS + 1) { rows[j] = stint->rows[j]; }
  lane felt[PATCH_ROWS + 1];
  lane north = felt[0] = *felt_south;
  UNROLLED(j, PATCH_ROWS) {
    if (j < count) {
      Wave* const own = rows[j]->waves + n;
      Wave wave = *own;
      const lane east_flux = SHIFTED_EAST(wave.part[FLUX_PART + X], FIRST_OF(own[1].part[FLUX_PART + X]));
      lane rise_m =
          drift(&wave, round, rows[j]->per_area_m2, east_flux, rows[j + 1]->waves[n].part[FLUX_PART + Y]);
      if (may_relax && rows[j]->relaxes[n]) {
        rise_m += relax_part(rows[j]->zone[n][SURFACE_PART], round, &wave, SURFACE_PART);
      }
      north = felt[j + 1] = felt_surface(&wave, round, rise_m);
      own->part[SURFACE_PART] = wave.part[SURFACE_PART];
      EACH_DIRECTION(d) { own->carried[d] = wave.carried[d]; }
    }
  }
  *felt_south = north;
  UNROLLED(j, PATCH_ROWS) {
    if (j < count) {
      Wave* const own = rows[j]->waves + n;
      kick(own, round, X, SHIFTED_WEST(stint->felt_west[j], felt[j + 1]), felt[j + 1]);
      kick(own, round, Y, felt[j], felt[j + 1]);
      stint->felt_west[j] = LAST_OF(felt[j + 1]);
      if (may_relax && rows[j]->relaxes[n]) {
        EACH_DIRECTION(d) { relax_part(rows[j]->zone[n][FLUX_PART + d], round, own, FLUX_PART + d); }
      }
    }
  }
}

INLINE void make_block(const Span* span, Stint* stints, int count, lane (*felt_south)[GROUP_WIDTH]) {
  for (int lead = 0; lead < span->lanes + count - 1; ++lead) {
    for (int r = max(lead + 1 - span->lanes, 0); r < min(lead + 1, count); ++r) {
      Stint* const stint = &stints[r];
      const int n = lead - r;
      const bool may_relax = HAS_OPEN_SIDES && stint->relaxes[n] && stint->round.drift != ZERO;
      if (stint->count == PATCH_ROWS && stint->round.kick == ONE && !may_relax) {  // as most are
        round_in_lane(stint, (Round){ZERO, ONE, ONE}, PATCH_ROWS, false, n, &felt_south[r][n]);
      } else {
        round_in_lane(stint, stint->round, stint->count, may_relax, n, &felt_south[r][n]);
      }
    }
  }
}

// The halo stops at a wall.
INLINE void plan_span(const Pass* pass, Tile tile, Span* span) {
  const Layout layout = pass->basin.layout;
  const int west = tile.west - (pass->round_count + LANES - 1) / LANES * LANES;
  const int east = tile.east + pass->round_count;
  span->first_column = layout.periodic_x ? west : max(west, 0);
  span->lanes = ((layout.periodic_x ? east : min(east, layout.nx)) - span->first_column + LANES - 1) / LANES;
  for (int n = 0; n < span->lanes; ++n) {
    span->column[n] = column_of(&pass->basin, span->first_column + n * LANES);
  }
}

INLINE void read_row(const Pass* pass, Tile tile, const Span* span, int j, RingRow* row) {
  const int stored_row = row_of(&pass->basin, j);
  row->per_area_m2 = per_area_of(pass, stored_row);
  for (int n = 0; n < span->lanes; ++n) {
    const Place place = {span->column[n], stored_row};
    row->waves[n] = load_wave(pass, place, tile_holds(tile, span->first_column + n * LANES, j));
    row->relaxes[n] = has_pull(pass, place);
    if (HAS_OPEN_SIDES && row->relaxes[n]) {
      UNROLLED(part, WAVE_PARTS) { row->zone[n][part] = load_relaxation(pass, place, part); }
    }
    fetch_north(&pass->basin, pass->waves, WAVE_PLANES, pass->source, WAVE_PARTS, place);
    fetch_north(&pass->basin, pass->waves, WAVE_PLANES, DRIVE_PLANE, OUTFLOW_PLANE - DRIVE_PLANE, place);
  }
  row->waves[span->lanes].part[FLUX_PART + X] = ZERO;
}

INLINE void pass_over_tile(const Pass* pass, Tile tile) {
  RingRow ring[RING_ROWS];
  Relaxation zones[RING_ROWS][HAS_OPEN_SIDES ? GROUP_WIDTH : 1][WAVE_PARTS];
  lane felt_south[ROUNDS][GROUP_WIDTH];
  Span span;
  plan_span(pass, tile, &span);
  const Layout layout = pass->basin.layout;
  const int rounds = pass->round_count;
  const int first_row = layout.periodic_y ? tile.south - rounds : max(tile.south - rounds, 0);
  const int last_row = layout.periodic_y ? tile.north + rounds - 1 : min(tile.north + rounds - 1, layout.ny);
#define IN_RING(j) (ring + ((j)-first_row) % RING_ROWS)
  for (int r = 0; r < RING_ROWS; ++r) {
    ring[r].zone = zones[r];
  }
  for (int r = 0; r < rounds; ++r) {
    for (int n = 0; n < span.lanes; ++n) {
      felt_south[r][n] = ZERO;
    }
  }

  for (int band = first_row; band < tile.north + rounds; band += PATCH_ROWS) {
    for (int j = band; j < min(band + PATCH_ROWS, last_row + 1); ++j) {
      read_row(pass, tile, &span, j, IN_RING(j));
    }
    RingRow* rows[RING_ROWS + PATCH_ROWS];  // from the last round's first
    const int lowest = band - rounds;
    for (int j = 0; j < RING_ROWS + PATCH_ROWS; ++j) {
      rows[j] = IN_RING(max(lowest + j, first_row));
    }
    for (int first = 0; first < rounds; first += BLOCK_ROUNDS) {
      Stint stints[BLOCK_ROUNDS];
      bool relaxes[BLOCK_ROUNDS][GROUP_WIDTH];
      const int count = min((int)BLOCK_ROUNDS, rounds - first);
      for (int r = first; r < first + count; ++r) {
        const int halo = rounds - 1 - r;  // the rows beyond the tile that later rounds still need
        const int south = max(max(band - 1 - r, tile.south - halo - 1), first_row);
        const int north = min(min(band + PATCH_ROWS - 1 - r, tile.north + halo), last_row);
        Stint* const stint = &stints[r - first];
        *stint = (Stint){round_of(pass->first_round + r, pass->substeps),
                         rows + min(south - lowest, (int)RING_ROWS - 1), north - south, relaxes[r - first]};
        for (int n = 0; HAS_OPEN_SIDES && n < GROUP_WIDTH; ++n) {
          relaxes[r - first][n] = false;
        }
        for (int j = 0; HAS_OPEN_SIDES && j < stint->count; ++j) {
          for (int n = 0; n < span.lanes; ++n) {
            relaxes[r - first][n] |= stint->rows[j]->relaxes[n];
          }
        }
      }
      make_block(&span, stints, count, felt_south + first);
    }
    for (int j = max(lowest, tile.south); j < min(lowest + PATCH_ROWS, tile.north); ++j) {
      for (int n = 0; n < span.lanes; ++n) {
        if (tile_holds(tile, span.first_column + n * LANES, j)) {
          store_wave(pass, (Place){span.column[n], j}, &IN_RING(j)->waves[n]);
        }
      }
    }
  }
#undef IN_RING
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void make_substeps(PASS_PARAMETERS, TICKET_PARAMETERS) {
  for (Tile tile; take_tile(tiles, tile_count, next_ticket, &tile);) {
    const Pass pass = PASS(tile.member);
    pass_over_tile(&pass, tile);
  }
}
