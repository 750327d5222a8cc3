#pragma once

#include "sim/io/output/output_reader.hpp"

namespace swsim {

using ResultFile = OutputReader;

}  // namespace swsim
