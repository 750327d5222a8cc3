#pragma once

#include "sim/fields/regrid/axis_map.hpp"
#include "sim/fields/regrid/regridder.hpp"

namespace swsim {

/// For a file whose axes run along the grid's, so that x and y can be treated one after the other.
class AxisRegridder : public Regridder {
 public:
  /// Throws InputError if the axes are of the wrong kind for the grid.
  AxisRegridder(const FileGeometry& geometry, const TargetAxis& x, const TargetAxis& y, Cover cover);

  /// Throws InputError, giving the extent of the file, unless it reaches all cells of the box.
  void require_cover(const CellBox& box) const;

  bool reaches(CellIndex cell) const override { return along_x_.reaches(cell.i) && along_y_.reaches(cell.j); }
  Field apply_to_rows(const BlockReader& read, RowSpan rows) const override;
  double mean_around(const BlockReader& read, int margin) const override;

 private:
  AxisRegridder(SourceAxis source_x, SourceAxis source_y, const TargetAxis& x, const TargetAxis& y,
                Cover cover, std::array<std::size_t, 2> block);

  Regridded weighted_sums(const BlockReader& read) const override { return sums_in(read, {0, y_.cells}); }
  Regridded sums_in(const BlockReader& read, RowSpan rows) const;
  int place_in(RowSpan rows, int row) const { return (row - rows.first + y_.cells) % y_.cells; }
  void add_block(const std::vector<double>& block, IndexRange x, IndexRange y, RowSpan rows,
                 Regridded& sums) const;

  SourceAxis source_x_;
  SourceAxis source_y_;
  TargetAxis x_;
  TargetAxis y_;
  AxisMap along_x_;
  AxisMap along_y_;
  std::array<std::size_t, 2> block_;
};

}  // namespace swsim
