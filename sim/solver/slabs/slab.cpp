#include "sim/solver/slabs/slab.hpp"

#include <utility>

namespace swsim {

Slab::Slab(Grid grid, const Slabs& slabs, int halo_rows)
    : team(slabs.team), cuts(is_whole() ? std::vector{0, grid.ny} : slabs.cuts), grid_(std::move(grid)) {
  const int south = cuts.at(team.index);
  const int north = cuts.at(team.index + 1);
  const bool wraps = grid_.periodic_y && !is_whole();
  held.first = wraps ? south - halo_rows : std::max(south - halo_rows, 0);
  held.count = (wraps ? north + halo_rows : std::min(north + halo_rows, grid_.ny)) - held.first;
  own_south = south - held.first;
  own_north = north - held.first;
}

std::vector<CellIndex> Slab::places_of(CellIndex cell) const {
  std::vector<CellIndex> places;
  for (int row = grid_.wrapped_row(cell.j - held.first); row < held.count; row += grid_.ny) {
    places.push_back({cell.i, row});
  }
  return places;
}

int Slab::owner_of(int grid_row) const {
  return static_cast<int>(std::ranges::upper_bound(cuts, grid_row) - cuts.begin()) - 1;
}

SharedField Slab::held_part(const SharedField& field) const {
  return is_whole() || field->size() != grid_.cell_count()
             ? field
             : std::make_shared<const Field>(grid_.rows_of(*field, held));
}

}  // namespace swsim
