#include "sim/fields/derived/bathymetry.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/fields/derived/depth_sign.hpp"
#include "sim/fields/derived/relief_overlay.hpp"
#include "sim/model/basins.hpp"
#include "sim/model/places.hpp"

namespace swsim {
namespace {

std::vector<bool> low_ground(const Field& depth_m) {
  std::vector<bool> low(depth_m.size());
  std::transform(depth_m.begin(), depth_m.end(), low.begin(), [](double depth) { return depth > 0; });
  return low;
}

CellIndex cell_of_largest_sea(const std::vector<bool>& wet, const OpenFaces& open, const Grid& grid) {
  std::vector<double> row_area_m2(grid.ny);
  std::ranges::generate(row_area_m2, [&, j = 0]() mutable { return grid.area_m2(j++); });
  std::vector<bool> reached(wet.size());
  CellIndex in_largest;
  double largest_m2 = 0;
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      double area_m2 = 0;
      if (wet[grid.index(i, j)] && !reached[grid.index(i, j)]) {
        fill_basin(
            {i, j}, wet, grid, reached, [&](CellIndex cell) { area_m2 += row_area_m2[cell.j]; }, open);
      }
      if (area_m2 > largest_m2) {
        largest_m2 = area_m2;
        in_largest = {i, j};
      }
    }
  }
  return in_largest;
}

/// The low ground that is joined to the largest sea, to a cell of `seeds`, or if so wanted to the grid's
/// edge.
std::vector<bool> seas(const Field& depth_m, const std::vector<bool>& seeds, bool from_edges,
                       const Grid& grid, const OpenFaces& open = {}) {
  const std::vector<bool> low = low_ground(depth_m);
  std::vector<bool> passable = low;  // a channel may be too narrow for its cells to hold water at rest
  for (const std::vector<bool>& faces : open) {
    std::transform(faces.begin(), faces.end(), passable.begin(), passable.begin(), std::logical_or{});
  }
  std::vector<bool> reached(low.size());
  fill_basin(
      cell_of_largest_sea(passable, open, grid), passable, grid, reached, [](CellIndex) {}, open);
  for (std::size_t cell = 0; cell < low.size(); ++cell) {
    if (low[cell] && !reached[cell] && (seeds[cell] || (from_edges && grid.is_at_edge(grid.cell_at(cell))))) {
      fill_basin(
          grid.cell_at(cell), passable, grid, reached, [](CellIndex) {}, open);
    }
  }
  std::transform(low.begin(), low.end(), reached.begin(), reached.begin(), std::logical_and{});
  return reached;
}

std::vector<bool> water_at_rest(const Field& depth_m, const Ground& ground, const OpenFaces& open,
                                const BathymetrySettings& settings, const Grid& grid) {
  if (settings.keep_lakes) {
    return low_ground(depth_m);
  }
  std::vector<bool> seeds = settings.keep_edge_seas ? ground.bare_sea : std::vector<bool>(grid.cell_count());
  for (const Position lake : settings.kept_lakes) {
    const std::size_t cell =
        grid.index(cell_under(place_in_cells(lake, grid, "bathymetry.keep_lakes"), grid));
    if (depth_m[cell] <= 0) {
      throw InputError(
          "bathymetry.keep_lakes: the ground at {} is not below still water. Choose a deeper place, or "
          "fill a high lake with initial.eta1 and `keep_lakes: true`",
          Grid::describe(lake, grid.spherical));
    }
    seeds[cell] = true;
  }
  return seas(depth_m, seeds, settings.keep_edge_seas, grid, open);
}

/// Dries what only the levees of polders part from the sea.
void drain_polders(Bed& bed, const SurveyedRelief& surveyed, const Grid& grid, Reporter& reporter) {
  const std::vector<bool> no_seeds(grid.cell_count());
  const auto with_levees = seas(bed.depth_m, no_seeds, false, grid, surveyed.open_polders);
  const auto largest = seas(bed.depth_m, no_seeds, false, grid, surveyed.open);
  std::size_t drained = 0;
  for (std::size_t cell = 0; cell < bed.wet.size(); ++cell) {
    if (bed.wet[cell] && largest[cell] && !with_levees[cell]) {
      bed.wet[cell] = false;
      ++drained;
    }
  }
  if (drained > 0) {
    reporter.note(
        fmt::format("bathymetry.levees: {} cells of low ground lie in polders, and start dry", drained));
  }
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

Ground make_ground(const std::vector<Relief>& reliefs, const BathymetrySettings& settings, const Grid& grid,
                   const FieldSmoother& smoother, Reporter& reporter) {
  Ground ground{depths_below_still_water(reliefs.front(), settings, smoother),
                std::vector<bool>(grid.cell_count()),
                std::ranges::any_of(reliefs, &Relief::has_place_on_earth),
                std::ranges::max(reliefs, {}, &Relief::points_a_cell).points_a_cell};
  for (std::size_t item = 1; item < reliefs.size(); ++item) {
    ground.bare_sea = seas(ground.depth_m, ground.bare_sea, true, grid);
    const Field beneath_m = ground.depth_m;
    lay_over(ground.depth_m, reliefs[item], item, settings, grid, smoother, reporter);
    for (std::size_t cell = 0; cell < beneath_m.size(); ++cell) {
      ground.bare_sea[cell] = ground.bare_sea[cell] && ground.depth_m[cell] == beneath_m[cell];
    }
  }
  return ground;
}

Bed make_bed(const Ground& ground, const std::shared_ptr<const SurveyedRelief>& surveyed,
             const BathymetrySettings& settings, const Grid& grid, bool needs_water, Reporter& reporter) {
  const bool is_depth = settings.depth.has_value();
  Bed bed{surveyed ? surveyed->depth_m : ground.depth_m, {}};
  bed.wet = water_at_rest(bed.depth_m, ground, surveyed ? surveyed->open : OpenFaces{}, settings, grid);
  if (needs_water && std::ranges::count(bed.wet, true) == 0) {
    throw InputError(
        "{}: there is no water, since no value is {} {:g}. Check the region, or give values that are "
        "positive {} as {}",
        is_depth ? depth_key : elevation_key, is_depth ? "above" : "below",
        is_depth ? 0 - settings.sea_level_m : settings.sea_level_m, is_depth ? "up" : "down",
        is_depth ? elevation_key : depth_key);
  }
  if (const auto drained =
          std::ranges::count(low_ground(bed.depth_m), true) - std::ranges::count(bed.wet, true);
      drained > 0) {
    reporter.note(
        fmt::format("bathymetry.keep_lakes: {} cells of low ground that no sea reaches are dry", drained));
  }
  if (surveyed) {
    bed.subgrid = {surveyed, &surveyed->subgrid};
    if (surveyed->open_polders != surveyed->open) {
      drain_polders(bed, *surveyed, grid, reporter);
    }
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
