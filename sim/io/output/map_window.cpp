#include "sim/io/output/map_window.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"

namespace swsim {
namespace {

constexpr double edge_tolerance_cells = 1e-6;

/// The first cell and the end, for edges that are counted in cells from the grid's own.
std::pair<int, int> cells_spanning(double low, double high, int count) {
  if (high <= edge_tolerance_cells || low >= count - edge_tolerance_cells) {
    throw InputError("it lies outside the grid; give its west, east, south and north edge, in that order");
  }
  return {static_cast<int>(std::clamp(std::floor(low - 0.5 + edge_tolerance_cells), 0.0, count - 2.0)),
          static_cast<int>(std::clamp(std::ceil(high + 0.5 - edge_tolerance_cells), 2.0, 1.0 * count))};
}

}  // namespace

CellBox output_window(const Settings& settings, const Grid& grid) {
  if (!settings.output.region) {
    return {0, grid.nx, 0, grid.ny};
  }
  const auto [west, east, south, north] = *settings.output.region;
  double left = (west - grid.origin.x) / grid.spacing.x;
  double right = (east - grid.origin.x) / grid.spacing.x;
  if (const double turn = 360 / grid.spacing.x; grid.spherical) {
    const double shift = turn * std::round((grid.nx - left - right) / 2 / turn);
    left += shift;
    right += shift;
    // One block can hold both ends of the rows only by holding the whole of them.
    if (right - turn > edge_tolerance_cells || left + turn < grid.nx - edge_tolerance_cells) {
      left = 0;
      right = grid.nx;
    }
  }
  const auto columns = cells_spanning(left, right, grid.nx);
  const auto rows = cells_spanning((south - grid.origin.y) / grid.spacing.y,
                                   (north - grid.origin.y) / grid.spacing.y, grid.ny);
  return {columns.first, columns.second, rows.first, rows.second};
}

void crop_to_window(RealArray& map, Staggering staggering, const Settings& settings, const Grid& grid) {
  if (!settings.output.region) {
    return;
  }
  const CellBox box = output_window(settings, grid);
  const std::ptrdiff_t last_face = staggering == Staggering::west_face ? 1 : 0;
  const int north = box.north + (staggering == Staggering::south_face ? 1 : 0);
  std::visit(
      [&]<typename Values>(Values& values) {
        Values part;
        part.reserve((box.east - box.west + last_face) * (north - box.south));
        for (int j = box.south; j < north; ++j) {
          const auto row = values.begin() + j * (grid.nx + last_face);
          part.insert(part.end(), row + box.west, row + box.east + last_face);
        }
        values = std::move(part);
      },
      map);
}

std::optional<CellIndex> cell_in_window(Position place, const Grid& window) {
  const double i = (place.x - window.origin.x) / window.spacing.x;
  const double j = (place.y - window.origin.y) / window.spacing.y;
  return i >= 0 && i < window.nx && j >= 0 && j < window.ny
             ? std::optional(CellIndex{static_cast<int>(i), static_cast<int>(j)})
             : std::nullopt;
}

}  // namespace swsim
