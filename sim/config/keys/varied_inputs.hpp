// The keys of `ensemble.vary` that give each member its own input, such as forcing.wind_u.file.
#pragma once

#include "sim/config/key.hpp"

namespace swsim::config {

/// Whether the dotted key names the file of a FIELD or of the track, or chooses a part of that file.
bool chooses_input(std::string_view key);

/// Prepares the tree for reading. A varied key may be missing from its own section, which cannot be read
/// without it, so it gets the first member's value there.
void fill_in_varied_inputs(Node& root, const std::filesystem::path& folder, Problems& problems);

/// Reads the list, the wildcard or the word `all` of a key that chooses an input. Throws InputError.
Variation read_input_variation(const Node& entry, const Place& place);

/// Sets such keys, and reads the tracks that they choose.
void set_varied_inputs(Settings& settings, const std::map<std::string, std::string>& texts,
                       Problems& problems);

}  // namespace swsim::config
