// The command line's --set.
#pragma once

#include <string>

#include "sim/config/faults.hpp"
#include "sim/config/tree.hpp"

namespace swsim::config {

/// Puts `value` at the dotted key, making the sections on the way. Faults in it will be reported at `line`.
/// Throws InputError for a bad index into a list.
void set_in_tree(Node& root, std::string_view key, Node value, int line);

/// Sets "dotted.key=YAML value" in `root`.
void apply_override(Node& root, const std::string& assignment, Faults& faults);

}  // namespace swsim::config
