#pragma once

#include <map>

#include "sim/model/lines.hpp"
#include "sim/model/subgrid/pixels.hpp"

namespace swsim {

/// One for each line of the config and of its files. Throws InputError.
std::vector<Levee> levees_of(const BathymetrySettings& settings, const Grid& grid);

bool passes_between_cells(const LeveeSettings& levee, const Grid& grid);

struct LeveeOnFace {
  const Levee* levee;
  double crest_m;
  double width;  ///< as a share of the face's
};

/// By the face's direction and the index of its cell.
using LeveesByFace = std::map<std::pair<int, std::size_t>, std::vector<LeveeOnFace>>;

/// A levee raises a face if it passes between the hubs of its two cells. Throws InputError if one raises
/// none.
LeveesByFace levees_on_faces(const std::vector<Levee>& levees, const Grid& grid, const PlaceInCell& hub_in);

}  // namespace swsim
