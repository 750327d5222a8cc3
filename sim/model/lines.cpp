#include "sim/model/lines.hpp"

#include <cmath>
#include <complex>
#include <set>

#include "sim/model/places.hpp"

namespace swsim {
namespace {

using PlanePoint = std::complex<double>;

/// The part of a segment that lies within a margin of the grid, as shares of its length.
std::array<double, 2> part_near_grid(PlanePoint from, PlanePoint run, const Grid& grid) {
  std::array part{0.0, 1.0};
  const auto clip = [&](double start, double change, int cells, bool periodic) {
    const double margin = periodic ? cells : 2;
    const auto [enters, leaves] =
        std::minmax({(-margin - start) / change, (cells + margin - start) / change});
    part = {std::fmax(part[0], enters), std::fmin(part[1], leaves)};
  };
  clip(from.real(), run.real(), grid.nx, grid.periodic_x);
  clip(from.imag(), run.imag(), grid.ny, grid.periodic_y);
  return part;
}

/// As (row, column), which may lie beyond the grid.
std::set<std::pair<int, int>> cells_along(PlanePoint from, PlanePoint run, const Grid& grid) {
  std::set<std::pair<int, int>> cells;
  const auto [first, last] = part_near_grid(from, run, grid);
  const int strides = last >= first ? static_cast<int>(2 * (last - first) * std::abs(run)) + 1 : -1;
  for (int stride = 0; stride <= strides; ++stride) {
    const PlanePoint at = from + run * std::lerp(first, last, static_cast<double>(stride) / strides);
    for (int n = 0; n < 9; ++n) {
      cells.emplace(static_cast<int>(std::floor(at.imag())) + n / 3 - 1,
                    static_cast<int>(std::floor(at.real())) + n % 3 - 1);
    }
  }
  return cells;
}

}  // namespace

std::vector<Crossing> crossings_of(Position from, Position to, const Grid& grid,
                                   const PlaceInCell& place_in) {
  const PlanePoint start(from.x, from.y);
  const double whole_turn = 360 / grid.spacing.x;
  const PlanePoint run(grid.spherical ? std::remainder(to.x - from.x, whole_turn) : to.x - from.x,
                       to.y - from.y);
  const auto cell_at = [&](int i, int j) {
    return CellIndex{(i % grid.nx + grid.nx) % grid.nx, (j % grid.ny + grid.ny) % grid.ny};
  };
  const auto exists = [&](int i, int j) {
    return (grid.periodic_x || cell_at(i, j).i == i) && (grid.periodic_y || cell_at(i, j).j == j);
  };
  // The real part runs along the segment, and the imaginary part to its left.
  const auto seen = [&](int i, int j, PlanePoint nudge) {
    const Position place = place_in(cell_at(i, j));
    return (PlanePoint(i + place.x, j + place.y) + nudge - start) / run;
  };
  const auto meeting = [](PlanePoint a, PlanePoint b) {
    return (a + (b - a) * (a.imag() / (a.imag() - b.imag()))).real();
  };
  // Lines are often drawn through centres and corners. This takes them off those, all in the same way.
  constexpr PlanePoint nudge(1e-8, -1.618e-8);
  std::vector<Crossing> crossings;
  for (const auto& [j, i] : run != 0.0 ? cells_along(start, run, grid) : std::set<std::pair<int, int>>{}) {
    for (const int direction : {0, 1}) {
      const int back_i = i - 1 + direction;
      const int back_j = j - direction;
      if (!exists(i, j) || !exists(back_i, back_j)) {
        continue;
      }
      const PlanePoint back = seen(back_i, back_j, nudge);
      const PlanePoint own = seen(i, j, nudge);
      if (const double along = meeting(back, own);
          (back.imag() > 0) != (own.imag() > 0) && along >= 0 && along < 1) {
        const double exact = meeting(seen(back_i, back_j, 0), seen(i, j, 0));
        crossings.push_back({cell_at(i, j), direction, std::abs(exact - along) < 1e-3 ? exact : along,
                             back.imag() > 0 ? 1 : -1});
      }
    }
  }
  return crossings;
}

std::vector<Crossing> crossings_of(const std::vector<Position>& line, const Grid& grid) {
  std::vector<Crossing> crossings;
  for (std::size_t n = 1; n < line.size(); ++n) {
    std::ranges::copy(crossings_of(in_cells(line[n - 1], grid), in_cells(line[n], grid), grid),
                      std::back_inserter(crossings));
  }
  return crossings;
}

}  // namespace swsim
