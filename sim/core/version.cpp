#include "sim/core/version.hpp"

namespace swsim {

std::string_view version() { return SWSIM_VERSION; }

}  // namespace swsim
