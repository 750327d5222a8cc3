#include "sim/model/flooding.hpp"

#include <algorithm>
#include <cmath>

#include "sim/model/basins.hpp"
#include "sim/model/layers.hpp"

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

/// Of the ground that rain or a river falls on, and at least 0.
double highest_source_m(const Member& member, const Grid& grid) {
  double highest_m = 0;
  const SharedBed bed = has_sources(member.settings) ? member.inputs->bed() : nullptr;
  const auto include = [&](std::size_t cell) {
    highest_m = bed->depth_m[cell] > -0.99 * unsurveyed_height_m ? std::max(highest_m, -bed->depth_m[cell])
                                                                 : highest_m;
  };
  for (std::size_t cell = 0; has_rain(member.settings) && cell < grid.cell_count(); ++cell) {
    include(cell);
  }
  for (const River& river : member.settings.rivers) {
    for (const RiverCell& part : cells_of(river, grid)) {
      include(grid.index(part.cell));
    }
  }
  return highest_m;
}

/// Without the background level.
SharedField given_surface(const Member& member, const Grid& grid) {
  SharedField given = member.inputs->field(input::initial.eta1);
  const bool keeps_lakes = member.settings.bathymetry.keep_lakes;
  if (!member.settings.physics.wet_dry || (keeps_lakes && member.settings.bathymetry.levees.empty())) {
    return given;
  }
  const SharedBed bed = member.inputs->bed();
  Field surface_m = given ? *given : Field(bed->depth_m.size());
  const std::vector<bool> reached = given ? reach_of_sea(*bed, surface_m, grid) : bed->wet;
  for (std::size_t cell = 0; cell < surface_m.size(); ++cell) {
    if (!reached[cell] && (!keeps_lakes || bed->depth_m[cell] > 0)) {
      surface_m[cell] =
          2 * std::min(bed->ground_m(cell, grid), 0.0);  // well under the bed, whatever the rounding
    }
  }
  return std::make_shared<const Field>(std::move(surface_m));
}

/// The faces that water at this surface passes at the start, and those between two cells of the sea at rest.
OpenFaces faces_under(const Field& surface_m, const Bed& bed, const Grid& grid) {
  Field ground_m(grid.cell_count());
  for (std::size_t cell = 0; cell < ground_m.size(); ++cell) {
    ground_m[cell] = bed.ground_m(cell, grid);
  }
  OpenFaces open{std::vector<bool>(ground_m.size()), std::vector<bool>(ground_m.size())};
  const auto set_face = [&](CellIndex at, int direction, const FaceShape& face) {
    const std::size_t cell = grid.index(at);
    const std::size_t other = grid.index(grid.nearest_cell(at.i - 1 + direction, at.j - direction));
    open.at(direction)[cell] =
        std::max({ground_m[cell], ground_m[other], face.is_plain() ? -HUGE_VAL : face.sill_m.front()}) <
        std::max({surface_m[cell], surface_m[other], bed.is_wet(cell) && bed.is_wet(other) ? 0 : -HUGE_VAL});
  };
  for (std::size_t cell = 0; cell < ground_m.size(); ++cell) {
    for (const int direction : {0, 1}) {
      const CellIndex at = grid.cell_at(cell);
      set_face(at, direction, bed.subgrid ? bed.subgrid->face(at, direction) : FaceShape{});
    }
  }
  for (const GateMove& move : bed.subgrid ? bed.subgrid->gate_moves : std::vector<GateMove>{}) {
    if (move.time_s <= 0) {
      set_face(move.cell, move.direction, move.shape);
    }
  }
  return open;
}

/// The water at the open sides, or all of it if none lies there.
std::vector<bool> open_sea(const Bed& bed, const BoundarySettings& sides, const Grid& grid) {
  std::vector<bool> sea = bed.wet;
  for (std::size_t cell = 0; cell < sea.size(); ++cell) {
    const auto [i, j] = grid.cell_at(cell);
    const bool is_open =
        (i == 0 && meets_outside(sides.west)) || (i == grid.nx - 1 && meets_outside(sides.east)) ||
        (j == 0 && meets_outside(sides.south)) || (j == grid.ny - 1 && meets_outside(sides.north));
    sea[cell] = sea[cell] && is_open;
  }
  return std::ranges::count(sea, true) > 0 ? sea : bed.wet;
}

}  // namespace

double first_rise_m(const Settings& settings) {
  return settings.forcing.background.level_m - settings.forcing.background.in_initial_m;
}

SharedField initial_surface(const Member& member, const Grid& grid) {
  SharedField given = given_surface(member, grid);
  const double rise_m = first_rise_m(member.settings);
  if (rise_m == 0) {
    return given;
  }
  const SharedBed bed = member.inputs->bed();
  const SharedField asked = member.inputs->field(input::initial.eta1);
  Field raised_m = asked ? *asked : Field(grid.cell_count());
  std::ranges::for_each(raised_m, [rise_m](double& level_m) { level_m += rise_m; });

  const OpenFaces open = faces_under(raised_m, *bed, grid);
  const std::vector<bool> sea = open_sea(*bed, member.settings.boundaries, grid);
  const std::vector<bool> may_be_wet =
      member.settings.physics.wet_dry ? std::vector<bool>(sea.size(), true) : bed->wet;
  Field surface_m = given ? *given : Field(sea.size());
  std::vector<bool> reached(sea.size());
  const auto raise = [&](CellIndex at) { surface_m[grid.index(at)] = raised_m[grid.index(at)]; };
  for (std::size_t cell = 0; cell < sea.size(); ++cell) {
    if (sea[cell] && !reached[cell]) {
      fill_basin(grid.cell_at(cell), may_be_wet, grid, reached, raise, open);
    }
  }
  return std::make_shared<const Field>(std::move(surface_m));
}

InitialWater initial_water(const Member& member, const Grid& grid) {
  InitialWater water;
  const SharedBed bed = member.inputs->bed();
  const SharedField surface_m = has_first_surface(member.settings) || member.settings.earthquake
                                    ? given_surface(member, grid)
                                    : nullptr;
  for (std::size_t cell = 0; surface_m && cell < surface_m->size(); ++cell) {
    if (const double column_m = (*surface_m)[cell] - bed->ground_m(cell, grid); column_m > 0) {
      water = {std::max(water.highest_m, (*surface_m)[cell]), std::max(water.deepest_m, column_m)};
    }
  }
  if (const double rise_m = first_rise_m(member.settings); rise_m > 0) {
    water = {water.highest_m + rise_m, std::max(water.deepest_m, std::ranges::max(bed->depth_m)) + rise_m};
  }
  return water;
}

double dam_break_speed_m_s(const Member& member, const Grid& grid) {
  if (!has_first_surface(member.settings) || is_nest(member.settings)) {
    return 0;
  }
  const SharedField surface_m = initial_surface(member, grid);
  const SharedBed bed = member.inputs->bed();
  double jump = 0;  // of the square root of the water over a face's sill
  for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
    const CellIndex at = grid.cell_at(cell);
    for (const int direction : {0, 1}) {
      const std::size_t other = grid.index(grid.nearest_cell(at.i - 1 + direction, at.j - direction));
      const FaceShape face = bed->subgrid ? bed->subgrid->face(at, direction) : FaceShape{};
      const double sill_m = std::max({bed->ground_m(cell, grid), bed->ground_m(other, grid),
                                      face.is_plain() ? -HUGE_VAL : face.sill_m.front()});
      const auto root = [&](std::size_t side) {
        return std::sqrt(std::max((*surface_m)[side] - sill_m, 0.0));
      };
      jump = std::max(jump, std::abs(root(cell) - root(other)));
    }
  }
  return 2 * std::sqrt(wave_gravity_m_s2(member.settings)) * jump;
}

double flood_ceiling_m(const Member& member, const Grid& grid) {
  if (member.settings.layers.reduced_gravity) {  // it bounds how far the layer thickens
    return unsurveyed_height_m / 2;
  }
  return std::max(2 * initial_water(member, grid).highest_m, highest_source_m(member, grid)) +
         member.settings.physics.max_flood_height_m;
}

std::vector<bool> active_cells(const Bed& bed, const Grid& grid, double ceiling_m) {
  std::vector<bool> active(grid.cell_count());
  const auto is_low = [&](int i, int j) {
    return bed.depth_m[grid.index(grid.nearest_cell(i, j))] > -1.001 * ceiling_m;  // the device rounds both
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
