#include "sim/io/input/netcdf/contents.hpp"

#include "sim/io/input/netcdf/attributes.hpp"

namespace swsim {

NetcdfContents netcdf_contents(const std::filesystem::path& path) {
  const NetcdfFile file = open_to_read(path);
  return reading(path, [&] {
    NetcdfContents contents{{}, lower_case(text_attribute(*file, "title").value_or(""))};
    for (const auto& [name, variable] : file->getVars()) {
      contents.variable_names.push_back(name);
      contents.description += "; " + attribute_words(variable, "long_name");
    }
    return contents;
  });
}

}  // namespace swsim
