// Whether a run's motions are slow enough for the split scheme.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/member.hpp"

namespace swsim {

/// The longest split step that follows the cyclone closely. It is infinite if there is none.
double storm_step_s(const Settings& settings, const Grid& grid);

/// For a split run: what is too quick for its step.
std::vector<std::string> long_step_warnings(const Member& member, const Grid& grid, double step_s);

/// For a leapfrog run with this step: that of the split scheme, if it would suit the run and be several times
/// faster.
std::optional<double> worthwhile_long_step_s(const Member& member, const Grid& grid, double step_s);

}  // namespace swsim
