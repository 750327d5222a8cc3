#include "sim/core/typed_text.hpp"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>

#include "sim/core/text_file.hpp"

namespace swsim {

std::string_view trimmed(std::string_view text) {
  return boost::trim_copy_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
}

std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string plain;
  icu::StringByteSink sink(&plain);
  icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
  return plain;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return boost::replace_all_copy(std::string(text), from, to);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  return boost::split(parts, text, [separator](char c) { return c == separator; });
}

std::string plain_symbols(std::string_view text) {
  std::string plain(text);
  if (std::ranges::any_of(text, [](unsigned char c) { return c > 127; })) {
    for (const char* minus : {"\u2212", "\u2013", "\u2010", "\u2011"}) {
      plain = replace_all(plain, minus, "-");
    }
    for (const char* space : {"\u00a0", "\u2009", "\u202f", "\u3000"}) {
      plain = replace_all(plain, space, " ");
    }
    for (const char* product : {"\u00d7", "\u00b7"}) {
      plain = replace_all(plain, product, "*");
    }
    plain = replace_all(replace_all(plain, "\u200b", ""), "\ufeff", "");
  }
  return std::string(trimmed(plain));
}

std::string printable(std::string_view text) {
  const bool is_raw = !is_utf8(text);  // such as a file name, whose bytes a terminal may take one by one
  std::string shown;
  for (std::size_t n = 0; n < text.size(); ++n) {
    // UTF-8 writes the second block of control characters, U+0080 to U+009F, as C2 80 to C2 9F.
    const bool second_block = text[n] == '\xc2' && n + 1 < text.size() && (text[n + 1] & 0xe0) == 0x80;
    const unsigned char c = text[second_block ? ++n : n];
    if (second_block || c == 0x7f || (is_raw && c > 0x7f) || (c < ' ' && c != '\n')) {
      shown += fmt::format("\\x{:02x}", c);
    } else {
      shown += text[n];
    }
  }
  return shown;
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) {  // inside a character
    --length;
  }
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' '; }, ' ');
  return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::optional<double> take_number(std::string_view& text) {
  const auto peek = [&](std::size_t n) { return n < text.size() ? text[n] : '\0'; };
  const auto sign_at = [&](std::size_t n) -> std::size_t { return peek(n) == '-' || peek(n) == '+' ? 1 : 0; };
  std::string spelt = peek(0) == '-' ? "-" : "";
  std::size_t end = sign_at(0);
  const auto copy_digits = [&] {
    for (; is_digit(peek(end)); ++end) {
      spelt += peek(end);
      end += peek(end + 1) == '_' && is_digit(peek(end + 2)) ? 1 : 0;
    }
  };
  copy_digits();
  if (peek(end) == '.') {
    spelt += peek(end++);
    copy_digits();
  }
  if (std::string_view("eEdD").find(peek(end)) != std::string_view::npos &&
      is_digit(peek(end + 1 + sign_at(end + 1)))) {
    spelt += peek(end + 1) == '-' ? "e-" : "e";
    end += 1 + sign_at(end + 1);
    copy_digits();
  }
  double value = 0;
  if (std::from_chars(spelt.data(), spelt.data() + spelt.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  text.remove_prefix(end);
  return value;
}

}  // namespace swsim
