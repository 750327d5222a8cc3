// The distance transform of Felzenszwalb and Huttenlocher (2012), keeping which cell is nearest.
#include "sim/fields/regrid/gaps.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

constexpr int no_row = -1;

/// For each cell, the nearest row in which its column is finite.
std::vector<int> nearest_valid_rows(const Field& field, const Grid& grid) {
  std::vector<int> rows(field.size(), no_row);
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      const int southward = j > 0 ? rows[grid.index(i, j - 1)] : no_row;
      rows[grid.index(i, j)] = std::isfinite(field[grid.index(i, j)]) ? j : southward;
    }
  }
  for (int j = grid.ny - 2; j >= 0; --j) {
    for (int i = 0; i < grid.nx; ++i) {
      const int northward = rows[grid.index(i, j + 1)];
      int& row = rows[grid.index(i, j)];
      if (row == no_row || (northward > j && northward - j < j - row)) {
        row = northward;
      }
    }
  }
  return rows;
}

/// A valid cell that is the nearest for a row's columns from `from` on.
struct NearestSpan {
  CellIndex cell;
  double height = 0;  ///< squared distance from column 0 of the row, in cell widths
  double from = 0;
};

std::vector<NearestSpan> nearest_spans(const std::vector<int>& rows, const Grid& grid, int j) {
  const double aspect = grid.dy_m() / grid.dx_m(j);
  std::vector<NearestSpan> spans;
  for (int i = 0; i < grid.nx; ++i) {
    const int row = rows[grid.index(i, j)];
    if (row == no_row) {
      continue;
    }
    NearestSpan next{{i, row}, std::pow(aspect * (row - j), 2) + std::pow(i, 2), 0};
    for (; !spans.empty(); spans.pop_back()) {
      const double crossing = (next.height - spans.back().height) / (2 * (i - spans.back().cell.i));
      if (crossing > spans.back().from) {
        next.from = crossing;
        break;
      }
    }
    spans.push_back(next);
  }
  return spans;
}

}  // namespace

bool fill_from_nearest(Field& field, const Grid& grid) {
  const auto valid = std::ranges::count_if(field, [](double value) { return std::isfinite(value); });
  if (valid == 0 || valid == std::ssize(field)) {
    return valid > 0;
  }
  const auto rows = nearest_valid_rows(field, grid);
  for (int j = 0; j < grid.ny; ++j) {
    const auto spans = nearest_spans(rows, grid, j);
    auto span = spans.begin();
    for (int i = 0; i < grid.nx; ++i) {
      while (span + 1 != spans.end() && (span + 1)->from < i) {
        ++span;
      }
      field[grid.index(i, j)] = field[grid.index(span->cell.i, span->cell.j)];
    }
  }
  return true;
}

}  // namespace swsim
