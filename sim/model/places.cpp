#include "sim/model/places.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"

namespace swsim {

Position in_cells(Position position, const Grid& grid) {
  double east = position.x - grid.origin.x;
  if (grid.spherical) {  // take the turn of the globe that is nearest to the middle of the grid
    const double middle = grid.nx * grid.spacing.x / 2;
    east = middle + std::remainder(east - middle, 360.0);
  }
  return {east / grid.spacing.x, (position.y - grid.origin.y) / grid.spacing.y};
}

namespace {

double cells_apart(double place, int index, int count, bool periodic) {
  const double apart = index + 0.5 - place;
  return std::abs(periodic ? std::remainder(apart, count) : apart);
}

}  // namespace

bool lies_in_grid(Position position, const Grid& grid) {
  constexpr double rounding = 1e-6;
  const auto [i, j] = in_cells(position, grid);
  return i >= -rounding && i <= grid.nx + rounding && j >= -rounding && j <= grid.ny + rounding;
}

double distance_from_region_m(Position position, const Grid& grid) {
  const auto [i, j] = in_cells(position, grid);
  return std::hypot(std::max({-i, i - grid.nx, 0.0}) * grid.dx_m(grid.ny / 2),
                    std::max({-j, j - grid.ny, 0.0}) * grid.dy_m());
}

Position place_in_cells(Position position, const Grid& grid, const std::string& key) {
  if (!lies_in_grid(position, grid)) {
    throw InputError(
        "{}: [{:g}, {:g}] is outside the grid, which spans {:g} to {:g} and {:g} to {:g}. Give {}", key,
        position.x, position.y, grid.x_face(0), grid.x_face(grid.nx), grid.y_face(0), grid.y_face(grid.ny),
        grid.spherical ? "[longitude, latitude]" : "[x, y] in metres or with a unit");
  }
  return in_cells(position, grid);
}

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

}  // namespace swsim
