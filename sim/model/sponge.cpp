#include "sim/model/sponge.hpp"

#include <algorithm>
#include <cmath>

#include "sim/model/layers.hpp"
#include "sim/model/rivers.hpp"

namespace swsim {
namespace {

/// One side: the direction across it (0 east-west, 1 north-south), and whether it is the far one.
struct OpenSide {
  int direction;
  bool far;
  Side kind;
};

int zone_width_cells(Side side, const BoundarySettings& boundaries) {
  return side == Side::open    ? boundaries.sponge_width_cells
         : side == Side::level ? boundaries.level_width_cells
                               : 0;
}

/// The rate, per second, at a distance in cells from a side, over water of this depth.
double relaxation_rate(const Settings& settings, Relaxed what, Side side, double water_m, double spacing_m,
                       double cells_inward) {
  const double taper = std::pow(1 - cells_inward / settings.boundaries.sponge_width_cells, 4);
  if (what == Relaxed::internal_waves) {
    return side == Side::level ? 2 * internal_wave_speed_m_s(water_m, settings) / spacing_m * taper : 0;
  }
  const double crossings_per_s = std::sqrt(wave_gravity_m_s2(settings) * water_m) / spacing_m;
  if (side ==
      Side::level) {  // it holds its edge cells alone, so the faces that lead inward from them are free
    constexpr double holding = 1000;  // a wave then moves the edge cell by a thousandth of its height
    return cells_inward < 1 ? holding * crossings_per_s : 0;
  }
  return 2 * crossings_per_s * taper;
}

/// Whether a river's water would leave by this edge cell at once. That shuts land and the river's own
/// channel, but not a sea that goes on along the side. `direction` is the one across the side.
bool is_shut_for_a_river(CellIndex edge, int direction, const std::vector<River>& rivers, const Bed& bed,
                         const Grid& grid) {
  const auto is_sea = [&](CellIndex cell) {
    return cell == grid.nearest_cell(cell.i, cell.j) && bed.is_wet(grid.index(cell));
  };
  for (const int heading : {-1, 1}) {
    for (CellIndex cell = edge; is_sea(cell);
         cell = {cell.i + heading * direction, cell.j + heading * (1 - direction)}) {
      if (!lies_by_a_river(cell, rivers, grid)) {
        return false;
      }
    }
  }
  return lies_by_a_river(edge, rivers, grid);
}

/// Fills in the rates along the line of cells that runs inward from one edge cell, as far as there is water.
void relax_line(const Settings& settings, const Grid& grid, const Bed& bed, Relaxed what, OpenSide side,
                int line, Field& centres, Field& faces) {
  const int width = zone_width_cells(side.kind, settings.boundaries);
  const int length = side.direction == 0 ? grid.nx : grid.ny;
  const auto cell_at = [&](int inward) {
    const int across = side.far ? length - 1 - inward : inward;
    return side.direction == 0 ? grid.index(across, line) : grid.index(line, across);
  };
  const double spacing_m = side.direction == 0 ? grid.dx_m(line) : grid.dy_m();
  const auto rate = [&](double water_m, double cells_inward) {
    return relaxation_rate(settings, what, side.kind, water_m, spacing_m, cells_inward);
  };

  const std::size_t edge = cell_at(0);
  if (width == 0 || is_shut_for_a_river(grid.cell_at(edge), side.direction, settings.rivers, bed, grid)) {
    return;
  }
  // Rain and rivers must be able to leave over land. The edge cell is then held, as on a level side.
  if (has_sources(settings) && bed.depth_m[edge] <= 0 && what == Relaxed::everything) {
    centres[edge] = relaxation_rate(settings, what, Side::level, 1, spacing_m, 0);
  }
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
      const std::size_t behind = grid.wrapped_index(i - 1 + direction, j - direction);
      faces[cell] = std::max(faces[cell], (centres[cell] + centres[behind]) / 2);
    }
  }
}

}  // namespace

CellBox interior_block(const BoundarySettings& boundaries, const Grid& grid) {
  const auto zone = [&](Side side, int cells) { return std::min(zone_width_cells(side, boundaries), cells); };
  return {zone(boundaries.west, grid.nx), grid.nx - zone(boundaries.east, grid.nx),
          zone(boundaries.south, grid.ny), grid.ny - zone(boundaries.north, grid.ny)};
}

// The inner two fifths of an open side's zone take under a tenth of a wave.
CellBox free_block(const BoundarySettings& boundaries, const Grid& grid) {
  const auto held = [&](Side side) {
    return side == Side::open    ? boundaries.sponge_width_cells - 2 * boundaries.sponge_width_cells / 5
           : side == Side::level ? 1
                                 : -std::max(grid.nx, grid.ny);
  };
  return {held(boundaries.west), grid.nx - held(boundaries.east), held(boundaries.south),
          grid.ny - held(boundaries.north)};
}

std::vector<CellIndex> zone_cells(const BoundarySettings& boundaries, const Grid& grid) {
  const CellBox interior = interior_block(boundaries, grid);
  std::vector<CellIndex> cells;
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      if (i < interior.west || i >= interior.east || j < interior.south || j >= interior.north) {
        cells.push_back({i, j});
      }
    }
  }
  return cells;
}

std::vector<CellBox> outside_zones(const BoundarySettings& boundaries, const Grid& grid) {
  // The faces at a zone's inner edge draw on one more cell.
  const CellBox interior = interior_block(boundaries, grid);
  std::vector<CellBox> zones;
  for (const auto& [side, zone] :
       {std::pair{boundaries.west, CellBox{0, std::min(interior.west + 1, grid.nx), 0, grid.ny}},
        std::pair{boundaries.east, CellBox{std::max(interior.east - 1, 0), grid.nx, 0, grid.ny}},
        std::pair{boundaries.south, CellBox{0, grid.nx, 0, std::min(interior.south + 1, grid.ny)}},
        std::pair{boundaries.north, CellBox{0, grid.nx, std::max(interior.north - 1, 0), grid.ny}}}) {
    if (meets_outside(side)) {
      zones.push_back(zone);
    }
  }
  return zones;
}

Field zone_values(const Field& field, const Grid& grid, const std::vector<CellIndex>& cells,
                  CellIndex behind) {
  Field means;
  means.reserve(cells.size());
  for (const auto [i, j] : cells) {
    const std::size_t other = grid.wrapped_index(i - behind.i, j - behind.j);
    const double mean = (field[grid.index(i, j)] + field[other]) / 2;
    means.push_back(std::isfinite(mean) ? mean : 0);  // inputs need not be finite over land
  }
  return means;
}

std::array<Field, 3> sponge_rates(const Settings& settings, const Grid& grid, const Bed& bed, Relaxed what) {
  const BoundarySettings& boundaries = settings.boundaries;
  const std::array<std::array<Side, 2>, 2> sides{
      {{boundaries.west, boundaries.east}, {boundaries.south, boundaries.north}}};
  std::array<Field, 3> rates;
  rates.fill(Field(grid.cell_count()));
  for (const int direction : {0, 1}) {
    Field centres(grid.cell_count());
    for (const bool far : {false, true}) {
      const Side kind = sides.at(direction).at(far ? 1 : 0);
      for (int line = 0; line < (direction == 0 ? grid.ny : grid.nx); ++line) {
        relax_line(settings, grid, bed, what, {direction, far, kind}, line, centres, rates.at(1 + direction));
      }
    }
    spread_to_faces(grid, centres, 1 - direction, rates.at(2 - direction));
    std::ranges::transform(rates[0], centres, rates[0].begin(),
                           [](double a, double b) { return std::max(a, b); });
  }
  return rates;
}

}  // namespace swsim
