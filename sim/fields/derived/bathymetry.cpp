#include "sim/fields/derived/bathymetry.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/fields/derived/depth_sign.hpp"
#include "sim/fields/derived/relief_overlay.hpp"
#include "sim/model/basins.hpp"

namespace swsim {
namespace {

/// Keeps the largest sea alone, and gives the number of cells that it drains.
std::size_t drain_lakes(std::vector<bool>& wet, const Grid& grid) {
  std::vector<double> row_area_m2(grid.ny);
  std::ranges::generate(row_area_m2, [&, j = 0]() mutable { return grid.area_m2(j++); });
  std::vector<bool> reached(wet.size());
  CellIndex in_largest;
  double largest_m2 = 0;
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      double area_m2 = 0;
      if (wet[grid.index(i, j)] && !reached[grid.index(i, j)]) {
        fill_basin({i, j}, wet, grid, reached, [&](CellIndex cell) { area_m2 += row_area_m2[cell.j]; });
      }
      if (area_m2 > largest_m2) {
        largest_m2 = area_m2;
        in_largest = {i, j};
      }
    }
  }
  reached.assign(reached.size(), false);
  fill_basin(in_largest, wet, grid, reached, [](CellIndex) {});
  const std::size_t drained = std::ranges::count(wet, true) - std::ranges::count(reached, true);
  wet = std::move(reached);
  return drained;
}

}  // namespace

Field depths_below_still_water(const Relief& relief, const BathymetrySettings& settings,
                               const FieldSmoother& smoother) {
  const Field& relief_m = *relief.values_m;
  const double downward = settings.depth ? 1 : -1;
  const auto depth_of = [&](double value) {
    return std::isnan(value) ? 0 : downward * value + settings.sea_level_m;
  };
  Field depths_m(relief_m.size());
  std::ranges::transform(relief_m, depths_m.begin(), depth_of);
  if (auto smooth = relief.smooth) {
    smooth->edge_value = depth_of(smooth->edge_value);
    depths_m = smoother(depths_m, *smooth);
  }
  std::ranges::transform(relief_m, depths_m, depths_m.begin(), [](double given, double depth_m) {
    return std::isnan(given) && depth_m <= 0 ? -unsurveyed_height_m : depth_m;
  });
  return depths_m;
}

Bed make_bed(const std::vector<Relief>& reliefs, const BathymetrySettings& settings, const Grid& grid,
             const FieldSmoother& smoother, bool needs_water, Reporter& reporter) {
  const bool is_depth = settings.depth.has_value();
  Bed bed{depths_below_still_water(reliefs.front(), settings, smoother), {}};
  for (std::size_t item = 1; item < reliefs.size(); ++item) {
    lay_over(bed.depth_m, reliefs[item], item, settings, grid, smoother, reporter);
  }
  for (const double depth_m : bed.depth_m) {
    bed.wet.push_back(depth_m > 0);
  }
  if (needs_water && std::ranges::count(bed.wet, true) == 0) {
    throw InputError(
        "{}: there is no water, since no value is {} {:g}. Check the region, or give values that are "
        "positive {} as {}",
        is_depth ? depth_key : elevation_key, is_depth ? "above" : "below",
        is_depth ? 0 - settings.sea_level_m : settings.sea_level_m, is_depth ? "up" : "down",
        is_depth ? elevation_key : depth_key);
  }
  if (const std::size_t drained = settings.keep_lakes ? 0 : drain_lakes(bed.wet, grid); drained > 0) {
    reporter.note(
        fmt::format("bathymetry.keep_lakes: {} cells that the largest sea does not reach are dry", drained));
  }
  for (std::size_t cell = 0; cell < bed.depth_m.size(); ++cell) {
    if (bed.is_wet(cell) && bed.depth_m[cell] < settings.min_depth_m) {
      bed.depth_m[cell] = settings.min_depth_m;
      ++bed.deepened_cells;
    }
  }
  return bed;
}

}  // namespace swsim
