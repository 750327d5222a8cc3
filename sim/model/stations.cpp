#include "sim/model/stations.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/model/flooding.hpp"
#include "sim/model/subgrid/pixel_reach.hpp"

namespace swsim {
namespace {

// A tide gauge often falls in the first cell of land, or in a harbour, and is meant to read the sea beside
// it.
constexpr double shore_cells = 1.5;

bool is_parted_by_levee(Position a, Position b, const std::vector<Levee>& levees) {
  const auto lies_left = [](Position of, Position from, Position to) {
    return (to.x - from.x) * (of.y - from.y) > (to.y - from.y) * (of.x - from.x);
  };
  return std::ranges::any_of(levees, [&](const Levee& levee) {
    return std::ranges::adjacent_find(levee.points, [&](const Levee::Point& from, const Levee::Point& to) {
             return lies_left(a, from.place, to.place) != lies_left(b, from.place, to.place) &&
                    lies_left(from.place, a, b) != lies_left(to.place, a, b);
           }) != levee.points.end();
  });
}

/// By the same rule, with pixels for cells, but never across a levee.
StationPlace locate_on_pixels(Position place, const Bed& bed, const Grid& grid) {
  const CellIndex home = cell_under(place, grid);
  const CellBox near = with_rim({home.i, home.i + 1, home.j, home.j + 1}, grid);
  const PixelPatch patch = bed.subgrid->pixels(with_rim(near, grid));
  const auto reach = reach_of_pixels(patch, bed.subgrid->levees, grid);
  const int n = patch.n;
  const CellIndex own{std::min(static_cast<int>(place.x * n), grid.nx * n - 1),
                      std::min(static_cast<int>(place.y * n), grid.ny * n - 1)};
  PixelReach::Way best = reach[patch.index(own.i, own.j)].lowest();
  double nearest = shore_cells;
  for (int row = near.south * n; row < near.north * n; ++row) {
    for (int column = near.west * n; column < near.east * n; ++column) {
      const auto& way = reach[patch.index(column, row)].lowest();
      const double away =
          own == CellIndex{column, row} ? 0 : std::hypot(column + 0.5 - place.x * n, row + 0.5 - place.y * n);
      if (way.sill_m < 0 && bed.is_wet(grid.index(way.cell)) && away <= nearest &&
          !is_parted_by_levee(place, {(column + 0.5) / n, (row + 0.5) / n}, bed.subgrid->levees)) {
        best = way;
        nearest = away;
      }
    }
  }
  return {best.cell, best.sill_m};
}

}  // namespace

std::vector<StationPlace> locate_stations(const Member& member, const Grid& grid, bool keeps_dry_ones,
                                          Reporter& reporter) {
  constexpr double far_cells = 2;
  constexpr double harbour_m = 5e3;
  const Settings& settings = member.settings;
  const SharedBed bed = member.inputs->bed();
  const double ceiling_m = settings.physics.wet_dry && !settings.output.stations.empty()
                               ? flood_ceiling_m(member, grid)
                               : -HUGE_VAL;
  const auto note_dry_ground = [&](const Station& station) {
    reporter.note(fmt::format(
        "station {} stands on ground that is dry at rest, and has values only while it is under water",
        station.name));
  };
  std::vector<StationPlace> places;
  for (const auto& station : settings.output.stations) {
    const std::string key = "output.stations." + station.name;
    const Position place = place_in_cells(station.position, grid, key);
    const CellIndex own = cell_under(place, grid);
    const bool can_flood = -bed->depth_m[grid.index(own)] < ceiling_m;
    if (bed->subgrid && can_flood) {
      places.push_back(locate_on_pixels(place, *bed, grid));
      if (places.back().sill_m >= 0 || !bed->is_wet(grid.index(places.back().cell))) {
        note_dry_ground(station);
      }
      continue;
    }
    const auto [nearest, distance_m] = nearest_wet_cell(place, grid, *bed);
    const double cells_away = distance_m / std::max(grid.dx_m(nearest.j), grid.dy_m());
    const auto water = fmt::format("the nearest water is {} away, at {}",
                                   format_quantity(distance_m, Dimension::length), grid.describe(nearest));
    const bool moves =
        can_flood ? cells_away <= shore_cells : cells_away <= far_cells || distance_m <= harbour_m;
    places.push_back({moves ? nearest : own});
    if (moves && cells_away > far_cells) {
      reporter.warn(fmt::format("station {} is on land, and was moved: {}", station.name, water));
    } else if (!moves && can_flood) {
      note_dry_ground(station);
    } else if (!moves && keeps_dry_ones) {
      reporter.warn(
          fmt::format("station {} is on land that never floods, and has no values: {}", station.name, water));
    } else if (!moves) {
      throw InputError("{}: it is on land that never floods, and {}. Move it or remove it", key, water);
    }
  }
  return places;
}

}  // namespace swsim
