#include "sim/fields/regrid/source_axis.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/fields/records/file_units.hpp"

namespace swsim {
namespace {

bool is_angular(AxisKind kind) { return kind == AxisKind::longitude || kind == AxisKind::latitude; }

std::vector<SourceAxis::Point> points_of(const FileAxis& axis, const TargetAxis& target) {
  if (axis.values.empty() && axis.size != static_cast<std::size_t>(target.cells)) {
    throw InputError(
        "its axis {} has no coordinates, and {} points for the grid's {} cells. Name a coordinate "
        "variable with `axes:`",
        axis.name, axis.size, target.cells);
  }
  if (axis.size < 2) {
    throw InputError("its axis {} has a single point, which does not cover the region", axis.name);
  }
  const double factor = coordinate_factor(axis, target.kind);
  std::vector<SourceAxis::Point> points;
  points.reserve(axis.size);
  for (std::size_t n = 0; n < axis.size; ++n) {
    points.push_back({axis.values.empty() ? target.centre(static_cast<int>(n)) : factor * axis.values[n], n});
  }
  return points;
}

}  // namespace

double coordinate_factor(const FileAxis& axis, AxisKind kind) {
  const auto metres = factor_to_si(axis.units, FieldUnit::length);
  const bool degrees = axis.units.starts_with("deg") || (axis.geographic && !metres);
  if (is_angular(kind) && metres) {
    throw InputError(
        "its axis {} is in {}, but the grid is a sphere. Name its map projection, as with `crs: EPSG:32615`, "
        "or use a plane grid",
        axis.name, axis.units);
  }
  if (!is_angular(kind) && degrees) {
    throw InputError(
        "its axis {} is in degrees, but the grid is a plane. Give the grid `lon`, `lat` and "
        "`resolution`",
        axis.name);
  }
  if (degrees && (axis.units.ends_with("west") || axis.units.ends_with("south") ||
                  axis.units.ends_with('w') || axis.units.ends_with("_s"))) {
    return -1;
  }
  return axis.units.starts_with("rad") ? 1 / radians_per_degree : metres.value_or(1);
}

TargetAxis x_axis_of(const Grid& grid) {
  return {grid.spherical ? AxisKind::longitude : AxisKind::plane_x, grid.origin.x, grid.spacing.x, grid.nx,
          grid.periodic_x};
}

TargetAxis y_axis_of(const Grid& grid) {
  return {grid.spherical ? AxisKind::latitude : AxisKind::plane_y, grid.origin.y, grid.spacing.y, grid.ny,
          grid.periodic_y};
}

SourceAxis::SourceAxis(const FileAxis& axis, const TargetAxis& target)
    : name_(axis.name), points_(points_of(axis, target)) {
  const double length = target.cells * target.spacing;
  sort_points();
  const double farthest = std::max(-points_.front().position, points_.back().position);
  if (is_angular(target.kind) && farthest > (target.kind == AxisKind::latitude ? 90.5 : 1080)) {
    throw InputError(
        "its axis {} reaches {:g}, which is no {}. Name its map projection, as with `crs: EPSG:32615`, or "
        "the right axes with `axes: {{x: NAME, y: NAME}}`",
        name_, farthest, target.kind == AxisKind::latitude ? "latitude" : "longitude");
  }
  const double mean_step = (points_.back().position - points_.front().position) / (points_.size() - 1);
  if (target.kind == AxisKind::longitude) {
    arrange_longitudes(target.origin + length / 2);
  } else if (target.periodic && std::abs(mean_step * points_.size() - length) < 0.01 * mean_step) {
    repeat_both_ways(length);
  }
  const std::size_t last = points_.size() - 1;
  edges_.push_back(1.5 * points_[0].position - 0.5 * points_[1].position);
  for (std::size_t n = 0; n < last; ++n) {
    edges_.push_back((points_[n].position + points_[n + 1].position) / 2);
  }
  edges_.push_back(1.5 * points_[last].position - 0.5 * points_[last - 1].position);
  std::vector<double> steps(last);
  std::ranges::generate(steps, [this, n = 0UL]() mutable { return step(n++); });
  const auto median = steps.begin() + (std::ssize(steps) - 1) / 2;
  std::ranges::nth_element(steps, median);
  usual_step_ = *median;
}

std::size_t SourceAxis::point_below(double position) const {
  return std::ranges::upper_bound(points_.begin() + 1, points_.end() - 1, position, {}, &Point::position) -
         points_.begin() - 1;
}

bool SourceAxis::is_hole(std::size_t n) const {
  // An axis that is stretched on purpose widens by degrees, or stays wide.
  return n > 0 && n + 2 < points_.size() && step(n) > 3.5 * std::max({usual_step_, step(n - 1), step(n + 1)});
}

bool SourceAxis::reaches(double position, double slack) const {
  const std::size_t n = point_below(position);
  if (is_hole(n)) {
    return position < points_[n].position + step(n - 1) / 2 + slack ||
           position > points_[n + 1].position - step(n + 1) / 2 - slack;
  }
  return position >= edges_.front() - slack && position <= edges_.back() + slack;
}

void SourceAxis::sort_points() {
  std::ranges::sort(points_, {}, &Point::position);
  const auto twice = std::ranges::adjacent_find(points_, {}, &Point::position);
  if (twice != points_.end()) {
    throw InputError("its axis {} holds {:g} twice. Name a true coordinate with `axes:`", name_,
                     twice->position);
  }
}

void SourceAxis::arrange_longitudes(double middle_deg) {
  // Columns from one full turn onward repeat the first ones.
  const double turn_end = points_[0].position + 360 - (points_[1].position - points_[0].position) / 4;
  std::erase_if(points_, [&](const Point& point) { return point.position >= turn_end; });
  if (points_.size() < 2) {
    throw InputError("its axis {} has a single longitude, which does not cover the region", name_);
  }
  const std::size_t count = points_.size();
  std::vector<double> gaps;  // to the west of each point
  gaps.reserve(count);
  for (std::size_t n = 0; n < count; ++n) {
    gaps.push_back(points_[n].position - (n > 0 ? points_[n - 1].position : points_.back().position - 360));
  }
  // A regional file begins after its widest gap, which is in its middle if it was cut across a seam.
  const std::size_t first = std::ranges::max_element(gaps) - gaps.begin();
  const bool global =
      gaps[first] < 1.5 * std::max(gaps[(first + 1) % count], gaps[(first + count - 1) % count]);
  if (!global) {
    std::for_each_n(points_.begin(), first, [](Point& point) { point.position += 360; });
    std::rotate(points_.begin(), points_.begin() + first, points_.end());
  }
  const double turns =
      std::round((middle_deg - (points_.front().position + points_.back().position) / 2) / 360);
  for (Point& point : points_) {
    point.position += 360 * turns;
  }
  if (global) {
    repeat_both_ways(360);
  }
}

void SourceAxis::repeat_both_ways(double period) {
  const auto once = std::exchange(points_, {});
  for (const double shift : {-period, 0.0, period}) {
    for (const Point& point : once) {
      points_.push_back({point.position + shift, point.index});
    }
  }
}

void SourceAxis::require_cover(const TargetAxis& target, int first, int last) const {
  const double slack = 1e-3 * target.spacing;
  if (target.centre(first) < edges_.front() - slack || target.centre(last) > edges_.back() + slack) {
    throw InputError(
        "it does not cover the region: {} spans {:g} to {:g} {}, and the grid needs {:g} to {:g}. "
        "{}",
        name_, edges_.front(), edges_.back(), is_angular(target.kind) ? "degrees" : "m",
        target.origin + first * target.spacing, target.origin + (last + 1) * target.spacing,
        is_angular(target.kind) ? "Use a larger file or a smaller grid, or give `fill:`"
                                : "Place the plane with grid.origin, use a larger file, or give `fill:`");
  }
  for (int cell = first; cell <= last; ++cell) {
    if (!reaches(target.centre(cell), slack)) {
      const std::size_t n = point_below(target.centre(cell));
      throw InputError(
          "it does not cover the region: {} has a hole from {:g} to {:g}, though its points are mostly {:g} "
          "apart. "
          "Use a file without the hole, or give `fill:`",
          name_, points_[n].position, points_[n + 1].position, usual_step_);
    }
  }
}

}  // namespace swsim
