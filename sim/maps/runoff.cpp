#include "sim/maps/runoff.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

using ReliefPixels = std::span<const ReliefTile::Pixel>;

/// From a cell's water down to that of its neighbour, or to the ground there. `side` is -1 or 1.
double fall_m(const MapField& level_m, const MapField& ground_m, CellIndex cell, int direction, int side) {
  const int i = std::clamp(cell.i + side * (1 - direction), 0, level_m.x.count - 1);
  const int j = std::clamp(cell.j + side * direction, 0, level_m.y.count - 1);
  return std::fmax(level_m.at(cell.i, cell.j) - std::fmax(level_m.at(i, j), ground_m.at(i, j)), 0);
}

int step_along(int direction, int pixel, int n) { return direction == 0 ? pixel % n : pixel / n; }

/// For each pixel, by least squares. It is 0 if the relief has a gap.
double ground_slope_m(ReliefPixels pixels, int n, int direction) {
  double moment_m = 0;
  double squares = 0;
  for (int pixel = 0; pixel < n * n; ++pixel) {
    const double from_middle = step_along(direction, pixel, n) - (n - 1) / 2.0;
    moment_m += from_middle * pixels[pixel].height_m;
    squares += from_middle * from_middle;
  }
  return std::isfinite(moment_m / squares) ? moment_m / squares : 0;
}

bool reaches_side(ReliefPixels pixels, int n, int direction, int side, double level_m) {
  for (int pixel = 0; pixel < n * n; ++pixel) {
    if (step_along(direction, pixel, n) == (side < 0 ? 0 : n - 1) && pixels[pixel].own_sill_m < level_m) {
      return true;
    }
  }
  return false;
}

/// The cell's volume over its area. If the file does not tell, it is what lies above the lowest terrace.
double held_m(const MappedRun& run, const WaterSurface& surface, ReliefPixels pixels, CellIndex cell) {
  if (surface.held_m) {
    return surface.held_m->at(cell.i, cell.j);
  }
  const double level_m = surface.level_m.at(cell.i, cell.j);
  const double ground_m = run.ground_m.value().at(cell.i, cell.j);
  const bool is_flat = run.settings.value().bathymetry.subgrid == 1;
  double sum_m = 0;
  for (const ReliefTile::Pixel& pixel : pixels) {
    sum_m += std::max(level_m - (is_flat ? ground_m : std::fmax(pixel.height_m, ground_m)), 0.0);
  }
  return sum_m / static_cast<double>(pixels.size());
}

/// The highest that the sheet's lowest corner can stand without holding more than `most_m` over the cell.
double level_that_holds(ReliefPixels pixels, int n, Sheet sheet, double most_m) {
  sheet.lowest_m = 0;
  std::vector<std::pair<double, double>> sills_and_heights_m;
  for (int pixel = 0; pixel < n * n; ++pixel) {
    const double rise_m = sheet.level_m(pixel, n);
    if (!std::isnan(pixels[pixel].height_m)) {
      sills_and_heights_m.emplace_back(pixels[pixel].own_sill_m - rise_m, pixels[pixel].height_m - rise_m);
    }
  }
  std::ranges::sort(sills_and_heights_m);
  double sum_m = most_m * n * n;  // of the water and the ground under it
  double full_m = HUGE_VAL;
  for (int wet = 0; const auto& [sill_m, height_m] : sills_and_heights_m) {
    if (sill_m >= full_m) {
      break;
    }
    sum_m += height_m;
    constexpr double short_of_sill_m = 1e-9;  // or rounding might fill the hollow behind it
    full_m = std::max(sum_m / ++wet, sill_m - short_of_sill_m);
  }
  return full_m;
}

}  // namespace

Sheet sheet_on_land(const MappedRun& run, const WaterSurface& surface, const ReliefTile& tile,
                    CellIndex cell) {
  Sheet sheet{surface.level_m.at(cell.i, cell.j)};
  if (std::isnan(sheet.lowest_m)) {
    return sheet;
  }
  const ReliefPixels pixels = tile.pixels_of(cell);
  const MapField& ground_m = run.ground_m.value();
  const double depth_m = sheet.lowest_m - ground_m.at(cell.i, cell.j);
  for (const int direction : {0, 1}) {
    const double slope_m = ground_slope_m(pixels, tile.n, direction);
    const int downhill = slope_m > 0 ? -1 : 1;
    if (reaches_side(pixels, tile.n, direction, downhill, sheet.lowest_m)) {
      // Water that falls by much more than its depth follows the ground, wherever the neighbour's level lies.
      const double drop_m = fall_m(surface.level_m, ground_m, cell, direction, downhill);
      const double most_m = drop_m * std::fmax(drop_m / depth_m, 1) / tile.n;
      sheet.slope_m.at(direction) = std::clamp(slope_m, -most_m, most_m);
    }
  }
  sheet.lowest_m =
      std::min(sheet.lowest_m, level_that_holds(pixels, tile.n, sheet, held_m(run, surface, pixels, cell)));
  return sheet;
}

void hide_runoff(const MappedRun& run, MapField& level_m) {
  if (!run.settings || !has_rain(*run.settings) || !run.depth_m || !run.ground_m ||
      run.depth_m->values.size() != level_m.values.size()) {
    return;
  }
  const MapField given_m = level_m;
  double highest_sea_m = -HUGE_VAL;
  for (std::size_t cell = 0; cell < given_m.values.size(); ++cell) {
    highest_sea_m = std::fmax(highest_sea_m, run.depth_m->values[cell] > 0 ? given_m.values[cell] : NAN);
  }
  constexpr double river_m = 1;
  auto shown_m = level_m.values.begin();
  for (int j = 0; j < given_m.y.count; ++j) {
    for (int i = 0; i < given_m.x.count; ++i, ++shown_m) {
      const double depth_m = given_m.at(i, j) - run.ground_m->at(i, j);
      const auto drains = [&](int way) {
        return fall_m(given_m, *run.ground_m, {i, j}, way / 2, way % 2 * 2 - 1) > depth_m;
      };
      if (run.ground_m->at(i, j) > highest_sea_m && depth_m < river_m &&
          std::ranges::any_of(std::array{0, 1, 2, 3}, drains)) {
        *shown_m = NAN;
      }
    }
  }
}

}  // namespace swsim
