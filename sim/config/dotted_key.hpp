// Keys as --set and ensemble.vary spell them: "physics.viscosity".
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace swsim::config {

inline constexpr const char* density_key = "layers.density";
inline constexpr std::array layer_names{"upper", "lower"};

/// "layers.density.upper" for layer 0.
std::string layer_density_key(std::size_t layer);

/// `key` with "layers.density.1" or "layers.density[1]" spelt as "layers.density.lower".
std::string with_layer_names(std::string_view key);

/// The names on the way to `key`. Those under `ensemble.vary` and `output.stations` hold dots themselves.
std::vector<std::string_view> path_of(std::string_view key);

}  // namespace swsim::config
