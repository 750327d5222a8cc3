#pragma once

#include <string>
#include <vector>

#include "sim/checks/survey.hpp"

namespace swsim {

/// One message for each way in which the set-up would run but mislead.
std::vector<std::string> setup_warnings(const Member& member, const Grid& grid, const OceanSurvey& survey);

}  // namespace swsim
