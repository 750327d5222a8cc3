#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace swsim {

/// Of a NetCDF file. Throws InputError.
std::vector<std::string> variable_names(const std::filesystem::path& path);

}  // namespace swsim
