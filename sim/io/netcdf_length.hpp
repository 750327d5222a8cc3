#pragma once

#include <filesystem>

namespace swsim {

/// Throws InputError if a classic NetCDF file (CDF-1, 2 or 5) is shorter than its header implies: the library
/// would read the lost part as zeros. Files of any other format pass.
void require_whole_classic_file(const std::filesystem::path& path);

}  // namespace swsim
