#include "sim/io/input/variable_names.hpp"

#include "sim/io/netcdf_access.hpp"

namespace swsim {

std::vector<std::string> variable_names(const std::filesystem::path& path) {
  const NetcdfFile file = open_to_read(path);
  return reading(path, [&] {
    std::vector<std::string> names;
    for (const auto& variable : file->getVars()) {
      names.push_back(variable.first);
    }
    return names;
  });
}

}  // namespace swsim
