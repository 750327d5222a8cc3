#include "sim/core/heading.hpp"

#include <fmt/format.h>

#include <functional>
#include <span>

#include "sim/core/quantity.hpp"
#include "sim/core/time_zone.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

using WordSpan = std::span<const std::string>;

std::string joined_words(WordSpan words) { return fmt::to_string(fmt::join(words, " ")); }

bool is_linking_word(std::string_view word) {
  return is_one_of(word, {"in", "above", "rel", "relative", "to", "wrt", "re", "ref", "on"});
}

/// Also with its year, as NAVD88.
bool is_datum_word(std::string_view word) {
  word = word.substr(0, word.find_first_of("0123456789"));
  return is_one_of(word, {"navd", "ngvd", "igld", "cgvd", "egm", "msl",  "amsl",  "mllw", "mlw", "mhw",
                          "mhhw", "mtl",  "mlws", "stnd", "cd",  "acd",  "ahd",   "nap",  "od",  "odn",
                          "aod",  "taw",  "nhn",  "ngf",  "dvr", "nzvd", "chart", "datum"});
}

std::string datum_among(WordSpan words) {
  std::vector<std::string> kept;
  std::ranges::remove_copy_if(words, std::back_inserter(kept), is_linking_word);
  return joined_words(kept);
}

/// Parts "peak_m_navd88" into peak, m and navd88, and "speed_m_s" into speed and m/s.
void read_suffixes(Heading& heading, std::vector<std::string> words) {
  const bool is_span = is_one_of(words.front(), {"time", "elapsed", "t"});
  auto end = std::find_if(words.begin() + 1, words.end(), [&](const std::string& word) {
    // These are also the ends of names, as in pressure_min.
    const bool doubtful = is_one_of(word, {"y", "d", "min", "in"}) && (!is_span || word == "in");
    return is_letter(word[0]) && !doubtful && dimension_of("1 " + word);
  });
  if (end != words.end()) {
    heading.unit = *end;
    if (end + 1 != words.end() && is_one_of(end[1], {"s", "h", "w", "west", "south", "below"})) {
      heading.unit += '/' + end[1];  // a speed, or else an unknown unit, which is refused
    }
  }
  const auto datum = std::find_if(words.begin() + 1, words.end(), is_datum_word);
  heading.datum = datum == words.end() ? "" : *datum;
  end = std::min(end, datum);
  while (end - words.begin() > 1 && is_linking_word(end[-1])) {
    --end;
  }
  heading.stem = heading_name(joined_words({words.begin(), end}));
}

/// Takes the zone's words out of a heading for times.
std::string take_zone(std::vector<std::string>& words, const std::string& text) {
  const auto is_time = [](const std::string& word) { return holds_any(word, {"time", "date", "hour"}); };
  const auto first = std::ranges::find_if(words, is_zone_word);
  if (first == words.end() || std::ranges::none_of(words, is_time)) {
    return "";
  }
  const std::size_t start = text.rfind(*first);
  if (text.find_first_of("+-", start) == start + first->size() && is_digit(text.back())) {  // as UTC-5
    words.erase(first, words.end());
    return text.substr(start);
  }
  const auto zone = std::stable_partition(first, words.end(), std::not_fn(is_zone_word));
  std::string name = joined_words({zone, words.end()});
  words.erase(zone, words.end());
  return name;
}

}  // namespace

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : lower_case(text)) {
    if (is_letter(c) || is_digit(c) || (c & 0x80) != 0) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

bool is_zone_word(const std::string& word) {
  return is_one_of(word, {"local", "lt", "lst", "ldt"}) || (is_letter(word[0]) && TimeZone::named(word));
}

std::string heading_name(std::string_view text) {
  std::string name = lower_case(text.substr(0, text.find_first_of("([")));
  std::erase_if(name, [](char c) { return std::string_view(" _-.\n&/:,").find(c) != std::string::npos; });
  return holds_any(name, {"itude"}) ? replace_all(replace_all(name, "longitude", "lon"), "latitude", "lat")
                                    : name;
}

UnitAndDatum split_unit_and_datum(std::string_view text) {
  const std::string whole(trimmed(text));
  if (whole.empty() || dimension_of("1 " + whole) || holds_any(whole, {"/", "^", "*"})) {
    return {whole};
  }
  const auto words = words_in(whole);
  const auto unit = std::ranges::find_if(
      words, [](const std::string& word) { return word != "in" && unit_in_si(word, Dimension::length); });
  // Before the unit, an unknown word may be a factor, as in "tenths of ft". After it, it names the datum.
  const bool is_plain =
      std::all_of(words.begin(), unit,
                  [](auto& word) { return is_datum_word(word) || is_linking_word(word); }) &&
      !holds_any(lower_case(whole), {"below", "down", "per", " x"}) &&
      (words.end() - unit < 2 || is_letter(unit[1][0]));
  if (words.empty() || !is_plain) {
    return {whole};
  }
  if (unit == words.end()) {
    return {"", datum_among(words)};
  }
  return {*unit, std::string(trimmed(datum_among({words.begin(), unit}) + ' ' +
                                     datum_among({unit + 1, words.end()})))};
}

Heading read_heading(const std::string& text, const std::string& below) {
  std::string outside;
  std::string inside;
  int depth = 0;
  for (const char c : text) {
    const int change = static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
    depth = std::max(depth + change, 0);
    (depth > 0 ? inside : outside) += change == 0 ? c : ' ';
  }
  Heading heading{heading_name(text), "", words_in(outside)};
  auto words = heading.words;
  heading.zone = take_zone(words, lower_case(trimmed(outside)));
  if (!words.empty()) {
    read_suffixes(heading, words);
  }
  if (trimmed(inside).empty() && below != "-") {
    std::ranges::remove_copy_if(below, std::back_inserter(inside),
                                [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
  }
  const auto [unit, datum] = split_unit_and_datum(inside);
  heading.unit = unit.empty() ? heading.unit : unit;
  heading.datum = datum.empty() ? heading.datum : datum;
  return heading;
}

}  // namespace swsim
