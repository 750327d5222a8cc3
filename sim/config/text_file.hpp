// Text files, however they were saved.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace swsim::config {

/// Stops just past max_file_bytes. Throws InputError, naming the file.
std::string read_bytes(const std::filesystem::path& file);

/// UTF-8 with "\n" ending each line, from UTF-8, Windows-1252, UTF-16, or UTF-32 with a byte-order mark.
/// Throws InputError, naming `file`, for what is not text or is over max_file_bytes.
std::string decode_text(std::string_view bytes, const std::filesystem::path& file);

bool is_utf8(std::string_view bytes);

std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace swsim::config
