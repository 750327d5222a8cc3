#pragma once

#include <string>
#include <vector>

#include "sim/model/member.hpp"

namespace swsim {

/// Tides that will not come out as they were given.
std::vector<std::string> tide_warnings(const Member& member, const Grid& grid);

}  // namespace swsim
