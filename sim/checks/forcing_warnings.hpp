#pragma once

#include <string>
#include <vector>

#include "sim/model/member.hpp"

namespace swsim {

/// One message for each way in which the weather or the sea outside would act otherwise than it reads.
std::vector<std::string> forcing_warnings(const Member& member);

}  // namespace swsim
