#include "sim/core/dates.hpp"

#include <date/date.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

using DateFields = date::fields<std::chrono::seconds>;

std::size_t leading_digits(std::string_view text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
}

/// Removes `word` and the spaces around it from the start of `text`. Returns whether it was there.
bool skip_word(std::string_view& text, std::string_view word) {
  text = trimmed(text);
  const bool present = text.starts_with(word);
  text = trimmed(text.substr(present ? word.size() : 0));
  return present;
}

/// Reads and removes the start of `text`. A space in `format` stands for any run of spaces and `separators`.
template <typename Value>
bool take_formatted(std::string_view& text, const char* format, std::string_view separators, Value& value) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [&](char c) { return separators.find(c) != std::string_view::npos; }, ' ');
  std::istringstream stream(spaced + '$');  // so that the stream never ends, and can tell its position
  if (!(stream >> date::parse(format, value))) {
    return false;
  }
  text.remove_prefix(static_cast<std::size_t>(stream.tellg()));
  return true;
}

std::optional<Date> take_day(std::string_view& text) {
  const std::string_view whole = text;
  const std::size_t digits = leading_digits(text);
  const char* format = "%d %b %Y";
  if (digits >= 4) {
    format = "%Y %m %d";
  } else if (digits == 0) {
    format = "%b %d %Y";
  } else if (trimmed(text.substr(digits)).starts_with('.') &&
             std::ranges::none_of(text.substr(0, digits + 4), is_letter)) {
    format = "%d %m %Y";  // 10.09.2008 is day first wherever it is used
  }
  date::sys_days day;
  if ((digits > 1 && digits < 8 && digits % 2 == 1) || !take_formatted(text, format, "-/.,", day)) {
    return std::nullopt;
  }
  const std::string_view taken = whole.substr(0, whole.size() - text.size());
  const bool has_century = digits >= 4 || taken.ends_with(date::format("%Y", day));
  return has_century && !holds_any(taken, {"+"}) ? std::optional(day) : std::nullopt;
}

/// Hours, and perhaps minutes and seconds, with or without colons.
std::optional<std::chrono::seconds> take_clock(std::string_view& text) {
  const std::size_t digits = leading_digits(text);
  if (digits == 0 || digits == 3 || digits == 5) {
    return std::nullopt;
  }
  const std::string_view span = text.substr(0, text.find_first_not_of("0123456789: \t"));
  const std::string_view given = span.substr(0, span.find_last_of("0123456789") + 1);
  // Zeros stand in for what is left out, because the library uses an unset number when it finds no seconds.
  const std::string padded = std::string(given) + ":00:00";
  std::string_view rest = padded;
  DateFields fields;
  if (!take_formatted(rest, "%H %M %S", ":", fields) || fields.tod.minutes().count() >= 60 ||
      fields.tod.seconds().count() >= 60) {
    return std::nullopt;
  }
  text.remove_prefix(std::min(given.size(), padded.size() - rest.size()));
  return fields.tod.to_duration();
}

std::optional<std::chrono::seconds> take_time_of_day(std::string_view& text) {
  using namespace std::chrono_literals;
  const auto clock = take_clock(text);
  if (skip_word(text, ".")) {  // the model's clock counts whole seconds
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
  }
  const bool afternoon = skip_word(text, "pm");
  if (!afternoon && !skip_word(text, "am")) {
    return clock <= 24h ? clock : std::nullopt;
  }
  return clock && *clock < 13h ? std::optional(*clock % 12h + (afternoon ? 12h : 0h)) : std::nullopt;
}

std::optional<Date> read_date(std::string_view text) {
  using namespace std::chrono_literals;
  const auto day = take_day(text);
  skip_word(text, ",");
  skip_word(text, "t");
  const bool has_clock = leading_digits(text) > 0;
  const auto clock = has_clock ? take_time_of_day(text) : 0s;
  for (const char* universal : {"z", "utc", "gmt"}) {
    skip_word(text, universal);
  }
  const bool west = has_clock && skip_word(text, "-");
  const auto offset = west || (has_clock && skip_word(text, "+")) ? take_clock(text) : 0s;
  if (!day || !clock || !offset || *offset >= 15h || !text.empty()) {
    return std::nullopt;
  }
  return *day + *clock + (west ? *offset : -*offset);
}

/// The library knows a month by its whole name or its first three letters, but people also write "Sept".
std::string with_short_month(std::string text) {
  for (const std::string_view month :
       {"january", "february", "march", "april", "august", "september", "october", "november", "december"}) {
    text = replace_all(replace_all(text, month, month.substr(0, 3)), month.substr(0, 4), month.substr(0, 3));
  }
  return text;
}

}  // namespace

Date parse_date(std::string_view text) {
  using namespace std::chrono;
  const std::string plain = with_short_month(lower_case(plain_symbols(text)));
  const auto date = read_date(plain);
  if (date && *date >= sys_days{year{0} / 1 / 1} && *date < sys_days{year{10000} / 1 / 1}) {
    return *date;
  }
  const bool ambiguous = plain.find_first_of("/-") <= 2 && is_digit(plain.front());
  throw InputError(
      "{} {}; write year, month and day, as in 2008-09-10 or 2008-09-10T06:00:00, in UTC or with an offset "
      "such as -05:00",
      excerpt(text), ambiguous ? "does not show which part is the month" : "is not a date");
}

std::string format_date(Date date) { return date::format("%FT%T", date); }

}  // namespace swsim
