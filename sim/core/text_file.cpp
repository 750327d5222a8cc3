#include "sim/core/text_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw MachineError("the C library cannot convert {} text; save the file as UTF-8", encoding);
  }
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(text) : std::nullopt;
}

const char* encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) {
    return "UTF-32";
  }
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return "UTF-16";
  }
  // With no byte-order mark, the zero half of the first character tells, as in YAML's own rule.
  if (bytes.size() > 1 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    return bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
  }
  return is_utf8(bytes) ? "UTF-8" : "WINDOWS-1252";
}

}  // namespace

std::string read_bytes(const std::filesystem::path& file, std::size_t limit_bytes) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  for (std::array<char, 1 << 16> block{}; stream && bytes.size() <= limit_bytes;) {
    bytes.append(block.data(), stream.read(block.data(), block.size()).gcount());
  }
  if (!stream.is_open() || stream.bad()) {
    throw InputError("cannot read {}: {}", file.string(), std::strerror(errno));
  }
  return bytes;
}

std::string decode_text(std::string_view bytes, const std::filesystem::path& file, std::size_t limit_bytes) {
  if (bytes.size() > limit_bytes) {
    throw InputError("{} is over the limit of {} bytes for a text input; is it the right file?",
                     file.string(), limit_bytes);
  }
  const auto decoded = to_utf8(std::string(bytes), encoding_of(bytes));
  if (!decoded) {
    throw InputError("{} is not text in a known encoding; save it as plain text in UTF-8", file.string());
  }
  std::string text = replace_all(replace_all(replace_all(*decoded, "\ufeff", ""), "\r\n", "\n"), "\r", "\n");
  const auto control =
      std::ranges::find_if(text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  if (control != text.end()) {
    throw InputError("{}:{}: control character {:#04x}; save the file as plain text in UTF-8", file.string(),
                     1 + std::count(text.begin(), control, '\n'), static_cast<int>(*control));
  }
  return text.ends_with('\n') ? text : text + '\n';
}

std::string read_text(const std::filesystem::path& file, std::size_t limit_bytes) {
  return decode_text(read_bytes(file, limit_bytes), file, limit_bytes);
}

bool is_utf8(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](unsigned char c) { return c < 128; }) ||
         to_utf8(std::string(bytes), "UTF-8");
}

}  // namespace swsim
