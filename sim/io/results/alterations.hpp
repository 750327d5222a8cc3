// Whether other tools have changed a file since swsim wrote it.
#pragma once

#include <string>

#include "sim/io/output/output_reader.hpp"

namespace swsim {

/// The first way in which the file's values have another place or meaning than in `written`, as "x has 10
/// points, not 32": a variable is gone, or has other dimensions, units or coordinates. Empty if there is
/// none. Global attributes and the number of records are not compared.
std::string change_of_contents(const OutputReader& file, const FileLayout& written);

/// The same, and also whatever makes appending wrong though reading is right: packing, another type or fill
/// value, a fixed time dimension, or an added variable that has records.
std::string change_that_bars_appending(const OutputReader& file, const FileLayout& written);

}  // namespace swsim
