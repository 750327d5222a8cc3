#pragma once

#include "sim/model/grid.hpp"

namespace swsim {

/// The lines of a levee's file, in the grid's coordinates, with the crest at each point. Throws InputError,
/// naming the file.
std::vector<std::vector<LinePoint>> read_levee_lines(const LeveeSettings& levee, const Grid& grid);

}  // namespace swsim
