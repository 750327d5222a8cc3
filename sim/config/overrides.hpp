// The command line's --set.
#pragma once

#include <string>

#include "sim/config/faults.hpp"
#include "sim/config/tree.hpp"

namespace swsim::config {

/// Sets "dotted.key=YAML value" in `root`, making the sections on the way.
void apply_override(Node& root, const std::string& assignment, Faults& faults);

}  // namespace swsim::config
