// On a CPU, work-groups take tiles from a shared counter. PoCL's own sharing hands one thread several and
// another none.
#include "kernels/base/values.cl"

#define TICKET_PARAMETERS global const Tile *tiles, const int tile_count, global int *next_ticket

// False once all tiles are taken. The last work-group to find that resets the counter for the next launch.
INLINE bool take_tile(TICKET_PARAMETERS, Tile* tile) {
  const int ticket = atomic_inc(next_ticket);
  if (ticket < tile_count) {
    *tile = tiles[ticket];
  } else if (ticket == tile_count + get_num_groups(0) - 1) {
    atomic_xchg(next_ticket, 0);
  }
  return ticket < tile_count;
}
