// What the kernels need to know about open sides.
#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

Planes make_sponge(const Batch& batch);

/// Makes frames of the outside's surfaces, and of its velocities on faces, within the relaxation zones.
class OutsideMaker {
 public:
  explicit OutsideMaker(const Batch& batch);
  void make(double time_s, const Planes& frame);

 private:
  const Batch& batch_;
  std::vector<CellIndex> zone_;
  Kernel scatter_;
  Buffer cells_;
  Buffer lists_;  ///< which list of values each plane of each member takes
  Buffer values_;
  std::size_t value_capacity_ = 0;
};

}  // namespace swsim
