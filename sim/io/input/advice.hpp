#pragma once

#include <filesystem>
#include <string>

namespace swsim {

/// `word` as a shell must see it: in quotes, unless it is plain.
std::string shell_word(const std::string& word);

/// A whole command between backticks, ready to paste: `tool`, then `file`, then the name of a mended copy.
std::string mending_command(const std::string& tool, const std::filesystem::path& file);

}  // namespace swsim
