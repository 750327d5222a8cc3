#include "sim/solver/tiling.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>

#include "sim/model/flooding.hpp"

namespace swsim {
namespace {

using records::Tile;

/// The rows that a tile takes in without giving any back.
int overhead_rows(const Tuning& tuning) {
  return tuning.arrangement == Arrangement::vectors ? tuning.steps + 2 : 3 * tuning.steps;
}

/// Strips of the widest tiles, each cut where so much land lies across it that starting afresh is cheaper.
std::vector<Tile> active_strips(const Grid& grid, const std::vector<bool>& active, const Tuning& tuning) {
  // Equal widths, so that no strip is all halo.
  const int lanes = (grid.nx + tuning.lanes - 1) / tuning.lanes;
  const int count = (grid.nx + tuning.tile_columns() - 1) / tuning.tile_columns();
  const int columns = tuning.arrangement == Arrangement::vectors ? (lanes + count - 1) / count * tuning.lanes
                                                                 : tuning.tile_columns();
  std::vector<Tile> strips;
  for (int west = 0; west < grid.nx; west += columns) {
    const int east = std::min(west + columns, grid.nx);
    for (int j = 0; j < grid.ny; ++j) {
      const auto row = active.begin() + grid.index(0, j);
      if (std::none_of(row + west, row + east, std::identity{})) {
        continue;
      }
      if (strips.empty() || strips.back().west != west || j - strips.back().north > overhead_rows(tuning)) {
        strips.push_back({0, west, east, j, j});
      }
      strips.back().north = j + 1;
    }
  }
  return strips;
}

/// Tallest first, since groups start in order and the last should be short.
std::vector<Tile> cut_strips(const std::vector<Tile>& strips, int most_rows) {
  std::vector<Tile> tiles;
  for (const Tile& strip : strips) {
    const std::int64_t rows = strip.north - strip.south;
    const std::int64_t pieces = (rows + most_rows - 1) / most_rows;
    for (std::int64_t piece = 0; piece < pieces; ++piece) {
      tiles.push_back({strip.member, strip.west, strip.east,
                       strip.south + static_cast<int>(rows * piece / pieces),
                       strip.south + static_cast<int>(rows * (piece + 1) / pieces)});
    }
  }
  // Those of nearly one height keep their order, in which neighbours share their halos in the cache.
  std::ranges::stable_sort(tiles, {}, [most_rows](const Tile& tile) {
    return std::tuple((most_rows - (tile.north - tile.south)) * 8 / most_rows, tile.member, tile.south);
  });
  return tiles;
}

/// In rows, when each tile goes to the first of `slots` that comes free.
std::int64_t time_to_finish(const std::vector<Tile>& tiles, int slots, int overhead) {
  std::priority_queue<std::int64_t, std::vector<std::int64_t>, std::greater<>> free_at(
      std::greater<>{}, std::vector<std::int64_t>(slots));
  std::int64_t finish = 0;
  for (const Tile& tile : tiles) {
    const std::int64_t done = free_at.top() + tile.north - tile.south + overhead;
    free_at.pop();
    free_at.push(done);
    finish = std::max(finish, done);
  }
  return finish;
}

int best_height(const std::vector<Tile>& strips, const Tuning& tuning, int slots) {
  std::int64_t rows = 0;
  for (const Tile& strip : strips) {
    rows += strip.north - strip.south;
  }
  // Beyond this height the overhead is slight, and many tiles let the device even out what the model misses.
  const int tallest =
      static_cast<int>(std::min<std::int64_t>(64 * overhead_rows(tuning), 2 * rows / slots + 2));
  int best = tallest;
  std::int64_t best_time = std::numeric_limits<std::int64_t>::max();
  for (int height = tallest; height > tallest / 6; height -= 1 + height / 32) {
    const std::int64_t time = time_to_finish(cut_strips(strips, height), slots, overhead_rows(tuning));
    if (time < best_time) {
      best = height;
      best_time = time;
    }
  }
  return best;
}

}  // namespace

std::vector<Tile> cut_tiles(const Batch& batch, const Tuning& tuning) {
  std::vector<Tile> strips;
  std::vector<Tile> of_member;
  std::pair<SharedBed, double> last;
  for (std::size_t slot = 0; slot < batch.size(); ++slot) {
    const std::pair ground{batch.members[slot].inputs->bed(), batch.flood_ceilings_m[slot]};
    if (const auto& [bed, ceiling_m] = ground; ground != last) {
      of_member = active_strips(
          batch.grid, batch.terms.wet_dry ? active_cells(*bed, batch.grid, ceiling_m) : bed->wet, tuning);
      last = ground;
    }
    for (Tile strip : of_member) {
      strip.member = static_cast<int>(slot);
      strips.push_back(strip);
    }
  }
  const int slots = tuning.groups * batch.device.info().compute_units;
  return cut_strips(strips, tuning.rows != 0 ? tuning.rows : best_height(strips, tuning, slots));
}

}  // namespace swsim
