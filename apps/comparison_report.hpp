// What `swsim compare` prints.
#pragma once

#include "sim/analysis/compare/comparison.hpp"

namespace swsim {

std::string comparison_table(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);

}  // namespace swsim
