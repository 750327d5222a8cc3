#pragma once

#include <span>
#include <vector>

#include "sim/fields/regrid/regridder.hpp"
#include "sim/fields/regrid/source_axis.hpp"

namespace swsim {

/// How much each point of a file's axis gives to each cell along the grid's: the overlap where the file is
/// finer, and linear interpolation where it is not. A cell's weights sum to 1, unless the file covers it only
/// in part and that is allowed.
class AxisMap {
 public:
  struct Share {
    std::size_t index = 0;  ///< in the file
    int cell = 0;
    double weight = 0;
  };

  AxisMap(const SourceAxis& source, const TargetAxis& target, Cover cover);

  bool reaches(int cell) const { return reached_[cell]; }

  /// The shares of these points of the file, by rising index.
  std::span<const Share> shares_in(IndexRange range) const;

  /// Unbroken runs of the points that have a share, cut at each multiple of `block`.
  std::vector<IndexRange> runs(std::size_t block) const;

 private:
  void add_average(const SourceAxis& source, const TargetAxis& target, int cell, Cover cover);

  std::vector<Share> shares_;
  std::vector<bool> reached_;
};

}  // namespace swsim
