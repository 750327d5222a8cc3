#include "sim/fields/bathymetry.hpp"

#include <algorithm>
#include <queue>

#include "sim/core/errors.hpp"
#include "sim/fields/depth_sign.hpp"

namespace swsim {
namespace {

/// Marks as `reached` all water that `seed` meets through faces, and gives its area.
double flood(CellIndex seed, const Field& depth_m, const Grid& grid, const std::vector<double>& row_area_m2,
             std::vector<bool>& reached) {
  std::queue<CellIndex> front;
  const auto reach = [&](int i, int j) {
    i = grid.periodic_x ? (i + grid.nx) % grid.nx : std::clamp(i, 0, grid.nx - 1);
    j = grid.periodic_y ? (j + grid.ny) % grid.ny : std::clamp(j, 0, grid.ny - 1);
    if (depth_m[grid.index(i, j)] > 0 && !reached[grid.index(i, j)]) {
      reached[grid.index(i, j)] = true;
      front.push({i, j});
    }
  };
  double area_m2 = 0;
  for (reach(seed.i, seed.j); !front.empty(); front.pop()) {
    const auto [i, j] = front.front();
    area_m2 += row_area_m2[j];
    reach(i - 1, j);
    reach(i + 1, j);
    reach(i, j - 1);
    reach(i, j + 1);
  }
  return area_m2;
}

/// Keeps the largest sea alone, and gives the number of cells that became land.
std::size_t drain_lakes(Field& depth_m, const Grid& grid) {
  std::vector<double> row_area_m2(grid.ny);
  std::ranges::generate(row_area_m2, [&, j = 0]() mutable { return grid.area_m2(j++); });
  std::vector<bool> reached(depth_m.size());
  CellIndex in_largest;
  double largest_m2 = 0;
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      const bool unseen = depth_m[grid.index(i, j)] > 0 && !reached[grid.index(i, j)];
      if (const double area_m2 = unseen ? flood({i, j}, depth_m, grid, row_area_m2, reached) : 0;
          area_m2 > largest_m2) {
        largest_m2 = area_m2;
        in_largest = {i, j};
      }
    }
  }
  reached.assign(reached.size(), false);
  flood(in_largest, depth_m, grid, row_area_m2, reached);
  std::size_t drained = 0;
  for (std::size_t n = 0; n < depth_m.size(); ++n) {
    if (depth_m[n] > 0 && !reached[n]) {
      depth_m[n] = 0;
      ++drained;
    }
  }
  return drained;
}

}  // namespace

Bathymetry make_bathymetry(Field values_m, const BathymetrySettings& settings, const Grid& grid,
                           Reporter& reporter) {
  const bool is_depth = settings.depth.has_value();
  for (double& value : values_m) {
    value = std::max(0.0, is_depth ? value : -value);
  }
  if (std::ranges::max(values_m) == 0) {
    throw InputError(
        "{}: there is no water, since no value is {} 0. Check the region, or give values that are positive "
        "{} as {}",
        is_depth ? depth_key : elevation_key, is_depth ? "above" : "below", is_depth ? "up" : "down",
        is_depth ? elevation_key : depth_key);
  }
  if (const std::size_t drained = settings.keep_lakes ? 0 : drain_lakes(values_m, grid); drained > 0) {
    reporter.note(fmt::format(
        "bathymetry.keep_lakes: {} cells that the largest sea does not reach became land", drained));
  }
  std::size_t deepened = 0;
  for (double& depth_m : values_m) {
    if (depth_m > 0 && depth_m < settings.min_depth_m) {
      depth_m = settings.min_depth_m;
      ++deepened;
    }
  }
  return {std::make_shared<const Field>(std::move(values_m)), deepened};
}

}  // namespace swsim
