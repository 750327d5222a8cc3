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
    i = grid.periodic_x ? (i + grid.nx) % grid.nx : std::clamp(i, 0, grid.nx - 1);
    j = grid.periodic_y ? (j + grid.ny) % grid.ny : std::clamp(j, 0, grid.ny - 1);
    if (water[grid.index(i, j)] && !reached[grid.index(i, j)]) {
      reached[grid.index(i, j)] = true;
      front.push({i, j});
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
