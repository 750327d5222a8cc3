#include "sim/config/text_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>

#include "sim/config/limits.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::config {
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

std::string read_bytes(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes(max_file_bytes + 1, '\0');  // enough for decode_text to see that there is too much
  if (!stream || stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).bad()) {
    throw InputError("cannot read {}: {}", file.string(), std::strerror(errno));
  }
  bytes.resize(stream.gcount());
  return bytes;
}

std::string decode_text(std::string_view bytes, const std::filesystem::path& file) {
  if (bytes.size() > max_file_bytes) {
    throw InputError("{} is over the limit of {} bytes for a text input; is it the right file?",
                     file.string(), max_file_bytes);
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

bool is_utf8(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](unsigned char c) { return c < 128; }) ||
         to_utf8(std::string(bytes), "UTF-8");
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

}  // namespace swsim::config
