// For files that are derived from others, which other tools may have packed.
#pragma once

#include "sim/io/output/output_reader.hpp"

namespace swsim {

/// The file's dimensions and variables as OutputReader::read() gives them: packed ones as plain float32. It
/// has no values and no global attributes.
FileLayout unpacked_layout(const OutputReader& file);

/// Turns NaN into `fill_value`, for writing.
std::vector<double> with_fill_in_gaps(std::vector<double> values);

}  // namespace swsim
