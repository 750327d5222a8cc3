#include "sim/model/stations.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"

namespace swsim {

std::vector<CellIndex> locate_stations(const Settings& settings, const Grid& grid, const Bed& bed,
                                       Reporter& reporter) {
  // A tide gauge often falls in the first cell of land, and is meant to read the sea beside it.
  constexpr double shore_cells = 1.5;
  constexpr double far_cells = 2;
  std::vector<CellIndex> cells;
  for (const auto& station : settings.output.stations) {
    const Position place = place_in_cells(station.position, grid, "output.stations." + station.name);
    const auto [cell, distance_m] = nearest_wet_cell(place, grid, bed);
    const double cells_away = distance_m / std::max(grid.dx_m(cell.j), grid.dy_m());
    if (settings.physics.wet_dry && cells_away > shore_cells) {
      cells.push_back(cell_under(place, grid));
      reporter.note(fmt::format(
          "station {} stands on ground that is dry at rest, and has values only while it is under water",
          station.name));
      continue;
    }
    if (cells_away > far_cells) {
      reporter.warn(fmt::format("station {} is on land, and was moved {} to the nearest water, at {}",
                                station.name, format_quantity(distance_m, Dimension::length),
                                grid.describe(cell)));
    }
    cells.push_back(cell);
  }
  return cells;
}

}  // namespace swsim
