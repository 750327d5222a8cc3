// The fused arrangement for CPUs. One work-item sweeps a whole tile with explicit vectors, and no barriers.
// It copies a band of rows into a ring that stays in cache, and every stage steps that band in place.
#include "kernels/step/march.cl"

// A row is swept from west to east, so the lane to the west is the one before, and the one to the east still
// carries row j.
struct Exchange {
  real west[EXCHANGE_SLOTS];
};

INLINE void from_west(Exchange* exchange, int slot, int count, const lane* own, lane* neighbours) {
  UNROLLED(n, count) {
    neighbours[n] = SHIFTED_WEST(exchange->west[slot + n], own[n]);
    exchange->west[slot + n] = LAST_OF(own[n]);
  }
}

INLINE void from_east(Exchange* exchange, int slot, int count, const lane* own, lane* neighbours) {
  UNROLLED(n, count) { neighbours[n] = SHIFTED_EAST(own[n], FIRST_OF(own[n + LANES_IN(Carried)])); }
}

enum { BAND_ROWS = 8, RING_ROWS = BAND_ROWS + STAGES };

typedef struct {
  Levels levels;
  Setting setting;
} Site;

typedef Site RingRow[GROUP_WIDTH];

// The lanes of a tile, halos included.
typedef struct {
  Tile tile;
  int lanes;
  int first_row;
  int column[GROUP_WIDTH];
} Sweep;

INLINE int lane_start(const Sweep* sweep, int n) { return sweep->tile.west - WEST_HALO + n * LANES; }
INLINE int ring_slot(const Sweep* sweep, int j) { return (j - sweep->first_row + 1) % RING_ROWS; }

INLINE void read_row(const Step* step, const Sweep* sweep, int j, global const real* previous,
                     global const real* current, Site* sites) {
  const int row = row_of(&step->basin, j);
  for (int n = 0; n < sweep->lanes; ++n) {
    const Place place = {sweep->column[n], row};
    sites[n].levels.previous = load_level(&step->basin, previous, place);
    sites[n].levels.current = load_level(&step->basin, current, place);
    sites[n].setting = load_setting(step, place);
  }
}

INLINE void write_row(const Basin* basin, const Sweep* sweep, int j, const Site* sites,
                      global real* new_previous, global real* new_current) {
  for (int n = WEST_HALO / LANES; lane_start(sweep, n) < sweep->tile.east; ++n) {
    const Place place = {sweep->column[n], j};
    store_level(basin, new_previous, place, sites[n].levels.previous);
    store_level(basin, new_current, place, sites[n].levels.current);
  }
}

INLINE void step_row(const Step* step, const Sweep* sweep, int j, Carried* restrict carried,
                     Site* restrict sites, const Site* restrict north_sites) {
  const int stored_row = row_of(&step->basin, j);
  const Row row = metrics_of(&step->basin, stored_row);
  const Row north_row = metrics_of(&step->basin, row_of(&step->basin, j + 1));
  Exchange exchange = {{0}};
  for (int n = 0; n < sweep->lanes; ++n) {
    const Place place = {sweep->column[n], stored_row};
    const bool owns = tile_holds(sweep->tile, lane_start(sweep, n), j);
    Carried north =
        take_in(step, &exchange, &north_row, &carried[n], &north_sites[n].levels, north_sites[n].setting);
    sites[n].levels = give_back(step, &exchange, &row, place, owns, &carried[n], &north, &sites[n].levels);
    carried[n] = north;
  }
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void step_fused(STEP_PARAMETERS,
                                                                      global const Tile* tiles) {
  RingRow ring[RING_ROWS];
  Carried carried[STAGES][GROUP_WIDTH + 1];
  Sweep sweep;
  sweep.tile = tiles[get_group_id(0)];
  const Tile tile = sweep.tile;
  const Step first = STEP(tile.member, 0);
  sweep.lanes = (WEST_HALO + tile.east - tile.west + STAGES + LANES - 1) / LANES;
  sweep.first_row = first_row_in(tile, step_count, 0);
  for (int n = 0; n < sweep.lanes; ++n) {
    sweep.column[n] = column_of(&first.basin, lane_start(&sweep, n));
    clear_lanes((lane*)&ring[0][n].levels, LANES_IN(Levels));
  }
  for (int stage = 0; stage < step_count; ++stage) {
    for (int n = 0; n <= sweep.lanes; ++n) {
      clear_lanes((lane*)&carried[stage][n], LANES_IN(Carried));
    }
  }

  const int last_row = last_row_in(tile, step_count, 0);
  for (int band = sweep.first_row; band <= last_row; band += BAND_ROWS) {
    const int band_end = min(band + BAND_ROWS, last_row + 1);
    for (int stage = 0; stage < step_count; ++stage) {  // each is one row behind the one before
      const Step now = STEP(tile.member, stage);
      for (int j = max(band - stage, first_row_in(tile, step_count, stage)) - 1; j < band_end - stage - 1;
           ++j) {
        Site* const sites = ring[ring_slot(&sweep, j)];
        Site* const north_sites = ring[ring_slot(&sweep, j + 1)];
        if (stage == 0) {
          read_row(&now, &sweep, j + 1, previous, current, north_sites);
        }
        step_row(&now, &sweep, j, carried[stage], sites, north_sites);
        if (stage == step_count - 1 && j >= tile.south) {
          write_row(&now.basin, &sweep, j, sites, new_previous, new_current);
        }
      }
    }
  }
}
