#include "sim/model/subgrid/pixels.hpp"

#include <cmath>
#include <numeric>

namespace swsim {

void PixelPatch::copy_cell(CellIndex cell, Field& heights_m) const {
  heights_m.clear();
  for (int row = cell.j * n; row < (cell.j + 1) * n; ++row) {
    const double* const first = &height_m[index(cell.i * n, row)];
    heights_m.insert(heights_m.end(), first, first + n);
  }
}

CellIndex hub_of(const Field& heights_m, int n) {
  const double mean_m = std::accumulate(heights_m.begin(), heights_m.end(), 0.0) / (n * n);
  const auto lowness = [&](int i, int j) {
    const double below_m = std::max(mean_m - heights_m[j * n + i], 0.0);
    return below_m * below_m;
  };
  Field rows(n);
  Field columns(n);
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) {
      rows[j] += lowness(i, j);
      columns[i] += lowness(i, j);
    }
  }
  CellIndex hub;
  std::pair<float, int> best{-1, 0};  // a float, so that rounding breaks no tie
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) {
      const int east = 2 * i - (n - 1);
      const int north = 2 * j - (n - 1);
      const std::pair score{static_cast<float>(lowness(i, j) * rows[j] * columns[i]),
                            -east * east - north * north};
      if (score > best) {
        best = score;
        hub = {i, j};
      }
    }
  }
  return hub;
}

}  // namespace swsim
