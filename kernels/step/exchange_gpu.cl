// How a row of GROUP_WIDTH work-items on a GPU passes values to its western and eastern neighbours.
#include "kernels/base/real.cl"

#if WARP_SHUFFLES  // a row of work-items is one NVIDIA warp

struct Exchange {
  int unused;
};

#define SHUFFLE(name, instruction)                                                           \
  INLINE uint name##_bits(uint bits) {                                                       \
    uint moved;                                                                              \
    __asm__ volatile(instruction : "=r"(moved) : "r"(bits));                                 \
    return moved;                                                                            \
  }                                                                                          \
  INLINE real name(real value) {                                                             \
    union {                                                                                  \
      real value;                                                                            \
      uint bits[sizeof(real) / sizeof(uint)];                                                \
    } parts = {value};                                                                       \
    UNROLLED(n, sizeof(real) / sizeof(uint)) { parts.bits[n] = name##_bits(parts.bits[n]); } \
    return parts.value;                                                                      \
  }
SHUFFLE(west_item, "shfl.sync.up.b32 %0, %1, 1, 0, 0xffffffff;")
SHUFFLE(east_item, "shfl.sync.down.b32 %0, %1, 1, 31, 0xffffffff;")
// Tells the compiler that a value is the same across the warp, which frees registers and spares it
// divergence.
SHUFFLE(first_item, "shfl.sync.idx.b32 %0, %1, 0, 31, 0xffffffff;")
#define UNIFORM(number) ((int)first_item_bits(number))

INLINE void from_west(struct Exchange* exchange, int slot, int count, const lane* own, lane* neighbours) {
  UNROLLED(n, count) { neighbours[n] = SHIFTED_WEST(west_item(LAST_OF(own[n])), own[n]); }
}

INLINE void from_east(struct Exchange* exchange, int slot, int count, const lane* own, const lane* stored,
                      lane* neighbours) {
  UNROLLED(n, count) { neighbours[n] = SHIFTED_EAST(own[n], east_item(FIRST_OF(own[n]))); }
}

#else

#define UNIFORM(number) ((int)(number))

struct Exchange {
  local real (*edges)[GROUP_WIDTH];  // by slot
};

INLINE void from_west(struct Exchange* exchange, int slot, int count, const lane* own, lane* neighbours) {
  const int item = get_local_id(0);
  UNROLLED(n, count) { exchange->edges[slot + n][item] = LAST_OF(own[n]); }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED(n, count) { neighbours[n] = SHIFTED_WEST(exchange->edges[slot + n][max(item - 1, 0)], own[n]); }
}

INLINE void from_east(struct Exchange* exchange, int slot, int count, const lane* own, const lane* stored,
                      lane* neighbours) {
  const int item = get_local_id(0);
  UNROLLED(n, count) { exchange->edges[slot + n][item] = FIRST_OF(own[n]); }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED(n, count) {
    neighbours[n] = SHIFTED_EAST(own[n], exchange->edges[slot + n][min(item + 1, GROUP_WIDTH - 1)]);
  }
}

#endif
