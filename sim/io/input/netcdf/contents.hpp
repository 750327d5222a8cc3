#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace swsim {

struct NetcdfContents {
  std::vector<std::string> variable_names;
  std::string description;  ///< the file's title and its variables' long names, in lower case
};

/// Throws InputError.
NetcdfContents netcdf_contents(const std::filesystem::path& path);

}  // namespace swsim
