#pragma once

#include "sim/model/member.hpp"

namespace swsim {

/// The cuts that give each slab the same work, for a member's sea and the land that it may flood. Each has a
/// row at least.
std::vector<int> balanced_cuts(const Member& member, const Grid& grid, int slabs);

}  // namespace swsim
