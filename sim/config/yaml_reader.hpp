#pragma once

#include <string>

#include "sim/config/faults.hpp"
#include "sim/config/tree.hpp"

namespace swsim::config {

/// The one document in `text`, which comes from decode_text. Faults that leave the structure clear are only
/// recorded; the others throw.
Node read_yaml(const std::string& text, Faults& faults);

}  // namespace swsim::config
