// The rows of a grid that one device steps.
#pragma once

#include "sim/model/grid.hpp"
#include "sim/parallel/team.hpp"

namespace swsim {

/// How a grid is cut. By default it is in one piece.
struct Slabs {
  Team team{};
  std::vector<int> cuts{};  ///< the first row of each slab, and then the grid's count
};

/// A device holds a slab's own rows, and a halo of its neighbours' on either side. The kernels take all those
/// for a small grid between walls. Whatever these false walls spoil is replaced before it can reach an own
/// row.
class Slab {
 public:
  Slab(Grid grid, const Slabs& slabs, int halo_rows);

  bool is_whole() const { return team.count == 1; }
  int own_rows() const { return own_north - own_south; }
  bool is_last() const { return team.index + 1 == team.count; }
  int grid_row(int held_row) const { return grid_.wrapped_row(held.first + held_row); }
  /// Where it holds a cell of the grid: nowhere, once, or across a periodic side more often.
  std::vector<CellIndex> places_of(CellIndex cell) const;
  int owner_of(int grid_row) const;
  /// The held rows of a field, which has either those or all the grid's.
  SharedField held_part(const SharedField& field) const;
  /// Of a map that the slabs have joined. Only the first has it.
  std::size_t map_cells() const { return team.leads() ? grid_.cell_count() : 0; }

  Team team;
  std::vector<int> cuts;
  RowSpan held;
  int own_south;  ///< among the held rows
  int own_north;

 private:
  Grid grid_;
};

}  // namespace swsim
