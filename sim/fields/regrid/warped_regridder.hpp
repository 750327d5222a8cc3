#pragma once

#include <map>

#include "sim/fields/regrid/locator.hpp"
#include "sim/fields/regrid/regridder.hpp"

namespace swsim {

/// For a file that is curvilinear or on a map projection. Among the file's columns and rows, each cell of the
/// grid is a quadrilateral. One that holds several points is their mean by area, and a smaller one is
/// interpolated.
class WarpedRegridder : public Regridder {
 public:
  /// `locate_corners` is called only if the file is fine enough to be averaged.
  WarpedRegridder(const FileGeometry& geometry, Grid grid, Cover cover, Located centres,
                  const std::function<Located()>& locate_corners);

  bool reaches(CellIndex cell) const override;
  SharedField axis_angle() const override { return axis_angle_rad_; }

 private:
  using Outline = std::array<Position, 4>;

  /// The part of one block of the file that some cells draw on.
  struct Window {
    CellBox points;  ///< columns and rows of the file
    std::vector<std::size_t> cells;
  };

  bool is_finer_somewhere() const;
  /// Absent if the cell is to be interpolated. Point n of the file spans n to n + 1 here.
  std::optional<Outline> outline_of(std::size_t cell) const;
  CellBox points_used_by(std::size_t cell) const;
  Regridded weighted_sums(const BlockReader& read) const override;

  Grid grid_;
  Cover cover_;
  Position size_;  ///< the file's columns and rows
  std::vector<Position> centres_;
  std::vector<Position> corners_;  ///< one more along each axis, or none at all
  SharedField axis_angle_rad_;
  std::map<std::pair<int, int>, Window> windows_;  ///< by the row and the column of the block
};

}  // namespace swsim
