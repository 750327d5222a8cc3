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

/// What turns the numbers on a file's axis into degrees or metres, whichever the grid has. Throws InputError
/// if they are of the other kind.
double coordinate_factor(const FileAxis& axis, AxisKind kind);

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

  /// Whether points n and n + 1 lie so far apart that a stretch of the axis must be missing between them.
  bool is_hole(std::size_t n) const;

  /// Whether a position lies within the edges, give or take `slack`, and in no hole.
  bool reaches(double position, double slack) const;

  /// Throws InputError unless it reaches the centres of the target's cells `first` to `last`.
  void require_cover(const TargetAxis& target, int first, int last) const;

 private:
  /// The n for which a position lies between points n and n + 1, or the nearest such pair.
  std::size_t point_below(double position) const;
  double step(std::size_t n) const { return points_[n + 1].position - points_[n].position; }
  void sort_points();
  void arrange_longitudes(double middle_deg);
  void repeat_both_ways(double period);

  std::string name_;
  std::vector<Point> points_;
  std::vector<double> edges_;
  double usual_step_ = 0;  ///< the median
};

}  // namespace swsim
