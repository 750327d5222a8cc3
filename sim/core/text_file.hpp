// Text files, however they were saved.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/core/typed_text.hpp"

namespace swsim {

/// The usual limit, which keeps a wrong file from exhausting the memory.
inline constexpr std::size_t max_file_bytes = 4'000'000;

/// Stops just past the limit. Throws InputError, naming the file.
std::string read_bytes(const std::filesystem::path& file, std::size_t limit_bytes = max_file_bytes);

/// UTF-8 with "\n" ending each line, from UTF-8, Windows-1252, UTF-16 or UTF-32.
/// Throws InputError, naming `file`, for what is not text or is over the limit.
std::string decode_text(std::string_view bytes, const std::filesystem::path& file,
                        std::size_t limit_bytes = max_file_bytes);

/// Reads and decodes.
std::string read_text(const std::filesystem::path& file, std::size_t limit_bytes = max_file_bytes);

bool is_utf8(std::string_view bytes);

}  // namespace swsim
