#pragma once

#include <string>
#include <vector>

#include "sim/model/grid.hpp"

namespace swsim {

/// Of a storm that misses the run or is sampled too seldom.
std::vector<std::string> cyclone_warnings(const Settings& settings, const Grid& grid);

}  // namespace swsim
