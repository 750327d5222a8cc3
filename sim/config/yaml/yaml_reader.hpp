#pragma once

#include <string>

#include "sim/config/problems.hpp"
#include "sim/config/yaml/tree.hpp"

namespace swsim::config {

/// The one document in `text`, which comes from decode_text. Problems that leave the structure clear are only
/// recorded; the others throw.
Node read_yaml(const std::string& text, Problems& problems);

}  // namespace swsim::config
