#pragma once

#include <algorithm>
#include <queue>
#include <vector>

#include "sim/model/grid.hpp"

namespace swsim {

/// Visits all `water` that is connected to `seed` through faces and not yet `reached`, and marks it so.
template <typename Visit>
void fill_basin(CellIndex seed, const std::vector<bool>& water, const Grid& grid, std::vector<bool>& reached,
                const Visit& visit) {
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
    reach(i - 1, j);
    reach(i + 1, j);
    reach(i, j - 1);
    reach(i, j + 1);
  }
}

}  // namespace swsim
