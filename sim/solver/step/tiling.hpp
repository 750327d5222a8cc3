#pragma once

#include <vector>

#include "sim/solver/batch.hpp"
#include "sim/solver/step/tuning.hpp"

namespace swsim {

/// How a kernel wants its tiles cut.
struct TileRule {
  TileSize size;      ///< at most
  int lanes;          ///< tiles begin at multiples of this
  int overhead_rows;  ///< that a tile takes in without giving any back
  int groups;         ///< that a compute unit runs at once
  bool even_widths;   ///< for kernels whose work follows a tile's width
  TileSize spared{};  ///< of the halo, by a tile at a wall, which may then be that much larger
  /// In overheads. Beyond it they are slight, and many tiles let the device even out their unequal costs.
  int tallest = 64;
};

TileRule step_tile_rule(const Tuning& tuning);

/// The own rows of a slab in two parts: those that can step while a halo of `reach` rows travels, and the
/// rest. Each cut costs rows of overhead, so a thin slab is not cut, and waits.
using RowSpans = std::vector<RowSpan>;
std::array<RowSpans, 2> interior_and_edges(const Batch& batch, int reach);

/// For a kernel that waits for a GPU's memory, on a batch that fills the device. Tiles that lie side by side
/// then march in step, so that the cache lines which they share are read and written once.
RowSpans in_common_bands(const Batch& batch, const RowSpans& rows, const TileRule& rule);

/// Covers the water of all members in these rows with tiles, so that a device's work-groups finish together.
/// Land is left out.
std::vector<records::Tile> cut_tiles(const Batch& batch, const RowSpans& rows, const TileRule& rule);

/// The same for a run with a sub-grid, which has two kernels: first the tiles that have only flat cells
/// within `halo`, and then the others. The second rule's lanes divide the first's.
std::array<std::vector<records::Tile>, 2> cut_tiles_by_relief(const Batch& batch, const RowSpans& rows,
                                                              const std::array<TileRule, 2>& rules, int halo);

}  // namespace swsim
