// Tidying of UTF-8 text that a person typed or pasted.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace swsim {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != std::string_view::npos; });
}

std::string_view trimmed(std::string_view text);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// For comparing names: the same for any case, width or composition of accents.
std::string folded(std::string_view text);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

std::vector<std::string_view> split(std::string_view text, char separator);

/// Trimmed, with the typographic minus signs, spaces and products of word processors turned into ASCII.
std::string plain_symbols(std::string_view text);

/// Safe to send to a terminal: control characters other than a newline are spelt out, as \x1b.
std::string printable(std::string_view text);

/// In quotes for a message: on one line, and cut short if long.
std::string excerpt(std::string_view text);

/// Removes a leading number such as "-1.5e3", "1d-4" or "1_000" from `text`, if a double can hold it.
std::optional<double> take_number(std::string_view& text);

}  // namespace swsim
