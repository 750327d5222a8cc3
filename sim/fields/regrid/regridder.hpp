#pragma once

#include <functional>

#include "sim/io/input/gridded_variable.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

struct Regridded {
  Field values;       ///< from valid points alone, so a coast's fill never mixes in; NaN where there is none
  Field valid_share;  ///< the fraction of each cell that valid points account for
  std::size_t points_read = 0;
  std::size_t points_missing = 0;
  Field zero_share{};  ///< of a relief in a list: the fraction that is a flat 0. Empty if there is none
};

/// Gives a block of a file's values, with x running fastest and NaN in gaps.
using BlockReader = std::function<std::vector<double>(IndexRange x, IndexRange y)>;

/// Whether a file has to reach every cell that matters, or may cover just a part of the grid.
enum class Cover { whole, part };

/// Carries a file's values to a grid, reading only the window that it needs, one block at a time. A finer
/// file is averaged over each cell, and a coarser one is interpolated linearly.
class Regridder {
 public:
  virtual ~Regridder() = default;

  Regridded apply(const BlockReader& read) const;
  /// The same values for some rows alone, from the part of the file that they need. Empty if it cannot do
  /// that.
  virtual Field apply_to_rows(const BlockReader& /*read*/, RowSpan /*rows*/) const { return {}; }

  /// Whether the cell's centre lies within the file.
  virtual bool reaches(CellIndex cell) const = 0;

  /// The mean of the region and of about `margin` of the file's points around it. NaN if there is none.
  virtual double mean_around(const BlockReader& /*read*/, int /*margin*/) const;

  /// At each cell, the angle in radians from east to the file's x axis, anticlockwise. Null if the axis is
  /// east.
  virtual SharedField axis_angle() const { return nullptr; }

 private:
  /// `values` are the weighted sums, not yet divided by `valid_share`.
  virtual Regridded weighted_sums(const BlockReader& read) const = 0;
};

/// The columns and rows to read at a time: a few megabytes, and whole chunks, so that each is unpacked once.
std::array<std::size_t, 2> block_shape(const FileGeometry& geometry);

}  // namespace swsim
