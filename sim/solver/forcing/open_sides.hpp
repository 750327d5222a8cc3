// What the kernels need to know about open and level sides.
#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

Planes make_sponge(const Batch& batch);

/// Makes frames of the outside's surfaces, and of its velocities on faces, within the relaxation zones.
class OutsideMaker {
 public:
  explicit OutsideMaker(const Batch& batch);

  bool varies() const { return given_fields_vary_ || batch_.terms.boundary_tide; }
  void make(double time_s, const Planes& frame);

 private:
  void send_tides();
  void send_given_fields(double time_s);

  const Batch& batch_;
  bool given_fields_vary_;
  std::vector<CellIndex> zone_;             ///< in the held rows
  std::vector<std::size_t> in_whole_zone_;  ///< the place of each in the grid's list
  Kernel scatter_;
  Buffer cells_;
  Buffer lists_;  ///< which list of values each plane of each member takes
  Buffer values_;
  std::size_t value_capacity_ = 0;
  Buffer tides_;
  Buffer tide_choices_;  ///< which of the tides each member takes
  Buffer tide_weights_;
};

}  // namespace swsim
