#pragma once

#include <string>
#include <vector>

#include "sim/checks/survey.hpp"

namespace swsim {

/// Where a run that takes its outside from another run's snapshots will not follow that run.
std::vector<std::string> nest_warnings(const Member& member, const OceanSurvey& survey);

}  // namespace swsim
