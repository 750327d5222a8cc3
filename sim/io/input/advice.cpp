#include "sim/io/input/advice.hpp"

#include <fmt/core.h>

#include <functional>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

bool is_plain_in_shell(char c) { return is_name_character(c) || c == '.' || c == '/' || c == '-'; }

}  // namespace

std::string shell_word(const std::string& word) {
  return std::ranges::all_of(word, is_plain_in_shell) ? word : '\'' + replace_all(word, "'", "'\\''") + '\'';
}

std::string mending_command(const std::string& tool, const std::filesystem::path& file) {
  std::string copy = "mended_" + file.filename().string();
  std::ranges::replace_if(copy, std::not_fn(is_plain_in_shell), '_');
  const std::string original = shell_word(file);
  // CDO splits and expands a name once more, whatever quotes it stood in.
  return tool.starts_with("cdo") && original != file.string()
             ? fmt::format("`{} /dev/stdin {} < {}`", tool, copy, original)
             : fmt::format("`{} {} {}`", tool, original, copy);
}

}  // namespace swsim
