// The fused arrangement for CPUs. One work-item sweeps a whole tile with explicit vectors, and no barriers.
// It copies a band of rows into a ring that stays in cache, and every stage steps that band in place.
#include "kernels/step/march.cl"
#include "kernels/step/tickets.cl"

// A row is swept from west to east, so the lane to the west is the one before, and the one to the east is
// next in memory.
struct Exchange {
  lane west[EXCHANGE_SLOTS];
};

INLINE void from_west(Exchange* exchange, int slot, int count, const lane* own, lane* neighbours) {
  UNROLLED(n, count) {
    neighbours[n] = SHIFTED_WEST(LAST_OF(exchange->west[slot + n]), own[n]);
    exchange->west[slot + n] = own[n];
  }
}

INLINE void from_east(Exchange* exchange, int slot, int count, const lane* own, const lane* stored,
                      lane* neighbours) {
  UNROLLED(n, count) { neighbours[n] = SHIFTED_EAST(own[n], FIRST_OF(stored[n])); }
}

enum { BAND_ROWS = STAGES == 1 ? 1 : 4, RING_ROWS = BAND_ROWS + STAGES };

typedef struct {
  Levels levels;
  CellInputs inputs;
} Site;

typedef Site RingRow[GROUP_WIDTH];

// The lanes of a tile, halos included.
typedef struct {
  Tile tile;
  int lanes;
  int first_column, first_row, last_row;
  int column[GROUP_WIDTH];
} Sweep;

typedef struct {
  global const real *previous, *current;
  global real *new_previous, *new_current;
} Buffers;

INLINE int lane_start(const Sweep* sweep, int n) { return sweep->first_column + n * LANES; }
INLINE int ring_slot(const Sweep* sweep, int j) { return (j - sweep->first_row + 1) % RING_ROWS; }

INLINE void read_row(const Step* step, const Sweep* sweep, int j, const Buffers* buffers, Site* sites) {
  const int row = row_of(&step->basin, j);
  for (int n = 0; n < sweep->lanes; ++n) {
    const Place place = {sweep->column[n], row};
    sites[n].levels.previous = load_level(&step->basin, buffers->previous, place);
    sites[n].levels.current = load_level(&step->basin, buffers->current, place);
    sites[n].inputs = load_inputs(step, place);
  }
}

INLINE void write_row(const Basin* basin, const Sweep* sweep, int j, const Site* sites,
                      const Buffers* buffers) {
  for (int n = (sweep->tile.west - sweep->first_column) / LANES; lane_start(sweep, n) < sweep->tile.east;
       ++n) {
    const Place place = {sweep->column[n], j};
    store_level(basin, buffers->new_previous, place, sites[n].levels.previous);
    store_level(basin, buffers->new_current, place, sites[n].levels.current);
  }
}

// For the long step of a split step, which waits for memory more than for arithmetic.
INLINE void fetch_inputs(const Step* step, global const real* previous, global const real* current,
                         Place place) {
  enum { AIR_PLANES = HAS_AIR_PRESSURE ? PRESSURE_PLANE + 1 : 2 * HAS_WIND };
  const Basin* const basin = &step->basin;
  fetch(basin, previous, LEVEL_PLANES, 0, LEVEL_PLANES, place);
  fetch(basin, current, LEVEL_PLANES, 0, LEVEL_PLANES, place);
  fetch(basin, basin->depth, 1, 0, 1, place);
  fetch(basin, step->around.weather_before, WEATHER_PLANES, 0, AIR_PLANES, place);
  fetch(basin, step->around.weather_after, WEATHER_PLANES, 0, WEATHER_VARIES ? AIR_PLANES : 0, place);
}

// `north` is a row of its own, so that each value is stored as soon as it is known instead of being spilled.
INLINE void step_row(const Step* step, const Sweep* sweep, const Buffers* buffers, int j,
                     const Carried* restrict own, Carried* restrict north, Site* restrict sites,
                     const Site* restrict north_sites) {
  const int stored_row = row_of(&step->basin, j);
  const Row row = metrics_of(&step->basin, stored_row);
  const int stored_north = row_of(&step->basin, j + 1);
  const Row north_row = metrics_of(&step->basin, stored_north);
  const int lanes = sweep->lanes, first_column = sweep->first_column;
  const Tile tile = sweep->tile;
  Exchange exchange = {{0}};
  for (int n = 0; n < lanes; ++n) {
    const Place place = {sweep->column[n], stored_row};
    const bool owns = tile_holds(tile, first_column + n * LANES, j);
    if (SPLIT) {
      const Place next = {place.column, row_of(&step->basin, j + 2)};
      fetch_inputs(step, buffers->previous, buffers->current, next);
      fetch_north(&step->basin, step->around.plain, LEVEL_PLANES, TRANSPORT_PLANE, 2 * LAYERS, place);
      fetch_north(&step->basin, step->around.waves, WAVE_PLANES, WAVE_PLANE, WAVE_PARTS, place);
      fetch_north(&step->basin, step->around.waves, WAVE_PLANES, DRIVE_PLANE, CARRIED_PLANE - DRIVE_PLANE,
                  place);
    }
    take_in(step, &exchange, &north_row, (Place){place.column, stored_north}, &own[n], &north_sites[n].levels,
            north_sites[n].inputs, &north[n]);
    const Sample sample =
        give_back(step, &exchange, &row, place, owns, &own[n], &own[n + 1], &north[n], &sites[n].levels);
    if (owns) {
      accumulate(&step->basin, step->around.accumulated, place, &sample);
    }
  }
}

// The halo stops at a wall. Only the corners on the eastern and northern ones need a cell beyond it.
INLINE void plan_sweep(const Basin* basin, Tile tile, int step_count, Sweep* sweep) {
  const bool walled = !basin->layout.periodic_x;
  const int end = walled ? min(tile.east + step_count, basin->layout.nx + 1) : tile.east + step_count;
  sweep->tile = tile;
  sweep->first_column = walled ? max(tile.west - WEST_HALO, 0) : tile.west - WEST_HALO;
  sweep->first_row = first_row_in(tile, step_count, 0);
  sweep->last_row = last_row_in(tile, step_count, 0);
  if (!basin->layout.periodic_y) {
    sweep->first_row = max(sweep->first_row, 0);
    sweep->last_row = min(sweep->last_row, basin->layout.ny);
  }
  sweep->lanes = (end - sweep->first_column + LANES - 1) / LANES;
  for (int n = 0; n < sweep->lanes; ++n) {
    sweep->column[n] = column_of(basin, lane_start(sweep, n));
  }
}

INLINE void pass_over_tile(const Step* steps, int step_count, Tile tile, const Buffers* buffers) {
  RingRow ring[RING_ROWS];
  Carried carried_rows[STAGES + 1][GROUP_WIDTH + 1];
  Carried* carried[STAGES];
  Carried* spare = carried_rows[STAGES];
  Sweep sweep;
  plan_sweep(&steps->basin, tile, step_count, &sweep);
  for (int n = 0; n < sweep.lanes; ++n) {
    ring[0][n].levels = (Levels){0};
  }
  spare[sweep.lanes] = (Carried){0};
  for (int stage = 0; stage < step_count; ++stage) {
    carried[stage] = carried_rows[stage];
    for (int n = 0; n <= sweep.lanes; ++n) {
      carried[stage][n] = (Carried){0};
    }
  }

  const int last_row = last_row_in(tile, step_count, 0);
  for (int band = sweep.first_row; band <= last_row; band += BAND_ROWS) {
    const int band_end = min(band + BAND_ROWS, last_row + 1);
    for (int stage = 0; stage < step_count; ++stage) {  // each is one row behind the one before
      const Step now = steps[stage];
      const int first_in = max(max(band - stage, sweep.first_row), first_row_in(tile, step_count, stage));
      const int last_in = min(band_end - stage - 1, sweep.last_row);
      for (int j = first_in - 1; j < last_in; ++j) {
        Site* const sites = ring[ring_slot(&sweep, j)];
        Site* const north_sites = ring[ring_slot(&sweep, j + 1)];
        if (stage == 0) {
          read_row(&now, &sweep, j + 1, buffers, north_sites);
        }
        Carried* const own = carried[stage];
        step_row(&now, &sweep, buffers, j, own, spare, sites, north_sites);
        carried[stage] = spare;
        spare = own;
        if (!SPLIT && stage == step_count - 1 && j >= tile.south) {
          write_row(&now.basin, &sweep, j, sites, buffers);
        }
      }
    }
  }
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void step_fused(STEP_PARAMETERS, TICKET_PARAMETERS) {
  const Buffers buffers = {previous, current, new_previous, new_current};
  for (Tile tile; take_tile(tiles, tile_count, next_ticket, &tile);) {
    Step steps[STAGES];
    for (int stage = 0; stage < step_count; ++stage) {
      steps[stage] = (Step)STEP(tile.member, stage);
    }
    pass_over_tile(steps, step_count, tile, &buffers);
  }
}
