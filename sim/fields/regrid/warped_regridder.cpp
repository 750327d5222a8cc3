#include "sim/fields/regrid/warped_regridder.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

double outline_area(const std::array<Position, 4>& corners) {
  return std::abs((corners[2].x - corners[0].x) * (corners[3].y - corners[1].y) -
                  (corners[2].y - corners[0].y) * (corners[3].x - corners[1].x)) /
         2;
}

/// Where the line at height `y` enters and leaves a convex outline.
std::pair<double, double> crossings(const std::array<Position, 4>& corners, double y) {
  std::pair<double, double> span{HUGE_VAL, -HUGE_VAL};
  for (std::size_t n = 0; n < corners.size(); ++n) {
    const Position a = corners[n];
    const Position b = corners[(n + 1) % corners.size()];
    if ((a.y < y) != (b.y < y)) {
      const double x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
      span = {std::min(span.first, x), std::max(span.second, x)};
    }
  }
  return span;
}

/// Calls `add(column, row, weight)` with the fraction of the outline that each point of `window` covers. The
/// outline is cut into strips at each row and each corner, so that every strip is a trapezium.
template <typename Add>
void add_by_area(const std::array<Position, 4>& corners, const CellBox& window, Add add) {
  std::array heights{corners[0].y, corners[1].y, corners[2].y, corners[3].y};
  std::ranges::sort(heights);
  const double area = outline_area(corners);
  const double top = std::min<double>(heights.back(), window.north);
  for (double low = std::max<double>(heights.front(), window.south); low < top;) {
    const double high = std::min(std::floor(low) + 1, *std::ranges::upper_bound(heights, low));
    const auto [enters, leaves] = crossings(corners, (low + high) / 2);
    const double from = std::clamp<double>(enters, window.west, window.east);
    const double to = std::clamp<double>(leaves, window.west, window.east);
    for (int column = static_cast<int>(from); column < to; ++column) {
      add(column, static_cast<int>(low),
          (high - low) * (std::min(to, column + 1.0) - std::max<double>(from, column)) / area);
    }
    low = high;
  }
}

/// The same for bilinear interpolation at `index`.
template <typename Add>
void add_by_distance(Position index, const CellBox& window, Add add) {
  const int west = static_cast<int>(index.x);
  const int south = static_cast<int>(index.y);
  for (int row = std::max(south, window.south); row < std::min(south + 2, window.north); ++row) {
    for (int column = std::max(west, window.west); column < std::min(west + 2, window.east); ++column) {
      add(column, row, (1 - std::abs(index.x - column)) * (1 - std::abs(index.y - row)));
    }
  }
}

Position nearest_within(Position index, Position size) {
  return {std::clamp(index.x, 0.0, size.x - 1), std::clamp(index.y, 0.0, size.y - 1)};
}

}  // namespace

WarpedRegridder::WarpedRegridder(const FileGeometry& geometry, Grid grid, Cover cover, Located centres,
                                 const std::function<Located()>& locate_corners)
    : grid_(std::move(grid)),
      cover_(cover),
      size_{static_cast<double>(geometry.x.size), static_cast<double>(geometry.y.size)},
      centres_(std::move(centres.indices)) {
  if (!centres.axis_angle_rad.empty()) {
    axis_angle_rad_ = std::make_shared<const Field>(std::move(centres.axis_angle_rad));
  }
  if (is_finer_somewhere()) {
    corners_ = locate_corners().indices;
  }
  const int width = static_cast<int>(block_shape(geometry)[0]);
  const int height = static_cast<int>(block_shape(geometry)[1]);
  for (std::size_t cell = 0; cell < centres_.size(); ++cell) {
    const CellBox used = points_used_by(cell);
    if (used.west >= used.east || used.south >= used.north) {
      continue;
    }
    for (int row = used.south / height; row * height < used.north; ++row) {
      for (int column = used.west / width; column * width < used.east; ++column) {
        const CellBox part{std::max(used.west, column * width), std::min(used.east, (column + 1) * width),
                           std::max(used.south, row * height), std::min(used.north, (row + 1) * height)};
        auto& [points, cells] = windows_.try_emplace({row, column}, Window{part, {}}).first->second;
        points = {std::min(points.west, part.west), std::max(points.east, part.east),
                  std::min(points.south, part.south), std::max(points.north, part.north)};
        cells.push_back(cell);
      }
    }
  }
}

bool WarpedRegridder::is_finer_somewhere() const {
  const auto far_apart = [&](std::size_t a, std::size_t b) {
    return b < centres_.size() &&
           std::hypot(centres_[a].x - centres_[b].x, centres_[a].y - centres_[b].y) > 1;
  };
  for (std::size_t cell = 0; cell < centres_.size(); ++cell) {
    if (((cell + 1) % grid_.nx != 0 && far_apart(cell, cell + 1)) || far_apart(cell, cell + grid_.nx)) {
      return true;
    }
  }
  return false;
}

bool WarpedRegridder::reaches(CellIndex cell) const {
  constexpr double margin = 0.5 + 1e-3;
  const Position index = centres_[grid_.index(cell.i, cell.j)];
  const Position within = nearest_within(index, size_);
  return std::abs(index.x - within.x) < margin && std::abs(index.y - within.y) < margin;
}

std::optional<WarpedRegridder::Outline> WarpedRegridder::outline_of(std::size_t cell) const {
  if (corners_.empty()) {
    return std::nullopt;
  }
  const std::size_t n = cell + cell / grid_.nx;
  Outline outline{corners_[n], corners_[n + 1], corners_[n + grid_.nx + 2], corners_[n + grid_.nx + 1]};
  Position miss = centres_[cell];
  for (Position& corner : outline) {
    miss = {miss.x - corner.x / 4, miss.y - corner.y / 4};
    corner = {corner.x + 0.5, corner.y + 0.5};
  }
  // Across the seam of a global file, the corners lie far apart, and the centre is not between them.
  const double area = outline_area(outline);
  const bool is_whole = std::hypot(miss.x, miss.y) < 0.25 * std::sqrt(area);
  return area > 2 && is_whole ? std::optional(outline) : std::nullopt;
}

CellBox WarpedRegridder::points_used_by(std::size_t cell) const {
  const auto box = [&](Position low, Position high) {
    const auto within = [](double index, double size) {
      return static_cast<int>(std::clamp(index, 0.0, size));
    };
    return CellBox{within(low.x, size_.x), within(high.x + 1, size_.x), within(low.y, size_.y),
                   within(high.y + 1, size_.y)};
  };
  if (const auto outline = outline_of(cell)) {
    const auto [west, east] = std::ranges::minmax(*outline, {}, &Position::x);
    const auto [south, north] = std::ranges::minmax(*outline, {}, &Position::y);
    return box({west.x, south.y}, {east.x, north.y});
  }
  const Position index = nearest_within(centres_[cell], size_);
  return reaches(grid_.cell_at(cell)) ? box(index, {index.x + 1, index.y + 1}) : CellBox{};
}

Regridded WarpedRegridder::weighted_sums(const BlockReader& read) const {
  Regridded sums{Field(centres_.size()), Field(centres_.size())};
  Field in_file(centres_.size());  // the fraction of each cell
  const auto range = [](int from, int to) {
    return IndexRange{static_cast<std::size_t>(from), static_cast<std::size_t>(to - from)};
  };
  for (const auto& entry : windows_) {
    const CellBox& box = entry.second.points;
    const auto block = read(range(box.west, box.east), range(box.south, box.north));
    for (const std::size_t cell : entry.second.cells) {
      const auto add = [&](int column, int row, double weight) {
        in_file[cell] += weight;
        if (const double value = block[(row - box.south) * (box.east - box.west) + column - box.west];
            !std::isnan(value)) {
          sums.values[cell] += weight * value;
          sums.valid_share[cell] += weight;
        }
      };
      if (const auto outline = outline_of(cell)) {
        add_by_area(*outline, box, add);
      } else {
        add_by_distance(nearest_within(centres_[cell], size_), box, add);
      }
    }
  }
  for (std::size_t cell = 0; cover_ == Cover::whole && cell < in_file.size(); ++cell) {
    if (in_file[cell] > 0) {  // a cell on the file's edge takes after the part that lies within
      sums.values[cell] /= in_file[cell];
      sums.valid_share[cell] /= in_file[cell];
    }
  }
  return sums;
}

}  // namespace swsim
