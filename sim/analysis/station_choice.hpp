#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace swsim {

/// The indices in `names` of the stations that --stations lists, or all of them if it lists none. Commas part
/// the names in a list, except where they belong to a name.
std::vector<std::size_t> choose_stations(const std::filesystem::path& file,
                                         const std::vector<std::string>& names,
                                         const std::vector<std::string>& lists);

}  // namespace swsim
