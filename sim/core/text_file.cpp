#include "sim/core/text_file.hpp"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// ICU's likeliest form of Unicode. Its guesses among other encodings are passed over, since on English text
/// with an accent or two they outrank valid UTF-8.
std::string encoding_of(std::string_view bytes) {
  constexpr int confidence_of_any_text = 10;
  const std::string ended = std::string(bytes) + '\n';  // ICU excuses a broken character at the very end
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), ended.data(), static_cast<int>(ended.size()), &status);
  int count = 0;
  const UCharsetMatch** const first = ucsdet_detectAll(detector.getAlias(), &count, &status);
  const auto* const found = std::find_if(first, first + count, [&](const UCharsetMatch* match) {
    return *ucsdet_getName(match, &status) == 'U' &&
           ucsdet_getConfidence(match, &status) > confidence_of_any_text;
  });
  return found == first + count ? "windows-1252" : ucsdet_getName(*found, &status);
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  std::string text;
  return icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), encoding.c_str())
      .toUTF8String(text);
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
  std::string text = to_utf8(bytes, encoding_of(bytes));
  text = replace_all(replace_all(replace_all(text, "\ufeff", ""), "\r\n", "\n"), "\r", "\n");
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

bool is_utf8(std::string_view bytes) { return to_utf8(bytes, "UTF-8") == bytes; }

}  // namespace swsim
