#include "sim/io/input/advice.hpp"

#include <fmt/core.h>

#include "sim/core/typed_text.hpp"

namespace swsim {

std::string shell_word(const std::string& word) {
  const bool plain = std::ranges::all_of(
      word, [](char c) { return is_name_character(c) || c == '.' || c == '/' || c == '-'; });
  return plain ? word : '\'' + replace_all(word, "'", "'\\''") + '\'';
}

std::string mending_command(const std::string& tool, const std::filesystem::path& file) {
  return fmt::format("`{} {} {}`", tool, shell_word(file), shell_word("mended_" + file.filename().string()));
}

}  // namespace swsim
