#include "sim/model/stations.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/model/flooding.hpp"

namespace swsim {

std::vector<CellIndex> locate_stations(const Member& member, const Grid& grid, bool keeps_dry_ones,
                                       Reporter& reporter) {
  // A tide gauge often falls in the first cell of land, or in a harbour, and is meant to read the sea beside
  // it.
  constexpr double shore_cells = 1.5;
  constexpr double far_cells = 2;
  constexpr double harbour_m = 5e3;
  const Settings& settings = member.settings;
  const SharedBed bed = member.inputs->bed();
  const double ceiling_m = settings.physics.wet_dry && !settings.output.stations.empty()
                               ? flood_ceiling_m(member, grid)
                               : -HUGE_VAL;
  std::vector<CellIndex> cells;
  for (const auto& station : settings.output.stations) {
    const std::string key = "output.stations." + station.name;
    const Position place = place_in_cells(station.position, grid, key);
    const CellIndex own = cell_under(place, grid);
    const auto [nearest, distance_m] = nearest_wet_cell(place, grid, *bed);
    const double cells_away = distance_m / std::max(grid.dx_m(nearest.j), grid.dy_m());
    const auto water = fmt::format("the nearest water is {} away, at {}",
                                   format_quantity(distance_m, Dimension::length), grid.describe(nearest));
    const bool can_flood = -bed->depth_m[grid.index(own)] < ceiling_m;
    const bool moves =
        can_flood ? cells_away <= shore_cells : cells_away <= far_cells || distance_m <= harbour_m;
    cells.push_back(moves ? nearest : own);
    if (moves && cells_away > far_cells) {
      reporter.warn(fmt::format("station {} is on land, and was moved: {}", station.name, water));
    } else if (!moves && can_flood) {
      reporter.note(fmt::format(
          "station {} stands on ground that is dry at rest, and has values only while it is under water",
          station.name));
    } else if (!moves && keeps_dry_ones) {
      reporter.warn(
          fmt::format("station {} is on land that never floods, and has no values: {}", station.name, water));
    } else if (!moves) {
      throw InputError("{}: it is on land that never floods, and {}. Move it or remove it", key, water);
    }
  }
  return cells;
}

}  // namespace swsim
