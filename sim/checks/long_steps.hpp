// Whether a run's motions are slow enough for the split scheme.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/member.hpp"
#include "sim/model/stability.hpp"

namespace swsim {

/// For a split run: what is too quick for its step.
std::vector<std::string> long_step_warnings(const Settings& settings, const StepLimit& limit, double step_s);

/// For a leapfrog run with this step: that of the split scheme, if it would suit the run and be several times
/// faster.
std::optional<double> worthwhile_long_step_s(const Member& member, const Grid& grid, double step_s);

}  // namespace swsim
