// The substeps on a CPU. One work-item sweeps a tile from south to north, with a ring of rows that stays in
// cache. It takes in PATCH_ROWS rows at a time, and then makes each round of the pass one row behind the
// last.
#include "kernels/split/waves.cl"
#include "kernels/step/tickets.cl"

enum { RING_ROWS = ROUNDS + PATCH_ROWS + 1 };

// The lanes of a tile, halos included.
typedef struct {
  int first_column, lanes;
  int column[GROUP_WIDTH];
} Span;

// A round for one row, in place. `felt_south` comes from the row before, and is left for the next.
INLINE void round_in_row(const Pass* pass, Round round, const Span* span, int j, Wave* restrict own,
                         const Wave* restrict north, lane* restrict felt_south) {
  const int row = row_of(&pass->basin, j);
  const real per_area_m2 = per_area_of(pass, row);
  lane felt_west = ZERO;
  for (int n = 0; n < span->lanes; ++n) {
    const Place place = {span->column[n], row};
    const bool relaxes = relaxes_at(pass, place);
    Wave wave = own[n];
    const lane east_flux = SHIFTED_EAST(wave.part[FLUX_PART + X], FIRST_OF(own[n + 1].part[FLUX_PART + X]));
    const lane felt = move_surface(pass, round, place, relaxes, &wave, per_area_m2, east_flux,
                                   north[n].part[FLUX_PART + Y]);
    move_flux(pass, round, place, relaxes, &wave, X, SHIFTED_WEST(LAST_OF(felt_west), felt), felt);
    move_flux(pass, round, place, relaxes, &wave, Y, felt_south[n], felt);
    felt_south[n] = felt_west = felt;
    UNROLLED(part, WAVE_PARTS) { own[n].part[part] = wave.part[part]; }
    EACH_DIRECTION(d) { own[n].carried[d] = wave.carried[d]; }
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
  lane felt_south[ROUNDS][GROUP_WIDTH];
  Span span;
  plan_span(pass, tile, &span);
  const Layout layout = pass->basin.layout;
  const int rounds = pass->round_count;
  const int first_row = layout.periodic_y ? tile.south - rounds : max(tile.south - rounds, 0);
  const int last_row = layout.periodic_y ? tile.north + rounds - 1 : min(tile.north + rounds - 1, layout.ny);
#define RING_ROW(j) ring[((j)-first_row) % RING_ROWS]
  for (int r = 0; r < rounds; ++r) {
    for (int n = 0; n < span.lanes; ++n) {
      felt_south[r][n] = ZERO;
    }
  }

  for (int band = first_row; band < tile.north + rounds; band += PATCH_ROWS) {
    for (int j = band; j < min(band + PATCH_ROWS, last_row + 1); ++j) {
      for (int n = 0; n < span.lanes; ++n) {
        const Place place = {span.column[n], row_of(&pass->basin, j)};
        RING_ROW(j)[n] = load_wave(pass, place, tile_holds(tile, span.first_column + n * LANES, j));
        fetch_north(&pass->basin, pass->waves, WAVE_PLANES, pass->source, WAVE_PARTS, place);
        fetch_north(&pass->basin, pass->waves, WAVE_PLANES, DRIVE_PLANE, OUTFLOW_PLANE - DRIVE_PLANE, place);
      }
      RING_ROW(j)[span.lanes].part[FLUX_PART + X] = ZERO;
    }
    for (int r = 0; r < rounds; ++r) {
      const Round round = round_of(pass->first_round + r, pass->substeps);
      const int halo = rounds - 1 - r;  // the rows beyond the tile that later rounds still need
      const int end = min(min(band + PATCH_ROWS - 1 - r, tile.north + halo), last_row);
      for (int j = max(max(band - 1 - r, tile.south - halo - 1), first_row); j < end; ++j) {
        round_in_row(pass, round, &span, j, RING_ROW(j), RING_ROW(j + 1), felt_south[r]);
        for (int n = 0; halo == 0 && n < span.lanes; ++n) {
          if (tile_holds(tile, span.first_column + n * LANES, j)) {
            const Place place = {span.column[n], j};
            store_wave(pass, place, &RING_ROW(j)[n]);
          }
        }
      }
    }
  }
#undef RING_ROW
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void make_substeps(PASS_PARAMETERS, TICKET_PARAMETERS) {
  for (Tile tile; take_tile(tiles, tile_count, next_ticket, &tile);) {
    const Pass pass = PASS(tile.member);
    pass_over_tile(&pass, tile);
  }
}
