// Finding where the grid's points lie in a file whose axes do not run along the grid's.
#pragma once

#include "sim/fields/regrid/source_axis.hpp"

namespace swsim {

/// For the centre of each cell of two axes, the southernmost row first.
struct Located {
  /// The file's column and row, with fractions: (0, 0) is its first point. NaN where nothing is known.
  std::vector<Position> indices;
  Field axis_angle_rad;  ///< from east to the file's x axis, anticlockwise; empty unless it was asked for
};

/// In a curvilinear file, or up to half a spacing beyond its outer points. Throws InputError.
Located locate_in_mesh(const GriddedVariable& variable, const TargetAxis& x, const TargetAxis& y,
                       bool with_angles);

/// In files that are on a map projection, or tilted. It keeps the points that it last projected, since the
/// tiles of a mosaic share them.
class MapLocator {
 public:
  MapLocator(const TargetAxis& x, const TargetAxis& y, bool with_angles)
      : x_(x), y_(y), with_angles_(with_angles) {}

  /// Throws InputError.
  Located locate(const FileGeometry& geometry);

 private:
  void project(const std::string& crs);

  TargetAxis x_;
  TargetAxis y_;
  bool with_angles_;
  std::string crs_;
  double unit_m_ = 1;  ///< of `points_`; 0 for degrees
  std::vector<Position> points_;
  Field angles_rad_;
};

}  // namespace swsim
