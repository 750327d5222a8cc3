#include "sim/model/stations.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"

namespace swsim {
namespace {

/// A place in cells from the south-west corner.
Position in_cells(Position position, const Grid& grid) {
  double east = position.x - grid.origin.x;
  if (grid.spherical) {  // take the turn of the globe that is nearest to the middle of the grid
    const double middle = grid.nx * grid.spacing.x / 2;
    east = middle + std::remainder(east - middle, 360.0);
  }
  return {east / grid.spacing.x, (position.y - grid.origin.y) / grid.spacing.y};
}

Position place_in_cells(const Station& station, const Grid& grid) {
  if (!lies_in_grid(station.position, grid)) {
    throw InputError(
        "output.stations.{}: [{:g}, {:g}] is outside the grid, which spans {:g} to {:g} and {:g} to {:g}. "
        "Give {}",
        station.name, station.position.x, station.position.y, grid.x_face(0), grid.x_face(grid.nx),
        grid.y_face(0), grid.y_face(grid.ny),
        grid.spherical ? "[longitude, latitude]" : "[x, y] in metres or with a unit");
  }
  return in_cells(station.position, grid);
}

double cells_apart(double place, int index, int count, bool periodic) {
  const double apart = index + 0.5 - place;
  return std::abs(periodic ? std::remainder(apart, count) : apart);
}

struct NearestWetCell {
  CellIndex cell;
  double distance_m = std::numeric_limits<double>::infinity();
};

CellIndex cell_under(Position place, const Grid& grid) {
  return {std::clamp(static_cast<int>(place.x), 0, grid.nx - 1),
          std::clamp(static_cast<int>(place.y), 0, grid.ny - 1)};
}

NearestWetCell nearest_wet_cell(Position place, const Grid& grid, const Bed& bed) {
  const CellIndex home = cell_under(place, grid);
  if (bed.is_wet(grid.index(home.i, home.j))) {
    return {home, 0};
  }
  NearestWetCell nearest;
  const auto search_row = [&](int j) {
    const double north_m = cells_apart(place.y, j, grid.ny, grid.periodic_y) * grid.dy_m();
    const double dx_m = grid.dx_m((j + home.j) / 2);
    for (int i = 0; i < grid.nx && north_m < nearest.distance_m; ++i) {
      if (bed.is_wet(grid.index(i, j))) {
        const double distance_m =
            std::hypot(cells_apart(place.x, i, grid.nx, grid.periodic_x) * dx_m, north_m);
        nearest = distance_m < nearest.distance_m ? NearestWetCell{{i, j}, distance_m} : nearest;
      }
    }
  };
  // Near rows first, so that far ones are ruled out at once.
  for (int away = 0; away <= grid.ny / 2; ++away) {
    search_row((home.j + away) % grid.ny);
    search_row((home.j - away + grid.ny) % grid.ny);
  }
  return nearest;
}

}  // namespace

std::vector<CellIndex> locate_stations(const Settings& settings, const Grid& grid, const Bed& bed,
                                       Reporter& reporter) {
  // A tide gauge often falls in the first cell of land, and is meant to read the sea beside it.
  constexpr double shore_cells = 1.5;
  constexpr double far_cells = 2;
  std::vector<CellIndex> cells;
  for (const auto& station : settings.output.stations) {
    const Position place = place_in_cells(station, grid);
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

bool lies_in_grid(Position position, const Grid& grid) {
  constexpr double rounding = 1e-6;
  const auto [i, j] = in_cells(position, grid);
  return i >= -rounding && i <= grid.nx + rounding && j >= -rounding && j <= grid.ny + rounding;
}

}  // namespace swsim
