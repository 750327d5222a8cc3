#include "sim/model/sponge.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

/// One open side: the direction across it (0 east-west, 1 north-south), and whether it is the far one.
struct OpenSide {
  int direction;
  bool far;
};

/// Fills in the rates along the line of cells that runs inward from one edge cell, as far as there is water.
void relax_line(const Settings& settings, const Grid& grid, const Bed& bed, OpenSide side, int line,
                Field& centres, Field& faces) {
  const int width = settings.boundaries.sponge_width_cells;
  const int length = side.direction == 0 ? grid.nx : grid.ny;
  const auto cell_at = [&](int inward) {
    const int across = side.far ? length - 1 - inward : inward;
    return side.direction == 0 ? grid.index(across, line) : grid.index(line, across);
  };
  const double spacing_m = side.direction == 0 ? grid.dx_m(line) : grid.dy_m();
  const auto rate = [&](double water_m, double cells_inward) {
    return 2 * std::sqrt(settings.physics.gravity_m_s2 * water_m) / spacing_m *
           std::pow(1 - cells_inward / width, 4);
  };
  for (int inward = 0; inward < std::min(width, length) && bed.is_wet(cell_at(inward)); ++inward) {
    const std::size_t cell = cell_at(inward);
    centres[cell] = std::max(centres[cell], rate(bed.rest_depth_m(cell), inward + 0.5));
    if (inward > 0) {
      const std::size_t outer = cell_at(inward - 1);
      const std::size_t face = std::max(cell, outer);
      faces[face] =
          std::max(faces[face], rate((bed.rest_depth_m(cell) + bed.rest_depth_m(outer)) / 2, inward));
    }
  }
}

/// Faces that lie along a side take the mean of their two cells.
void spread_to_faces(const Grid& grid, const Field& centres, int direction, Field& faces) {
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      const std::size_t cell = grid.index(i, j);
      const std::size_t behind = direction == 0 ? grid.index((i + grid.nx - 1) % grid.nx, j)
                                                : grid.index(i, (j + grid.ny - 1) % grid.ny);
      faces[cell] = std::max(faces[cell], (centres[cell] + centres[behind]) / 2);
    }
  }
}

}  // namespace

CellBox interior_block(const BoundarySettings& boundaries, const Grid& grid) {
  const auto zone = [&](Side side, int cells) {
    return side == Side::open ? std::min(boundaries.sponge_width_cells, cells) : 0;
  };
  return {zone(boundaries.west, grid.nx), grid.nx - zone(boundaries.east, grid.nx),
          zone(boundaries.south, grid.ny), grid.ny - zone(boundaries.north, grid.ny)};
}

std::array<Field, 3> sponge_rates(const Settings& settings, const Grid& grid, const Bed& bed) {
  const BoundarySettings& boundaries = settings.boundaries;
  const std::array<std::array<Side, 2>, 2> sides{
      {{boundaries.west, boundaries.east}, {boundaries.south, boundaries.north}}};
  std::array<Field, 3> rates;
  rates.fill(Field(grid.cell_count()));
  for (const int direction : {0, 1}) {
    Field centres(grid.cell_count());
    for (const bool far : {false, true}) {
      if (sides.at(direction).at(far ? 1 : 0) != Side::open) {
        continue;
      }
      for (int line = 0; line < (direction == 0 ? grid.ny : grid.nx); ++line) {
        relax_line(settings, grid, bed, {direction, far}, line, centres, rates.at(1 + direction));
      }
    }
    spread_to_faces(grid, centres, 1 - direction, rates.at(2 - direction));
    std::ranges::transform(rates[0], centres, rates[0].begin(),
                           [](double a, double b) { return std::max(a, b); });
  }
  return rates;
}

}  // namespace swsim
