// A file's axis, laid over one of the grid's.
#pragma once

#include <vector>

#include "sim/fields/field_request.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

enum class AxisKind { plane_x, plane_y, longitude, latitude };

/// Equal cells in a line, in the units of Position.
struct TargetAxis {
  AxisKind kind = AxisKind::plane_x;
  double origin = 0;
  double spacing = 0;
  int cells = 0;
  bool periodic = false;

  double centre(int cell) const { return origin + (cell + 0.5) * spacing; }
};

TargetAxis x_axis_of(const Grid& grid);
TargetAxis y_axis_of(const Grid& grid);

/// A file's points in rising order and in the grid's units and longitudes, whatever their order in the file.
/// An axis that closes on itself is repeated past both ends of the grid.
class SourceAxis {
 public:
  struct Point {
    double position = 0;
    std::size_t index = 0;  ///< in the file
  };

  /// Throws InputError if the axis is of the wrong kind for the grid.
  SourceAxis(const FileAxis& axis, const TargetAxis& target);

  const std::vector<Point>& points() const { return points_; }

  /// Point n stands for all between edges n and n + 1.
  const std::vector<double>& edges() const { return edges_; }

  /// Throws InputError unless the centres of the target's cells `first` to `last` lie within the edges.
  void require_cover(const TargetAxis& target, int first, int last) const;

 private:
  void sort_points();
  void arrange_longitudes(double middle_deg);
  void repeat_both_ways(double period);

  std::string name_;
  std::vector<Point> points_;
  std::vector<double> edges_;
};

}  // namespace swsim
