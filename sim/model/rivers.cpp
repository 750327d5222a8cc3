#include "sim/model/rivers.hpp"

#include <cmath>

#include "sim/model/places.hpp"

namespace swsim {

std::vector<RiverCell> cells_of(const River& river, const Grid& grid) {
  constexpr int samples = 8;  // along each side of a cell
  const Position place = place_in_cells(river.position, grid, "rivers." + river.name + ".at");
  const CellIndex home = cell_under(place, grid);
  const Position reach{river.radius_m / grid.dx_m(home.j), river.radius_m / grid.dy_m()};
  const auto samples_inside = [&](int i, int j) {
    int count = 0;
    for (int n = 0; n < samples * samples; ++n) {
      const auto [row, column] = std::div(n, samples);
      count += std::hypot((i + (column + 0.5) / samples - place.x) / reach.x,
                          (j + (row + 0.5) / samples - place.y) / reach.y) <= 1
                   ? 1
                   : 0;
    }
    return count;
  };
  const auto span = [](double middle, double cells, int count) {
    return std::array{static_cast<int>(std::max(middle - cells, 0.0)),
                      static_cast<int>(std::min(middle + cells, count - 1.0))};
  };
  std::vector<RiverCell> cells;
  double total = 0;
  const auto [west, east] = span(place.x, reach.x, grid.nx);
  const auto [south, north] = span(place.y, reach.y, grid.ny);
  for (int j = south; river.radius_m > 0 && j <= north; ++j) {
    for (int i = west; i <= east; ++i) {
      if (const double count = samples_inside(i, j); count > 0) {
        cells.push_back({{i, j}, count});
        total += count;
      }
    }
  }
  std::ranges::for_each(cells, [&](RiverCell& cell) { cell.share /= total; });
  return cells.empty() ? std::vector{RiverCell{home, 1}} : cells;
}

bool lies_by_a_river(CellIndex cell, const std::vector<River>& rivers, const Grid& grid) {
  const double near_cells = std::max(3.0, std::min(grid.nx, grid.ny) / 10.0);
  return std::ranges::any_of(rivers, [&](const River& river) {
    const Position place = in_cells(river.position, grid);
    return std::hypot(cell.i + 0.5 - place.x, cell.j + 0.5 - place.y) <
           near_cells + river.radius_m / grid.dy_m();
  });
}

}  // namespace swsim
