// The fused arrangement for GPUs. A work-group is a pipeline over one tile: each of its STAGES rows of
// GROUP_WIDTH work-items makes one step, and hands the rows that it finishes to the next through local
// memory. A work-item thus keeps the registers of one step, however many steps a pass makes.
#include "kernels/step/exchange_gpu.cl"
#include "kernels/step/march.cl"

enum {
  PLANES = LANES_IN(Levels),
  PLANES_A_STAGE = (PLANES + STAGES - 1) / STAGES,  // all stages share the first one's reading
  INBOX_ROWS = 3,  // the row being stepped, the one taken in, and one arriving
  // A lone stage of two flooding layers has no registers for that row, which must then wait in the cache.
  LOADS_LATE = ON_NVIDIA && SPLIT && WET_DRY && TWO_LAYERS && sizeof(lane) > sizeof(float)
};

typedef lane InboxRow[PLANES][GROUP_WIDTH];

INLINE Levels read_inbox(local InboxRow* row) {
  AS_LANES(Levels) levels;
  UNROLLED(n, PLANES) { levels.each[n] = (*row)[n][get_local_id(0)]; }
  return levels.whole;
}

INLINE void write_inbox(local InboxRow* row, Levels whole) {
  const AS_LANES(Levels) levels = {whole};
  UNROLLED(n, PLANES) { (*row)[n][get_local_id(0)] = levels.each[n]; }
}

typedef struct {
  lane plane[PLANES_A_STAGE];
} Portion;

INLINE Portion load_portion(const Basin* basin, global const real* previous, global const real* current,
                            int first_plane, Place place) {
  Portion portion;
  UNROLLED(n, PLANES_A_STAGE) {
    // Where portions line up with levels, the compiler sees one address and fixed offsets from it.
    const bool in_one_level = LEVEL_PLANES % PLANES_A_STAGE == 0 && PLANES % STAGES == 0;
    const int plane = in_one_level ? first_plane : min(first_plane + n, PLANES - 1);
    portion.plane[n] = load(basin, plane < LEVEL_PLANES ? previous : current, LEVEL_PLANES,
                            plane % LEVEL_PLANES + (in_one_level ? n : 0), place);
  }
  return portion;
}

INLINE void deliver_portion(local InboxRow* row, int first_plane, Portion portion) {
  UNROLLED(n, PLANES_A_STAGE) {
    if (PLANES % STAGES == 0 || first_plane + n < PLANES) {
      (*row)[first_plane + n][get_local_id(0)] = portion.plane[n];
    }
  }
}

// A row's metrics take the same way as its levels, so that no stage waits for global memory after the
// barrier.
typedef union {
  Row row;
  real each[sizeof(Row) / sizeof(real)];
} RowParts;

enum {
  ROW_METRICS = sizeof(Row) / sizeof(real),
  METRICS_AN_ITEM = (ROW_METRICS + GROUP_WIDTH - 1) / GROUP_WIDTH
};

// One work-item's part of a row's metrics.
typedef struct {
  real each[METRICS_AN_ITEM];
} Metrics;

// The compiler may not know the size of a group, so it is told where no work-item is left over.
INLINE bool carries_metric(int n) {
  return ROW_METRICS % GROUP_WIDTH == 0 || get_local_id(0) + n * GROUP_WIDTH < ROW_METRICS;
}
INLINE int metric_to_carry(int n) { return carries_metric(n) ? get_local_id(0) + n * GROUP_WIDTH : 0; }

INLINE Metrics load_metric(const Basin* basin, int row) {
  Metrics metrics;
  UNROLLED(n, METRICS_AN_ITEM) {
    metrics.each[n] = ((global const RowParts*)basin->rows)[line_of(basin, row)].each[metric_to_carry(n)];
  }
  return metrics;
}

INLINE void deliver_metric(local RowParts* row, Metrics metrics) {
  UNROLLED(n, METRICS_AN_ITEM) {
    if (carries_metric(n)) {
      row->each[metric_to_carry(n)] = metrics.each[n];
    }
  }
}

// The accumulated variables of a row stay in local memory while it passes through the stages, so a pass reads
// and writes them once. Stages are two rows apart, and the ring's one spare row is the one arriving.
enum { RING_ROWS = 2 * STAGES, ACCUMULATED_A_STAGE = (ACCUMULATED_PLANES + STAGES - 1) / STAGES };

typedef lane RingRow[ACCUMULATED_PLANES > 0 ? ACCUMULATED_PLANES : 1][GROUP_WIDTH];

// The offset keeps the rows of the southern halo positive.
INLINE uint ring_row(int j) { return (uint)(j + 4 * RING_ROWS) % RING_ROWS; }

// A stage's part of the reading. Cells of other tiles may be changing, so their work-items read the row of
// land beyond the grid, which spares the loads a branch.
INLINE Accumulated load_arrivals(const Step* step, int stage, Tile tile, int i, int j) {
  const bool owns = tile_holds(tile, i, j);
  const Place source = {owns ? i : 0, owns ? j : step->basin.layout.ny};
  Accumulated values;
  UNROLLED(n, ACCUMULATED_A_STAGE) {
    values.plane[n] = load_own(&step->basin, step->around.accumulated, ACCUMULATED_PLANES,
                               min(stage + n * STAGES, ACCUMULATED_PLANES - 1), source);
  }
  return values;
}

INLINE void deliver_arrivals(local RingRow* row, int stage, Accumulated values) {
  UNROLLED(n, ACCUMULATED_A_STAGE) {
    if (stage + n * STAGES < ACCUMULATED_PLANES) {
      (*row)[stage + n * STAGES][get_local_id(0)] = values.plane[n];
    }
  }
}

// Returns whether any bit has changed.
INLINE bool update_in_ring(local RingRow* row, const Sample* sample, Accumulated* values) {
  union {
    Accumulated whole;
    uint bits[sizeof(Accumulated) / sizeof(uint)];
  } before, after;
  UNROLLED(n, ACCUMULATED_PLANES) { before.whole.plane[n] = (*row)[n][get_local_id(0)]; }
  *values = after.whole = updated(before.whole, sample);
  UNROLLED(n, ACCUMULATED_PLANES) { (*row)[n][get_local_id(0)] = values->plane[n]; }
  uint changes = 0;
  UNROLLED(n, (int)(ACCUMULATED_PLANES * sizeof(lane) / sizeof(uint))) {
    changes |= before.bits[n] ^ after.bits[n];
  }
  return changes != 0;
}

// NVIDIA's compiler heeds a limit on registers only when the size of a group is left open.
#if !LIMITS_REGISTERS
__attribute__((reqd_work_group_size(GROUP_WIDTH, STAGES, 1)))
#endif
kernel void
step_fused(STEP_PARAMETERS, global const Tile* tiles) {
  local InboxRow inbox[STAGES][INBOX_ROWS];
  local RowParts metrics[STAGES][INBOX_ROWS];
  local RingRow ring[RING_ROWS];
  const int stage = STAGES > 1 ? UNIFORM(get_local_id(1)) : 0;
#if WARP_SHUFFLES
  Exchange exchange;
#else
  local real edges[STAGES][EXCHANGE_SLOTS][GROUP_WIDTH];
  Exchange exchange = {edges[stage]};
#endif
  const Tile tile = tiles[get_group_id(0)];

  const Step now = STEP(tile.member, stage);
  const Basin* const basin = &now.basin;
  const int i = tile.west - WEST_HALO + (int)get_local_id(0) * LANES;
  const int column = column_of(basin, i);
  const int first_plane = stage * PLANES_A_STAGE;

  // The first stage takes in row `lead`. Each later one is two rows behind: one for the stencil, one for the
  // barrier.
  int lead = first_row_in(tile, step_count, 0);
  const int last_lead = tile.north + 2 * (step_count - 1);
  Place north = {column, row_of(basin, lead - 2 * stage)};
  Place place = north;
  const Place first = {column, row_of(basin, lead)};
  const Portion first_portion = load_portion(basin, previous, current, first_plane, first);
  const Metrics first_metric = load_metric(basin, north.row);
  CellInputs inputs = load_inputs(&now, north);

  Carried carried = {0};
  const Levels nothing = {0};
  UNROLLED(n, INBOX_ROWS) {
    write_inbox(&inbox[stage][n], nothing);
    deliver_metric(&metrics[stage][n], first_metric);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  int stepped = 0, taken = 1, arriving = 2;
  deliver_portion(&inbox[0][taken], first_plane, first_portion);

#if SPLIT  // its body is long, and each warp fetches those instructions for itself
  _Pragma("unroll 1")
#else
  _Pragma("unroll 2")
#endif
      for (; lead <= last_lead; ++lead) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);  // global: stages update `entrained` in turn
    const int j = lead - 2 * stage - 1;
    // Start the loads for the next round, so that this round's arithmetic hides them.
    const Place next_lead = {column, row_of(basin, lead + 1)};
    const Place next_north = {column, row_of(basin, j + 2)};
    Portion portion;
    if (LOADS_LATE) {
      fetch(basin, previous, LEVEL_PLANES, 0, LEVEL_PLANES, next_lead);
      fetch(basin, current, LEVEL_PLANES, 0, LEVEL_PLANES, next_lead);
    } else {
      portion = load_portion(basin, previous, current, first_plane, next_lead);
    }
    const CellInputs next_inputs = load_inputs(&now, next_north);
    const Metrics metric = load_metric(basin, next_north.row);
    const Accumulated arrivals = load_arrivals(&now, stage, tile, i, lead);

    // Stages that have not begun, or are done, work on stale rows that nobody keeps: that costs less than a
    // branch.
    const Row north_row = metrics[stage][taken].row;
    const Levels north_levels = read_inbox(&inbox[stage][taken]);
    Carried north_carried;
    take_in(&now, &exchange, &north_row, north, &carried, &north_levels, inputs, &north_carried);
    const Row row = metrics[stage][stepped].row;
    Levels levels = read_inbox(&inbox[stage][stepped]);
    const bool owns = stage < step_count && tile_holds(tile, i, j);
    const Sample sample =
        give_back(&now, &exchange, &row, place, owns, &carried, &carried, &north_carried, &levels);
    Accumulated gathered;
    const bool has_news = update_in_ring(&ring[ring_row(j)], &sample, &gathered);

    if (STAGES > 1 && stage + 1 < step_count) {
      write_inbox(&inbox[stage + 1][arriving], levels);
    } else if (owns) {
      if (has_news || STAGES > 1) {  // few cells reach a new peak in any one step
        store_accumulated(basin, accumulated, place, gathered);
      }
      if (!SPLIT) {
        store_level(basin, new_previous, place, levels.previous);
        store_level(basin, new_current, place, levels.current);
      }
    }
    carried = north_carried;
    deliver_portion(&inbox[0][arriving], first_plane,
                    LOADS_LATE ? load_portion(basin, previous, current, first_plane, next_lead) : portion);
    deliver_metric(&metrics[stage][arriving], metric);
    deliver_arrivals(&ring[ring_row(lead)], stage, arrivals);

    inputs = next_inputs;
    place = north;
    north = next_north;
    const int freed = stepped;
    stepped = taken;
    taken = arriving;
    arriving = freed;
  }
}
