// What the two tuned kernels of the substeps on a GPU share. Each round spoils one more cell on every side of
// a tile, so its halo is as wide as there are rounds.
#include "kernels/split/waves.cl"
#include "kernels/step/exchange_gpu.cl"

// The south-west corner of a tile's halo, which ends with the first land beyond a wall.
INLINE int2 halo_corner(const Pass* pass, Tile tile) {
  const Layout layout = pass->basin.layout;
  const int west = tile.west - (pass->round_count + LANES - 1) / LANES * LANES;
  const int south = tile.south - pass->round_count;
  return (int2)(layout.periodic_x ? west : max(west, -LANES), layout.periodic_y ? south : max(south, -1));
}

// Of `count` rows from `south` on. The further they lie out in the halo of a tile's own rows, the sooner they
// are spoilt.
INLINE int useful_rounds(const Pass* pass, int own_south, int own_north, int south, int count) {
  return pass->round_count - max(own_south - south - count, south - own_north + 1);
}
