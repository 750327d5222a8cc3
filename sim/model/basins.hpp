#pragma once

#include <algorithm>
#include <queue>
#include <vector>

#include "sim/model/grid.hpp"

namespace swsim {

/// For each west and south face, whether still water passes it. If empty, it passes all.
using OpenFaces = std::array<std::vector<bool>, 2>;

/// Visits all `water` that is connected to `seed` through faces and not yet `reached`, and marks it so.
template <typename Visit>
void fill_basin(CellIndex seed, const std::vector<bool>& water, const Grid& grid, std::vector<bool>& reached,
                const Visit& visit, const OpenFaces& open = {}) {
  std::queue<CellIndex> front;
  const auto reach = [&](int i, int j) {
    if (const CellIndex cell = grid.nearest_cell(i, j);
        water[grid.index(cell)] && !reached[grid.index(cell)]) {
      reached[grid.index(cell)] = true;
      front.push(cell);
    }
  };
  for (reach(seed.i, seed.j); !front.empty(); front.pop()) {
    const auto [i, j] = front.front();
    visit(front.front());
    for (const auto [east, north] : {CellIndex{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
      const std::vector<bool>& faces = open.at(std::abs(north));
      if (faces.empty() ||
          faces[grid.index(grid.nearest_cell(i + std::max(east, 0), j + std::max(north, 0)))]) {
        reach(i + east, j + north);
      }
    }
  }
}

}  // namespace swsim
