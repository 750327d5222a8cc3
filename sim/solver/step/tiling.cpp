#include "sim/solver/step/tiling.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>

#include "sim/model/flooding.hpp"

namespace swsim {
namespace {

using records::Tile;

/// Of the widest tiles that fill this many columns. Equal widths leave no strip that is all halo.
int strip_width(int columns, const TileRule& rule) {
  const int lanes = (columns + rule.lanes - 1) / rule.lanes;
  const int count = (columns + rule.size.columns - 1) / rule.size.columns;
  return rule.even_widths ? (lanes + count - 1) / count * rule.lanes : rule.size.columns;
}

/// Strips of the widest tiles, each cut where so much land lies across it that starting afresh is cheaper.
std::vector<Tile> active_strips(const Batch& batch, RowSpan rows, const std::vector<bool>& active,
                                const TileRule& rule) {
  const Grid& grid = batch.grid;
  const int columns = strip_width(grid.nx, rule);
  std::vector<Tile> strips;
  const int spared = grid.periodic_x ? 0 : rule.spared.columns;
  for (int west = 0, east = 0; west < grid.nx; west = east) {
    east = west + columns + (west == 0 ? spared : 0);
    east = east + spared >= grid.nx ? grid.nx : east;
    for (int j = rows.first; j < rows.first + rows.count; ++j) {
      const auto row = active.begin() + grid.index(0, batch.slab.grid_row(j));
      if (std::none_of(row + west, row + east, std::identity{})) {
        continue;
      }
      if (strips.empty() || strips.back().west != west || j - strips.back().north > rule.overhead_rows) {
        strips.push_back({0, west, east, j, j});
      }
      strips.back().north = j + 1;
    }
  }
  return strips;
}

/// Tallest first, since groups start in order and the last should be short.
std::vector<Tile> cut_strips(const std::vector<Tile>& strips, int most_rows, int spared_rows = 0,
                             int ny = 0) {
  std::vector<Tile> tiles;
  for (const Tile& strip : strips) {
    const int south = strip.south + (strip.south == 0 ? spared_rows : 0);
    const std::int64_t rows = std::max(strip.north - (strip.north == ny ? spared_rows : 0) - south, 1);
    const std::int64_t pieces = (rows + most_rows - 1) / most_rows;
    const auto cut = [&](std::int64_t piece) {
      return piece == 0        ? strip.south
             : piece == pieces ? strip.north
                               : south + static_cast<int>(rows * piece / pieces);
    };
    for (std::int64_t piece = 0; piece < pieces; ++piece) {
      tiles.push_back({strip.member, strip.west, strip.east, cut(piece), cut(piece + 1)});
    }
  }
  // Those of nearly one height keep their order, in which neighbours share their halos in the cache.
  std::ranges::stable_sort(tiles, {}, [most_rows](const Tile& tile) {
    return std::tuple(std::max(most_rows - (tile.north - tile.south), 0) * 8 / most_rows, tile.member,
                      tile.south);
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

int best_height(const std::vector<Tile>& strips, const TileRule& rule, int slots) {
  std::int64_t rows = 0;
  for (const Tile& strip : strips) {
    rows += strip.north - strip.south;
  }
  const int tallest =
      static_cast<int>(std::min<std::int64_t>(rule.tallest * rule.overhead_rows, 2 * rows / slots + 2));
  int best = tallest;
  std::int64_t best_time = std::numeric_limits<std::int64_t>::max();
  for (int height = tallest; height > tallest / 6; height -= 1 + height / 32) {
    const std::int64_t time = time_to_finish(cut_strips(strips, height), slots, rule.overhead_rows);
    if (time < best_time) {
      best = height;
      best_time = time;
    }
  }
  return best;
}

/// The runs of a strip's rows that have an uneven cell within `halo`, and those between that are too short to
/// pay.
std::vector<Tile> uneven_parts(const Tile& strip, const std::vector<bool>& uneven, int halo, int least_rows,
                               const Batch& batch) {
  const Grid& grid = batch.grid;
  const auto index_of = [](int index, int count, bool periodic) {
    return periodic ? (index % count + count) % count : std::clamp(index, 0, count - 1);
  };
  std::vector<Tile> parts;
  for (int j = strip.south - halo; j < strip.north + halo; ++j) {
    bool has_any = false;
    for (int i = strip.west - halo; i < strip.east + halo && !has_any; ++i) {
      has_any = uneven[grid.index(index_of(i, grid.nx, grid.periodic_x),
                                  index_of(batch.slab.held.first + j, grid.ny, grid.periodic_y))];
    }
    const int south = std::max(j - halo, strip.south);
    if (has_any && (parts.empty() || south - parts.back().north >= least_rows)) {
      parts.push_back({0, strip.west, strip.east, south, south});
    }
    if (has_any) {
      parts.back().north = std::min(j + halo + 1, strip.north);
    }
  }
  return parts;
}

using StripsOfBed = std::function<std::vector<Tile>(const std::vector<Tile>& active, const Bed&)>;

/// `choose` gives the strips to cut from those of `strip_rule`.
std::vector<Tile> cut_for_members(const Batch& batch, const RowSpans& rows, const TileRule& strip_rule,
                                  const TileRule& rule, const StripsOfBed& choose) {
  std::vector<Tile> strips;
  if (rows.empty()) {
    return strips;
  }
  const auto ground_of = [&](const Member& member) {
    return std::pair{member.inputs->bed(), batch.flood_ceilings_m[&member - batch.members.data()]};
  };
  const auto by_slot = batch.shared_among_members(ground_of, [&](const Member& member) {
    const auto [bed, ceiling_m] = ground_of(member);
    const auto active = batch.terms.wet_dry ? active_cells(*bed, batch.grid, ceiling_m) : bed->wet;
    std::vector<Tile> of_member;
    for (const RowSpan span : rows) {
      std::ranges::copy(active_strips(batch, span, active, strip_rule), std::back_inserter(of_member));
    }
    return choose(of_member, *bed);
  });
  for (std::size_t slot = 0; slot < batch.size(); ++slot) {
    for (Tile strip : by_slot[slot]) {
      strip.member = static_cast<int>(slot);
      strips.push_back(strip);
    }
  }
  const int slots = rule.groups * batch.device.info().compute_units;
  return cut_strips(strips, rule.size.rows != 0 ? rule.size.rows : best_height(strips, rule, slots),
                    batch.layout.periodic_y != 0 ? 0 : rule.spared.rows, batch.layout.ny);
}

}  // namespace

std::array<RowSpans, 2> interior_and_edges(const Batch& batch, int reach) {
  const Slab& slab = batch.slab;
  if (slab.is_whole() || slab.own_rows() < 32 * reach) {
    return {RowSpans{}, RowSpans{{slab.own_south, slab.own_rows()}}};
  }
  const int south = slab.own_south > 0 ? slab.own_south + reach : 0;
  const int north = slab.own_north - (slab.own_north < slab.held.count ? reach : 0);
  return {RowSpans{{south, north - south}},
          RowSpans{{slab.own_south, south - slab.own_south}, {north, slab.own_north - north}}};
}

RowSpans in_common_bands(const Batch& batch, const RowSpans& rows, const TileRule& rule) {
  constexpr int band_rows = 32;
  const std::size_t cells_at_once =
      std::size_t{band_rows} * rule.size.columns * rule.groups * batch.device.info().compute_units;
  const bool shares_little = batch.grid.nx <= 4 * rule.size.columns;
  if (shares_little || batch.size() * batch.slab.own_rows() * batch.grid.nx < 2 * cells_at_once) {
    return rows;
  }
  RowSpans bands;
  for (const auto [first, count] : rows) {
    for (int done = 0, left = (count + band_rows - 1) / band_rows; left > 0; --left) {
      bands.push_back({first + done, (count - done) / left});
      done += bands.back().count;
    }
  }
  return bands;
}

std::vector<Tile> cut_tiles(const Batch& batch, const RowSpans& rows, const TileRule& rule) {
  return cut_for_members(batch, rows, rule, rule,
                         [](const std::vector<Tile>& active, const Bed&) { return active; });
}

std::array<std::vector<Tile>, 2> cut_tiles_by_relief(const Batch& batch, const RowSpans& rows,
                                                     const std::array<TileRule, 2>& rules, int halo) {
  const auto parted = [&](const std::vector<Tile>& active, const Bed& bed) {
    const std::vector<bool> is_uneven = bed.subgrid->uneven_cells();
    std::array<std::vector<Tile>, 2> strips;
    for (Tile flat : active) {
      const int north = flat.north;
      for (const Tile& part : uneven_parts(flat, is_uneven, halo, 2 * rules[0].overhead_rows, batch)) {
        flat.north = part.south;
        strips[0].push_back(flat);
        flat.south = part.north;
        const int columns = strip_width(part.east - part.west, rules[1]);
        for (int west = part.west; west < part.east; west += columns) {
          strips[1].push_back({0, west, std::min(west + columns, part.east), part.south, part.north});
        }
      }
      flat.north = north;
      strips[0].push_back(flat);
    }
    return strips;
  };
  // The flat kernel's strips hold a whole number of the other's, so that none of those is left narrow.
  TileRule strip_rule = rules[0];
  const int narrow = rules[1].size.columns;
  strip_rule.size.columns =
      std::max(rules[0].size.columns / narrow * narrow / rules[0].lanes, 1) * rules[0].lanes;
  std::array<std::vector<Tile>, 2> tiles;
  for (const std::size_t kind : {0, 1}) {
    tiles.at(kind) =
        cut_for_members(batch, rows, strip_rule, rules.at(kind),
                        [&](const auto& active, const Bed& bed) { return parted(active, bed).at(kind); });
  }
  return tiles;
}

TileRule step_tile_rule(const Tuning& tuning) {
  const bool for_cpu = tuning.arrangement == Arrangement::vectors;
  return {{tuning.tile_columns(), tuning.rows},
          tuning.lanes,
          for_cpu ? tuning.steps + 2 : 3 * tuning.steps,
          tuning.groups,
          for_cpu};
}

}  // namespace swsim
