#pragma once

#include "sim/fields/axis_map.hpp"

namespace swsim {

struct Regridded {
  Field values;       ///< from valid points alone, so a coast's fill never mixes in; NaN where there is none
  Field valid_share;  ///< of each cell's weight
  std::size_t points_read = 0;
  std::size_t points_missing = 0;
};

/// Carries a file's values to a grid, reading only the window that it needs, one block at a time.
class Regridder {
 public:
  Regridder(const SourceAxis& source_x, const SourceAxis& source_y, const TargetAxis& x, const TargetAxis& y);

  /// The mean of `records`, in the file's units. Each point's mean is over the records in which it is valid.
  Regridded apply(const GriddedVariable& variable, IndexRange records) const;

 private:
  void add_block(const std::vector<double>& block, IndexRange x, IndexRange y, Regridded& sums) const;

  AxisMap along_x_;
  AxisMap along_y_;
  std::size_t nx_;
  std::size_t ny_;
};

}  // namespace swsim
