// What the energy budget counts, and where.
#include "kernels/base/storage.cl"

// 1 in the cells that lie in no zone, and on the walls beside them.
INLINE lane in_interior(const Basin* basin, int2 at) {
  const Layout layout = basin->layout;
  const lane i = column_numbers(at.x);
  const bool in_rows =
      (at.y >= layout.interior_south || layout.interior_south == 0) && at.y < layout.interior_north;
  const real west = layout.interior_west > 0 ? layout.interior_west : -1;
  return where((i >= west) & (i < (real)(layout.periodic_x ? layout.nx : layout.interior_east)),
               in_rows ? ONE : ZERO, ZERO);
}

// Each layer's value, weighted by its density.
INLINE lane weighted_total(const Physics* physics, Layers a, Layers b) {
  const lane upper = a.layer[UPPER] * b.layer[UPPER];
  return TWO_LAYERS ? upper + a.layer[LOWER] * b.layer[LOWER] * (1 / physics->density_ratio) : upper;
}

INLINE lane potential_energy(const Physics* physics, Layers a, Layers b) {
  const lane upper = physics->gravity_m_s2 * a.layer[UPPER] * b.layer[UPPER];
  return HALF * (TWO_LAYERS ? upper + physics->interface_gravity_m_s2 / physics->density_ratio *
                                          a.layer[LOWER] * b.layer[LOWER]
                            : upper);
}
