// The constants that the kernels take for each member, and for each of its rows.
#pragma once

#include "sim/model/grid.hpp"
#include "sim/model/records.hpp"
#include "sim/model/stability.hpp"

namespace swsim {

records::Physics physics_record(const Settings& settings, TimeStep step, double flood_ceiling_m,
                                std::size_t relief_copy);

/// One for each row of the grid, and one for the land beyond a wall.
std::vector<records::Row> row_records(const Settings& settings, const Grid& grid, TimeStep step);

/// A coefficient as Physics.bed_friction holds it, from its value in the config.
double kernel_friction(const Settings& settings, int which, double value);

}  // namespace swsim
