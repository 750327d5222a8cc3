// The relief at its own detail, and the levees on it.
#pragma once

#include <functional>

#include "sim/model/grid.hpp"

namespace swsim {

/// The pixels of a box of cells. Columns and rows count from the whole grid's corner.
struct PixelPatch {
  int columns() const { return (box.east - box.west) * n; }
  std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row - box.south * n) * columns() + (column - box.west * n);
  }
  double at(int column, int row) const { return height_m[index(column, row)]; }
  /// Row by row.
  void copy_cell(CellIndex cell, Field& heights_m) const;

  CellBox box;
  int n = 1;       ///< along a cell's side
  Field height_m;  ///< above still water
};

/// Reads the pixels of a box within the grid. Throws InputError.
using PixelReader = std::function<PixelPatch(CellBox)>;

/// The pixel that stands for a cell, from the cell's corner: a deep one in a deep row and column, and then a
/// central one. `heights_m` are the cell's own.
CellIndex hub_of(const Field& heights_m, int n);

struct Levee {
  struct Point {
    Position place;  ///< in cells from the grid's corner
    double crest_m;  ///< above still water
  };

  bool stands_at(double time_s) const {
    return closed_s.empty() || std::ranges::any_of(closed_s, [&](const auto& period) {
             return period[0] <= time_s && time_s < period[1];
           });
  }

  std::string name;
  std::vector<Point> points;
  double efficiency = 1;
  std::vector<std::array<double, 2>> closed_s{};  ///< the periods of a gate
  bool is_polder = false;                         ///< low ground that it shuts off from the sea is dry
};

}  // namespace swsim
