// The pixels under a map, and whose water reaches each of them.
#pragma once

#include <functional>

#include "sim/core/reporter.hpp"
#include "sim/maps/cell_map.hpp"
#include "sim/model/subgrid/pixels.hpp"

namespace swsim {

/// Which cells of a map are parted into pixels, and into how many.
struct PixelLattice {
  CellBox cells;
  int n = 1;  ///< along a cell's side
};

/// Cell by cell, and row by row within each.
struct ReliefTile {
  struct Pixel {
    float height_m;    ///< NaN where the relief has a gap
    float own_sill_m;  ///< the level at which its own cell's water arrives
    float other_sill_m;
    int other;  ///< the place in the tile of a neighbour whose water arrives sooner, or else of its own cell
  };

  int place_of(CellIndex cell) const {
    return (cell.j - rimmed.south) * (rimmed.east - rimmed.west) + cell.i - rimmed.west;
  }
  std::span<const Pixel> pixels_of(CellIndex cell) const {
    return std::span(pixels).subspan(static_cast<std::size_t>(place_of(cell)) * n * n, n * n);
  }

  CellBox cells;
  CellBox rimmed;  ///< all that it holds. On the rim, only heights and own sills are right
  int n = 1;
  std::vector<Pixel> pixels{};
};

/// Cells count from the corner of the file's maps, which may cover only a part of the run's grid.
class FineRelief {
 public:
  /// The run's own relief, or else the file `relief`. The run must have its settings and its bed, and outlive
  /// this. Throws InputError if the relief or the levees cannot be read, or do not fit the file.
  FineRelief(const MappedRun& run, const std::filesystem::path& relief, Reporter& reporter);

  const Grid& grid() const { return grid_; }
  const PixelLattice& lattice() const { return lattice_; }
  /// For the difference from a run with a finer sub-grid.
  void refine(int n) { lattice_.n = std::max(lattice_.n, n); }

  /// The box in parts of some millions of pixels, from north to south.
  std::vector<CellBox> bands_of(CellBox cells) const;
  /// In parallel. The first bands are remembered, for the later frames of an animation.
  void visit_tiles(CellBox band, const std::function<void(const ReliefTile&)>& visit);

 private:
  void take_relief(const std::filesystem::path& relief, Reporter& reporter);
  PixelPatch read_pixels(CellBox cells) const;
  ReliefTile survey(CellBox cells, const PixelPatch& band) const;

  const MappedRun& run_;
  Settings settings_;
  Grid grid_;
  PixelLattice lattice_;
  std::vector<Levee> levees_;
  SharedField uplift_m_;
  std::vector<std::pair<CellBox, std::vector<ReliefTile>>> remembered_;
  std::size_t surveyed_pixels_ = 0;
};

}  // namespace swsim
