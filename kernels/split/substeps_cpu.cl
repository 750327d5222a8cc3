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

// A row in the ring.
typedef struct {
  Wave* waves;
  const bool* relaxes;
  int row;
  real per_area_m2;
} RingRow;

// The rows that one round has in a band.
typedef struct {
  Round round;
  const RingRow* rows;  // and then the next to the north
  int count;
  real felt_west[PATCH_ROWS];
} Stint;

// Lane `n` of those rows, in place. `felt_south` comes from the band before, and is left for the next.
INLINE void round_in_lane(const Pass* pass, Stint* stint, int n, int column, lane* felt_south) {
  const Round round = stint->round;
  lane south = *felt_south;
  _Pragma("nounroll") for (int j = 0; j < stint->count; ++j) {
    Wave* const own = stint->rows[j].waves + n;
    const Place place = {column, stint->rows[j].row};
    const bool relaxes = HAS_OPEN_SIDES && round.drift != ZERO && stint->rows[j].relaxes[n];
    Wave wave = *own;
    const lane east_flux = SHIFTED_EAST(wave.part[FLUX_PART + X], FIRST_OF(own[1].part[FLUX_PART + X]));
    const lane felt = move_surface(pass, round, place, relaxes, &wave, stint->rows[j].per_area_m2, east_flux,
                                   stint->rows[j + 1].waves[n].part[FLUX_PART + Y]);
    move_flux(pass, round, place, relaxes, &wave, X, SHIFTED_WEST(stint->felt_west[j], felt), felt);
    move_flux(pass, round, place, relaxes, &wave, Y, south, felt);
    stint->felt_west[j] = LAST_OF(felt);
    south = felt;
    UNROLLED(part, WAVE_PARTS) { own->part[part] = wave.part[part]; }
    EACH_DIRECTION(d) { own->carried[d] = wave.carried[d]; }
  }
  *felt_south = south;
}

INLINE void make_block(const Pass* pass, const Span* span, Stint* stints, int count,
                       lane (*felt_south)[GROUP_WIDTH]) {
  for (int lead = 0; lead < span->lanes + count - 1; ++lead) {
    for (int r = max(lead + 1 - span->lanes, 0); r < min(lead + 1, count); ++r) {
      round_in_lane(pass, &stints[r], lead - r, span->column[lead - r], &felt_south[r][lead - r]);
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

INLINE void pass_over_tile(const Pass* pass, Tile tile) {
  Wave ring[RING_ROWS][GROUP_WIDTH + 1];
  bool relaxes[RING_ROWS][GROUP_WIDTH];
  lane felt_south[ROUNDS][GROUP_WIDTH];
  Span span;
  plan_span(pass, tile, &span);
  const Layout layout = pass->basin.layout;
  const int rounds = pass->round_count;
  const int first_row = layout.periodic_y ? tile.south - rounds : max(tile.south - rounds, 0);
  const int last_row = layout.periodic_y ? tile.north + rounds - 1 : min(tile.north + rounds - 1, layout.ny);
#define IN_RING(j) (((j)-first_row) % RING_ROWS)
  for (int r = 0; r < rounds; ++r) {
    for (int n = 0; n < span.lanes; ++n) {
      felt_south[r][n] = ZERO;
    }
  }

  for (int band = first_row; band < tile.north + rounds; band += PATCH_ROWS) {
    for (int j = band; j < min(band + PATCH_ROWS, last_row + 1); ++j) {
      for (int n = 0; n < span.lanes; ++n) {
        const Place place = {span.column[n], row_of(&pass->basin, j)};
        ring[IN_RING(j)][n] = load_wave(pass, place, tile_holds(tile, span.first_column + n * LANES, j));
        relaxes[IN_RING(j)][n] = has_pull(pass, place);
        fetch_north(&pass->basin, pass->waves, WAVE_PLANES, pass->source, WAVE_PARTS, place);
        fetch_north(&pass->basin, pass->waves, WAVE_PLANES, DRIVE_PLANE, OUTFLOW_PLANE - DRIVE_PLANE, place);
      }
      ring[IN_RING(j)][span.lanes].part[FLUX_PART + X] = ZERO;
    }
    RingRow rows[RING_ROWS];  // from the last round's first
    const int lowest = band - rounds;
    for (int j = max(lowest, first_row); j < band + PATCH_ROWS; ++j) {
      rows[j - lowest] = (RingRow){ring[IN_RING(j)], relaxes[IN_RING(j)], row_of(&pass->basin, j),
                                   per_area_of(pass, row_of(&pass->basin, j))};
    }
    for (int first = 0; first < rounds; first += BLOCK_ROUNDS) {
      Stint stints[BLOCK_ROUNDS];
      const int count = min((int)BLOCK_ROUNDS, rounds - first);
      for (int r = first; r < first + count; ++r) {
        const int halo = rounds - 1 - r;  // the rows beyond the tile that later rounds still need
        const int south = max(max(band - 1 - r, tile.south - halo - 1), first_row);
        const int north = min(min(band + PATCH_ROWS - 1 - r, tile.north + halo), last_row);
        stints[r - first] =
            (Stint){round_of(pass->first_round + r, pass->substeps), rows + (south - lowest), north - south};
      }
      make_block(pass, &span, stints, count, felt_south + first);
    }
    for (int j = max(lowest, tile.south); j < min(lowest + PATCH_ROWS, tile.north); ++j) {
      for (int n = 0; n < span.lanes; ++n) {
        if (tile_holds(tile, span.first_column + n * LANES, j)) {
          store_wave(pass, (Place){span.column[n], j}, &ring[IN_RING(j)][n]);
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
