// The command line's --set.
#pragma once

#include <string>

#include "sim/config/problems.hpp"
#include "sim/config/yaml/tree.hpp"

namespace swsim::config {

/// Puts `value` at the dotted key, making the sections on the way. Problems in it will be reported at `line`.
/// Throws InputError for a bad index into a list.
void set_in_tree(Node& root, std::string_view key, Node value, int line);

/// Sets "dotted.key=YAML value" in `root`.
void apply_override(Node& root, const std::string& assignment, Problems& problems);

}  // namespace swsim::config
