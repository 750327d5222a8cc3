// The matrix product C = Vᵀ·A, that is C[m][n] = the sum over k of V[k][m] * A[k][n].
//
//          V (depth x M)          A (depth x N)            C (M x N)
//        +----+------+          +------+----+           +------+----+
//      k |####|      |        k |      |####|           |      |####| <- a work-group's tile of C,
//        +----+      |          |      +----+           |      +----+    TILE_M x TILE_N
//        |           |          |           |           |           |
//
// A work-group walks down both matrices TILE_K rows at a time, and holds those rows in local memory. While it
// multiplies them, the next rows are already on their way into registers. Each work-item keeps a block of
// BLOCK_M x BLOCK_N results in registers.
//
// A long sum in float32 loses digits, so it is made in three stages: runs of RUN_TERMS terms, parts of
// PART_TERMS terms, and then the parts, with their rounding errors kept. The order does not depend on the
// tiling, and so neither do the bits. Rows are padded to whole lanes.
#include "kernels/base/real.cl"

#define ITEMS_M (TILE_M / BLOCK_M)
#define ITEMS_N (TILE_N / BLOCK_N)
#define ITEMS (ITEMS_M * ITEMS_N)
#define V_WIDTH (TILE_M / LANES)
#define A_WIDTH (TILE_N / LANES)
#define FETCHES(width) ((TILE_K * (width) + ITEMS - 1) / ITEMS)
#define EACH_RESULT(m, n) UNROLLED(m, BLOCK_M) UNROLLED(n, BLOCK_N / LANES)

// This work-item's share of the tile that starts at row `k` and at lane `first`. Beyond the matrix it is
// zero.
#define FETCH(registers, matrix, row_lanes, first, width, k)                                            \
  UNROLLED(n, FETCHES(width)) {                                                                         \
    const int row = (k) + (item + n * ITEMS) / (width);                                                 \
    const int column = (first) + (item + n * ITEMS) % (width);                                          \
    registers[n] = row < end && column < (row_lanes) ? matrix[row * (row_lanes) + column] : (lane)ZERO; \
  }

#define PUT(tile, registers, width)                                             \
  UNROLLED(n, FETCHES(width)) {                                                 \
    if (TILE_K * (width) % ITEMS == 0 || item + n * ITEMS < TILE_K * (width)) { \
      tile[item + n * ITEMS] = registers[n];                                    \
    }                                                                           \
  }

// Group z sums part z of the rows, into parts[z][M][N]. Where V is A, `symmetric` skips tiles under the
// diagonal.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void multiply_parts(
    global const lane* restrict v, global const lane* restrict a, const int v_lanes, const int a_lanes,
    const int depth, const int symmetric, global lane* restrict parts) {
  // Two of each, so that one barrier a step is enough: one is filled while slower items still read the other.
  local lane v_tiles[2][TILE_K * V_WIDTH];
  local lane a_tiles[2][TILE_K * A_WIDTH];
  const int v_first = get_group_id(1) * V_WIDTH;
  const int a_first = get_group_id(0) * A_WIDTH;
  const int start = get_group_id(2) * PART_TERMS;
  const int end = symmetric && v_first >= a_first + A_WIDTH ? start : min(start + PART_TERMS, depth);
  // A block's lanes lie a row of items apart, so that neighbouring items read neighbouring memory.
  const int item = get_local_id(0);
  const int item_m = item / ITEMS_N;
  const int item_n = item % ITEMS_N;

  lane v_next[FETCHES(V_WIDTH)];
  lane a_next[FETCHES(A_WIDTH)];
  FETCH(v_next, v, v_lanes, v_first, V_WIDTH, start)
  FETCH(a_next, a, a_lanes, a_first, A_WIDTH, start)
  lane total[BLOCK_M][BLOCK_N / LANES];
  lane run[BLOCK_M][BLOCK_N / LANES];
  EACH_RESULT(m, n) { total[m][n] = run[m][n] = ZERO; }

  for (int k = start; k < end; k += TILE_K) {
    local lane* const v_tile = v_tiles[k / TILE_K & 1];
    local lane* const a_tile = a_tiles[k / TILE_K & 1];
    PUT(v_tile, v_next, V_WIDTH)
    PUT(a_tile, a_next, A_WIDTH)
    barrier(CLK_LOCAL_MEM_FENCE);
    FETCH(v_next, v, v_lanes, v_first, V_WIDTH, k + TILE_K)
    FETCH(a_next, a, a_lanes, a_first, A_WIDTH, k + TILE_K)

    UNROLLED(row, TILE_K) {
      LaneParts left[BLOCK_M / LANES];
      lane right[BLOCK_N / LANES];
      UNROLLED(m, BLOCK_M / LANES) { left[m].all = v_tile[row * V_WIDTH + m * ITEMS_M + item_m]; }
      UNROLLED(n, BLOCK_N / LANES) { right[n] = a_tile[row * A_WIDTH + n * ITEMS_N + item_n]; }
      EACH_RESULT(m, n) { run[m][n] = multiply_add(left[m / LANES].each[m % LANES], right[n], run[m][n]); }
    }
    if ((k + TILE_K) % RUN_TERMS == 0 || k + TILE_K >= end) {
      EACH_RESULT(m, n) {
        total[m][n] += run[m][n];
        run[m][n] = ZERO;
      }
    }
  }

  global lane* const part = parts + get_group_id(2) * v_lanes * LANES * a_lanes;
  EACH_RESULT(m, n) {
    const int row = (v_first + m / LANES * ITEMS_M + item_m) * LANES + m % LANES;
    const int column = a_first + n * ITEMS_N + item_n;
    if (row < v_lanes * LANES && column < a_lanes) {
      part[row * a_lanes + column] = total[m][n];
    }
  }
}

// Adds the parts in order to a sum that is held as `high` + `low`. `low` gathers the exact rounding error of
// each addition (Knuth's two-sum). `kept` tells how many of the two hold an earlier sum.
kernel void add_parts(global const lane* restrict parts, const int count, const int size, const int kept,
                      global lane* restrict high, global lane* restrict low) {
  const int index = get_global_id(0);
  if (index >= size) {
    return;
  }
  lane sum = kept > 0 ? high[index] : (lane)ZERO;
  lane error = kept > 1 ? low[index] : (lane)ZERO;
  for (int part = 0; part < count; ++part) {
    const lane term = parts[(size_t)part * size + index];
    const lane next = sum + term;
    const lane taken = next - sum;
    error += (sum - (next - taken)) + (term - taken);
    sum = next;
  }
  high[index] = sum;
  low[index] = error;
}
