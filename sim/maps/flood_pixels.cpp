#include "sim/maps/flood_pixels.hpp"

#include <cmath>

#include "sim/maps/level_odds.hpp"
#include "sim/maps/runoff.hpp"
#include "sim/model/flooding.hpp"

namespace swsim {
namespace {

using Pixel = ReliefTile::Pixel;

/// The water in the cells of one tile.
class TileFlood {
 public:
  TileFlood(const MappedRun& run, const FloodVariable& variable, const CellWater& water,
            const ReliefTile& tile)
      : subject_(variable.subject()),
        water_(water),
        n_(tile.n),
        least_m_(least_flood_m(run.settings.value())),
        keeps_lakes_(run.settings.value().bathymetry.keep_lakes),
        has_odds_(water.surfaces.size() > 1 || subject_.is_chance()) {
    for (int j = tile.rimmed.south; j < tile.rimmed.north; ++j) {
      for (int i = tile.rimmed.west; i < tile.rimmed.east; ++i) {
        Cell& cell = cells_.emplace_back(
            Cell{{i, j}, run.ground_m.value().at(i, j), run.depth_m.value().at(i, j) > 0});
        cell.holds_rain = !cell.is_sea && has_rain(run.settings.value());
        for (const WaterSurface& surface : water.surfaces) {
          cell.sheets.push_back(cell.holds_rain ? sheet_on_land(run, surface, tile, {i, j})
                                                : Sheet{surface.level_m.at(i, j)});
        }
        cell.odds = has_odds_ ? odds_in(cell, std::nullopt) : LevelOdds{};
      }
    }
  }

  /// `own` is the place of the pixel's cell in the tile.
  bool is_sea(const Pixel& pixel, int own) const {
    const auto is_drained = [&](int place) { return !cells_[place].is_sea && cells_[place].ground_m < 0; };
    const bool is_lake = keeps_lakes_ && pixel.height_m < 0 && !is_drained(own) && !is_drained(pixel.other);
    return is_lake || (cells_[own].is_sea && pixel.own_sill_m < 0) ||
           (cells_[pixel.other].is_sea && pixel.other_sill_m < 0);
  }

  /// `within` is the pixel's place in its cell.
  double value(const Pixel& pixel, int own, int within) const {
    const Cell& cell = cells_[own];
    const Cell& other = cells_[pixel.other];
    if (!has_odds_) {
      return depth_m(pixel, cell.sheets.front().level_m(within, n_), other.sheets.front().lowest_m);
    }
    const LevelOdds on_slope = cell.holds_rain ? odds_in(cell, within) : LevelOdds{};
    const LevelOdds& odds = cell.holds_rain ? on_slope : cell.odds;
    return subject_.is_chance()
               ? chance(pixel, odds, other.odds)
               : depth_m(pixel, odds.level_m(1 - subject_.level), other.odds.level_m(1 - subject_.level));
  }

 private:
  struct Cell {
    CellIndex index;
    double ground_m;
    bool is_sea;
    bool holds_rain = false;
    std::vector<Sheet> sheets{};  ///< for each surface
    LevelOdds odds{};
  };

  /// At one of its pixels, or else as its neighbours see it.
  LevelOdds odds_in(const Cell& cell, std::optional<int> within) const {
    std::vector<LevelOdds::Knot> knots;
    knots.reserve(cell.sheets.size() + water_.thresholds.size());
    for (const Sheet& sheet : cell.sheets) {
      knots.push_back(
          {within ? sheet.level_m(*within, n_) : sheet.lowest_m, water_.surfaces[knots.size()].chance});
    }
    const double highest_m = knots.front().level_m;
    for (const auto& [level_m, chances] : water_.thresholds) {
      if (std::isnan(level_m) || (!cell.holds_rain && level_m > cell.ground_m && level_m < highest_m)) {
        knots.push_back({level_m, chances.at(cell.index.i, cell.index.j)});
      }
    }
    return {std::move(knots), cell.ground_m};
  }

  double depth_m(const Pixel& pixel, double own_m, double other_m) const {
    const bool takes_own = own_m > pixel.own_sill_m;
    const double found_m = (takes_own ? own_m : other_m) - pixel.height_m;
    return (takes_own || other_m > pixel.other_sill_m) && found_m > least_m_ ? found_m : 0;
  }

  /// By the same rule, for members that rank alike in neighbouring cells.
  double chance(const Pixel& pixel, const LevelOdds& own, const LevelOdds& other) const {
    const double needed_m = pixel.height_m + std::max(subject_.level, least_m_);
    const double by_other = other.chance_above(std::max<double>(needed_m, pixel.other_sill_m));
    return own.chance_above(std::max<double>(needed_m, pixel.own_sill_m)) +
           std::max(by_other - own.chance_above(pixel.own_sill_m), 0.0);
  }

  const MapSubject& subject_;
  const CellWater& water_;
  int n_;
  double least_m_;
  bool keeps_lakes_;
  bool has_odds_;
  std::vector<Cell> cells_;
};

}  // namespace

PixelBand flood_band(const MappedRun& run, const FloodVariable& variable, const CellWater& water,
                     FineRelief& relief, CellBox band) {
  const int n = relief.lattice().n;
  const PixelPatch layout{band, n, {}};
  const std::size_t count = layout.index(band.west * n, band.north * n);
  PixelBand found{std::vector<float>(count), std::vector<PixelBand::Cover>(count)};
  // A record from before the levels were added to the run has none even at sea.
  const bool is_blank =
      std::ranges::all_of(water.surfaces.front().level_m.values, [](double m) { return std::isnan(m); }) &&
      std::ranges::max(run.depth_m.value().values) > 0;
  relief.visit_tiles(band, [&](const ReliefTile& tile) {
    const TileFlood flood(run, variable, water, tile);
    for (int row = tile.cells.south * n; row < tile.cells.north * n; ++row) {
      for (int column = tile.cells.west * n; column < tile.cells.east * n; ++column) {
        const CellIndex cell{column / n, row / n};
        const int within = row % n * n + column % n;
        const Pixel& pixel = tile.pixels_of(cell)[within];
        const bool is_sea = flood.is_sea(pixel, tile.place_of(cell));
        const bool is_gap = is_blank || std::isnan(pixel.height_m) || (is_sea && variable.is_peak());
        const std::size_t index = layout.index(column, row);
        found.values[index] =
            is_gap ? NAN : static_cast<float>(flood.value(pixel, tile.place_of(cell), within));
        found.cover[index] = {is_sea, is_gap ? !is_sea : found.values[index] == 0,
                              !std::isnan(pixel.height_m)};
      }
    }
  });
  return found;
}

}  // namespace swsim
