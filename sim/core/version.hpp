#pragma once

#include <string_view>

namespace swsim {

/// The release, as "1.2.3".
std::string_view version();

/// Of all the files that swsim writes: their `swsim_format` attribute.
inline constexpr int file_format_version = 3;

}  // namespace swsim
