#include "sim/config/dotted_key.hpp"

#include <fmt/core.h>

#include "sim/core/text_file.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {

std::string layer_density_key(std::size_t layer) {
  return fmt::format("{}.{}", density_key, layer_names.at(layer));
}

std::string with_layer_names(std::string_view key) {
  std::string named(key);
  for (std::size_t layer = 0; layer < layer_names.size(); ++layer) {
    for (const auto& numbered :
         {fmt::format("{}.{}", density_key, layer), fmt::format("{}[{}]", density_key, layer)}) {
      named = replace_all(named, numbered, layer_density_key(layer));
    }
  }
  return named;
}

std::vector<std::string_view> path_of(std::string_view key) {
  for (const std::string_view section : {"ensemble.vary", "output.stations"}) {
    if (key.starts_with(section) && key.substr(section.size()).starts_with('.')) {
      auto path = split(section, '.');
      const auto name = key.substr(section.size() + 1);
      const bool has_distribution = name.ends_with(".normal") || name.ends_with(".uniform");
      path.push_back(has_distribution ? name.substr(0, name.rfind('.')) : name);
      if (has_distribution) {
        path.push_back(name.substr(name.rfind('.') + 1));
      }
      return path;
    }
  }
  return split(key, '.');
}

}  // namespace swsim::config
