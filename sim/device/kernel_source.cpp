#include "sim/device/kernel_source.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "kernels/embedded.hpp"

namespace swsim {
namespace {

void append_file(const std::string& path, std::set<std::string>& included, std::string& source) {
  if (!included.insert(path).second) {
    return;
  }
  constexpr std::string_view directive = "#include \"";
  source += fmt::format("#line 1 \"{}\"\n", path);
  std::istringstream lines{std::string(embedded_kernel_files().at(path))};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.starts_with(directive)) {
      append_file(line.substr(directive.size(), line.rfind('"') - directive.size()), included, source);
      source += fmt::format("#line {} \"{}\"\n", number + 1, path);
    } else {
      source += line + '\n';
    }
  }
}

}  // namespace

std::string kernel_source(std::string_view path) {
  std::set<std::string> included;
  std::string source;
  append_file(std::string(path), included, source);
  return source;
}

}  // namespace swsim
