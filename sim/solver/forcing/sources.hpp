// What the kernels need to know about rivers and the soil.
#pragma once

#include "sim/solver/batch.hpp"

namespace swsim {

/// Null without infiltration.
Planes make_soil(const Batch& batch);

/// Sets the cells of a plane that the rivers enter.
class RiverCells {
 public:
  explicit RiverCells(const Batch& batch);

  bool varies() const;
  /// Gives what a member's river counts for, from its discharge.
  using Weight = std::function<double(const Member&, std::size_t river, double m3_s)>;
  /// By slot, then by cell: the sum of the rivers' discharges, or of their weights, over the cell's area.
  Field inflows_m_s(double time_s, const Weight& weight = {}) const;
  void scatter(const Field& values, const Planes& target, int plane) const;

 private:
  struct Entry {
    std::size_t river;
    std::size_t cell;  ///< in the list
    double share_per_m2;
  };

  const Batch& batch_;
  std::vector<Entry> entries_;
  std::size_t cell_count_ = 0;
  Buffer cells_;
  Buffer values_;
  Kernel scatter_ = batch_.support_kernel("scatter_values");
};

}  // namespace swsim
