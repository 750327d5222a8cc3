// What passes between the slabs' devices. All slabs must make these calls in the same order.
#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

/// Some planes of the rows on either side of a slab's own.
struct Halo {
  const Planes& planes;
  int rows;
  int first_plane = 0;
  int plane_count = planes.count - first_plane;
};

/// Fills the halos from the slabs that own them. The kernels that `meanwhile` launches must not touch the
/// halos, and run while those travel.
void exchange_halos(const Batch& batch, const std::vector<Halo>& halos,
                    const std::function<void()>& meanwhile = {});

/// Each slab has a piece of each of some lists, as the runs of `own`. Leaves the whole lists in the buffer,
/// end to end.
void join_lists(const Batch& batch, const Buffer& buffer, const Region& own);

/// A map from each slab's rows of it. Only the first slab gets it, and the others an empty one.
RealArray joined_map(const Batch& batch, const Buffer& buffer, const Region& own, Precision precision);

}  // namespace swsim
