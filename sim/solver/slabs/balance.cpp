#include "sim/solver/slabs/balance.hpp"

#include "sim/model/flooding.hpp"

namespace swsim {

std::vector<int> balanced_cuts(const Member& member, const Grid& grid, int slabs) {
  if (slabs == 1) {
    return {0, grid.ny};
  }
  // Steps pass over land, but output does not. A cell with a sub-grid takes about twice a flat one's time.
  constexpr double land_work = 0.05;
  const SharedBed bed = member.inputs->bed();
  const auto active =
      member.settings.physics.wet_dry ? active_cells(*bed, grid, flood_ceiling_m(member, grid)) : bed->wet;
  const auto uneven = bed->subgrid ? bed->subgrid->uneven_cells() : std::vector<bool>(active.size());
  std::vector<double> work_before(grid.ny + 1);
  for (int j = 0; j < grid.ny; ++j) {
    work_before[j + 1] = work_before[j];
    for (std::size_t cell = grid.index(0, j); cell < grid.index(0, j + 1); ++cell) {
      work_before[j + 1] += !active[cell] ? land_work : uneven[cell] ? 2 : 1;
    }
  }
  std::vector<int> cuts{0};
  for (int slab = 1; slab < slabs; ++slab) {
    const auto row =
        std::ranges::lower_bound(work_before, work_before.back() * slab / slabs) - work_before.begin();
    cuts.push_back(std::clamp(static_cast<int>(row), cuts.back() + 1, grid.ny - (slabs - slab)));
  }
  cuts.push_back(grid.ny);
  return cuts;
}

}  // namespace swsim
