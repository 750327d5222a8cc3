// The zones inside open and level sides, where the ocean relaxes towards the one outside.
#pragma once

#include <array>
#include <vector>

#include "sim/model/bed.hpp"

namespace swsim {

/// The cells in which neither the centre nor the west or south face relaxes. It may be empty.
CellBox interior_block(const BoundarySettings& boundaries, const Grid& grid);

/// The cells whose surface hardly relaxes. It reaches far past a wall or a periodic side.
CellBox free_block(const BoundarySettings& boundaries, const Grid& grid);

/// The cells beyond the interior block, row by row.
std::vector<CellIndex> zone_cells(const BoundarySettings& boundaries, const Grid& grid);

/// A box for each open or level side, with the cells in which the outside must be known.
std::vector<CellBox> outside_zones(const BoundarySettings& boundaries, const Grid& grid);

/// For each of `cells`, the mean of the field there and `behind` cells to the west and south.
Field zone_values(const Field& field, const Grid& grid, const std::vector<CellIndex>& cells,
                  CellIndex behind = {});

/// A level side holds the surface, which would reflect internal waves. So it absorbs those in a zone of their
/// own.
enum class Relaxed { everything, internal_waves };

/// Rates, per second, at centres, west faces and south faces.
std::array<Field, 3> sponge_rates(const Settings& settings, const Grid& grid, const Bed& bed,
                                  Relaxed what = Relaxed::everything);

}  // namespace swsim
