#pragma once

#include "sim/model/member.hpp"

namespace swsim {

/// `flow` with the velocities added that balance its surface and interface. f is nowhere 0 over water.
Flow<SharedField> with_geostrophic_velocities(Flow<SharedField> flow, const Settings& settings,
                                              const Grid& grid, const Bed& bed);

}  // namespace swsim
