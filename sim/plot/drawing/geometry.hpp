// Intervals of data, and places on a figure. Figures measure in points, with y downwards.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/io/results/stored_map.hpp"

namespace swsim::plot {

struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  /// Ignores a value that is not finite.
  void include(double value) {
    if (std::isfinite(value)) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
  bool empty() const { return low > high; }
  bool holds(double value) const { return value >= low && value <= high; }
  double span() const { return high - low; }
  double magnitude() const { return std::max(std::abs(low), std::abs(high)); }
  double fraction(double value) const { return (value - low) / span(); }
};

inline Interval extent_of(const CellAxis& axis) { return {axis.first_edge, axis.last_edge()}; }

struct Point {
  double x = 0;
  double y = 0;
};

struct Size {
  double width = 0;
  double height = 0;
};

struct Box {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;

  double right() const { return left + width; }
  double bottom() const { return top + height; }
  Point centre() const { return {left + width / 2, top + height / 2}; }
  bool holds(Point point) const {
    return point.x >= left && point.x <= right() && point.y >= top && point.y <= bottom();
  }
  bool overlaps(const Box& other) const {
    return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
  }
};

/// A box that shows a window of data, with y upwards.
struct Viewport {
  Box box;
  Interval x;
  Interval y;

  Point place(double at_x, double at_y) const {
    return {box.left + box.width * x.fraction(at_x), box.bottom() - box.height * y.fraction(at_y)};
  }
};

}  // namespace swsim::plot
