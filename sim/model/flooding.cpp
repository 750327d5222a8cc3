#include "sim/model/flooding.hpp"

#include <algorithm>

#include "sim/model/basins.hpp"

namespace swsim {
namespace {

/// The sea, and the land that it reaches under this surface.
std::vector<bool> reach_of_sea(const Bed& bed, const Field& surface_m, const Grid& grid) {
  std::vector<bool> water = bed.wet;
  for (std::size_t cell = 0; cell < water.size(); ++cell) {
    water[cell] = water[cell] || (bed.depth_m[cell] <= 0 && bed.depth_m[cell] + surface_m[cell] > 0);
  }
  if (water == bed.wet || std::ranges::count(bed.wet, true) == 0) {
    return water;
  }
  std::vector<bool> reached(water.size());
  for (std::size_t cell = 0; cell < water.size(); ++cell) {
    if (bed.is_wet(cell) && !reached[cell]) {
      fill_basin(grid.cell_at(cell), water, grid, reached, [](CellIndex) {});
    }
  }
  return reached;
}

}  // namespace

SharedField initial_surface(const Member& member) {
  SharedField given = member.inputs->field("initial.eta1");
  if (!member.settings.physics.wet_dry || member.settings.bathymetry.keep_lakes) {
    return given;
  }
  const SharedBed bed = member.inputs->bed();
  Field surface_m = given ? *given : Field(bed->depth_m.size());
  const std::vector<bool> reached = given ? reach_of_sea(*bed, surface_m, Grid(member.settings)) : bed->wet;
  for (std::size_t cell = 0; cell < surface_m.size(); ++cell) {
    if (!reached[cell]) {
      surface_m[cell] = -2 * std::max(bed->depth_m[cell], 0.0);  // well under the bed, whatever the rounding
    }
  }
  return std::make_shared<const Field>(std::move(surface_m));
}

InitialWater initial_water(const Member& member) {
  InitialWater water;
  if (!member.settings.fields["initial.eta1"] && !member.settings.earthquake) {
    return water;
  }
  const SharedField surface_m = initial_surface(member);
  const SharedBed bed = member.inputs->bed();
  for (std::size_t cell = 0; cell < surface_m->size(); ++cell) {
    if (const double column_m = bed->depth_m[cell] + (*surface_m)[cell]; column_m > 0) {
      water = {std::max(water.highest_m, (*surface_m)[cell]), std::max(water.deepest_m, column_m)};
    }
  }
  return water;
}

double flood_ceiling_m(const Member& member) {
  return 2 * initial_water(member).highest_m + member.settings.physics.max_flood_height_m;
}

std::vector<bool> active_cells(const Bed& bed, const Grid& grid, double ceiling_m) {
  std::vector<bool> active(grid.cell_count());
  const auto is_low = [&](int i, int j) {
    i = grid.periodic_x ? (i + grid.nx) % grid.nx : std::clamp(i, 0, grid.nx - 1);
    j = grid.periodic_y ? (j + grid.ny) % grid.ny : std::clamp(j, 0, grid.ny - 1);
    return bed.depth_m[grid.index(i, j)] > -1.001 * ceiling_m;  // the device rounds both
  };
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      active[grid.index(i, j)] =
          is_low(i, j) || is_low(i - 1, j) || is_low(i + 1, j) || is_low(i, j - 1) || is_low(i, j + 1);
    }
  }
  return active;
}

}  // namespace swsim
