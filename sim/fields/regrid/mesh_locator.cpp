// Each quadrilateral between four of the file's points claims the grid's points that lie in it. That needs no
// search, and only a few rows of the file at a time.
#include <algorithm>
#include <cmath>

#include "sim/fields/regrid/locator.hpp"

namespace swsim {
namespace {

/// The bilinear map from (s, t), each from 0 to 1, to the inside of four points.
struct MeshQuad {
  Position at(Position st) const {
    const auto mix = [&](double Position::*part) {
      return std::lerp(std::lerp(corners[0].*part, corners[1].*part, st.x),
                       std::lerp(corners[2].*part, corners[3].*part, st.x), st.y);
    };
    return {mix(&Position::x), mix(&Position::y)};
  }

  static Position difference(Position a, Position b) { return {a.x - b.x, a.y - b.y}; }
  Position along_s(double t) const { return difference(at({1, t}), at({0, t})); }
  Position along_t(double s) const { return difference(at({s, 1}), at({s, 0})); }

  /// By Newton's method. NaN if it does not converge.
  Position inverse(Position point) const {
    Position st{0.5, 0.5};
    for (int iteration = 0; iteration < 12; ++iteration) {
      const Position miss = difference(point, at(st));
      const Position a = along_s(st.y);
      const Position b = along_t(st.x);
      const double area = a.x * b.y - a.y * b.x;
      const Position move{(miss.x * b.y - miss.y * b.x) / area, (a.x * miss.y - a.y * miss.x) / area};
      st = {st.x + move.x, st.y + move.y};
      if (std::abs(move.x) + std::abs(move.y) < 1e-6) {
        return st;
      }
    }
    return {NAN, NAN};
  }

  std::array<Position, 4> corners;  ///< at (0, 0), (1, 0), (0, 1) and (1, 1)
};

/// The cells whose centres lie from `low` to `high`, as the first and one past the last.
std::pair<int, int> cells_between(const TargetAxis& axis, double low, double high) {
  const auto cell = [&](double position, double slack) {
    return static_cast<int>(
        std::clamp<double>(std::ceil((position - axis.origin) / axis.spacing - 0.5 + slack), 0, axis.cells));
  };
  return {cell(low, -1e-3), cell(high, 1e-3)};
}

class MeshLocator {
 public:
  MeshLocator(const FileGeometry& geometry, const TargetAxis& x, const TargetAxis& y, bool with_angles)
      : x_(x),
        y_(y),
        spherical_(x.kind == AxisKind::longitude),
        factor_{coordinate_factor(geometry.x, x.kind), coordinate_factor(geometry.y, y.kind)},
        last_{geometry.x.size - 2.0, geometry.y.size - 2.0},
        claims_(static_cast<std::size_t>(x.cells) * y.cells, HUGE_VALF),
        located_{std::vector<Position>(claims_.size(), {NAN, NAN}), Field(with_angles ? claims_.size() : 0)} {
  }

  /// `index` is that of its first corner in the file.
  void add(MeshQuad quad, Position index) {
    if (!place_on_grid(quad)) {
      return;
    }
    // The outer points stand for half a spacing beyond them.
    const Position low{index.x == 0 ? -0.5 : 0, index.y == 0 ? -0.5 : 0};
    const Position high{index.x == last_.x ? 1.5 : 1, index.y == last_.y ? 1.5 : 1};
    const std::array outline{quad.at(low), quad.at({high.x, low.y}), quad.at({low.x, high.y}), quad.at(high)};
    const auto [west, east] = std::ranges::minmax(outline, {}, &Position::x);
    const auto [south, north] = std::ranges::minmax(outline, {}, &Position::y);
    const auto [first_row, end_row] = cells_between(y_, south.y, north.y);
    const double size = east.x - west.x + north.y - south.y;
    for (int turns = spherical_ ? -1 : 0; turns <= (spherical_ ? 1 : 0); ++turns) {
      const auto [first_column, end_column] = cells_between(x_, west.x + 360 * turns, east.x + 360 * turns);
      for (int j = first_row; j < end_row; ++j) {
        for (int i = first_column; i < end_column; ++i) {
          const Position st = quad.inverse({x_.centre(i) - 360 * turns, y_.centre(j)});
          if (lies_in(st, low, high)) {
            claim({i, j}, quad, index, st, lies_in(st, {0, 0}, {1, 1}) ? size : 100 * size);
          }
        }
      }
    }
  }

  Located result() && { return std::move(located_); }

 private:
  /// Puts the corners into the grid's units and its turn of longitude. False if one is missing.
  bool place_on_grid(MeshQuad& quad) const {
    double near_deg = x_.centre(x_.cells / 2);
    for (Position& corner : quad.corners) {
      corner = {corner.x * factor_.x, corner.y * factor_.y};
      if (!std::isfinite(corner.x + corner.y) || (spherical_ && std::abs(corner.y) > 90.5)) {
        return false;
      }
      if (spherical_) {
        corner.x -= 360 * std::round((corner.x - near_deg) / 360);
        near_deg = quad.corners[0].x;
      }
    }
    return true;
  }

  static bool lies_in(Position st, Position low, Position high) {
    constexpr double slack = 1e-4;
    return st.x > low.x - slack && st.x < high.x + slack && st.y > low.y - slack && st.y < high.y + slack;
  }

  /// The smallest quadrilateral wins, since one with a stray corner can stretch over many true ones.
  void claim(CellIndex cell, const MeshQuad& quad, Position index, Position st, double size) {
    const std::size_t n = static_cast<std::size_t>(cell.j) * x_.cells + cell.i;
    if (size >= claims_[n]) {
      return;
    }
    claims_[n] = static_cast<float>(size);
    located_.indices[n] = {index.x + st.x, index.y + st.y};
    if (!located_.axis_angle_rad.empty()) {
      const Position along = quad.along_s(st.y);
      located_.axis_angle_rad[n] =
          std::atan2(along.y, along.x * (spherical_ ? std::cos(y_.centre(cell.j) * radians_per_degree) : 1));
    }
  }

  TargetAxis x_;
  TargetAxis y_;
  bool spherical_;
  Position factor_;            ///< from the file's units to the grid's
  Position last_;              ///< the index of the last quadrilateral
  std::vector<float> claims_;  ///< the size of the quadrilateral that holds each point
  Located located_;
};

}  // namespace

Located locate_in_mesh(const GriddedVariable& variable, const TargetAxis& x, const TargetAxis& y,
                       bool with_angles) {
  const FileGeometry& geometry = variable.info().geometry;
  const std::size_t columns = geometry.x.size;
  const std::size_t rows_at_a_time = 1 + 500'000 / columns;
  MeshLocator locator(geometry, x, y, with_angles);
  for (std::size_t first = 0; first + 1 < geometry.y.size; first += rows_at_a_time) {
    const std::size_t rows = std::min(rows_at_a_time, geometry.y.size - 1 - first);
    const auto points = variable.positions({0, columns}, {first, rows + 1});
    for (std::size_t j = 0; j < rows; ++j) {
      for (std::size_t i = 0; i + 1 < columns; ++i) {
        const std::size_t n = j * columns + i;
        locator.add({{points[n], points[n + 1], points[n + columns], points[n + columns + 1]}},
                    {static_cast<double>(i), static_cast<double>(first + j)});
      }
    }
  }
  return std::move(locator).result();
}

}  // namespace swsim
