#pragma once

#include <string>
#include <vector>

#include "sim/fields/survey.hpp"

namespace swsim {

/// The size of df/dy in a row.
double beta_per_m_s(const Grid& grid, int row);

/// One message for each way in which the set-up would run but mislead.
std::vector<std::string> setup_warnings(const Member& member, const Grid& grid, const OceanSurvey& survey);

}  // namespace swsim
