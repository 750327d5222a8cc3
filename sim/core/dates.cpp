#include "sim/core/dates.hpp"

#include <date/date.h>

#include <array>
#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/core/time_zone.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// Reads text in lower case from left to right. A part that is not there reads as NaN.
class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : rest_(text) {}

  std::optional<WrittenDate> scan() {
    const auto [year, month, day] = calendar_day();
    skip_any({",", "t", "_"});
    const bool has_clock = digit_count() > 0;
    const double clock_s = has_clock ? time_of_day_s() : 0;
    const std::optional<double> offset_s = zone_s(has_clock);
    const bool sound = std::abs(year) <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31 &&
                       std::isfinite(clock_s) && std::abs(offset_s.value_or(0)) < 86400;
    if (!sound || !rest_.empty()) {
      return std::nullopt;
    }
    loose_ = loose_ || clock_s > 86400 || std::abs(offset_s.value_or(0)) >= 15 * 3600;
    return WrittenDate{
        static_cast<int>(year), static_cast<int>(month), static_cast<int>(day), clock_s, offset_s, loose_};
  }

 private:
  /// Also skips the spaces around the word.
  bool skip_any(std::initializer_list<std::string_view> words) {
    rest_ = trimmed(rest_);
    const auto* const found = std::ranges::find_if(words, [&](auto word) { return rest_.starts_with(word); });
    rest_ = trimmed(rest_.substr(found == words.end() ? 0 : found->size()));
    return found != words.end();
  }

  bool skip_separator() { return skip_any({"-", "/", ".", ","}); }

  std::size_t digit_count() const { return std::ranges::find_if_not(rest_, is_digit) - rest_.begin(); }

  double take(std::size_t length) {
    auto digits = rest_.substr(0, length);
    rest_.remove_prefix(digits.size());
    const double value = take_number(digits).value_or(NAN);
    return digits.empty() ? value : NAN;
  }

  double whole() { return take(digit_count()); }

  double year() {
    loose_ = loose_ || digit_count() != 4;
    return whole();
  }

  /// By three or more of its first letters. 0 if no month's name comes next.
  double named_month() {
    constexpr auto names =
        std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                         "august", "september", "october", "november", "december"});
    const std::string_view word = rest_.substr(0, std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
    const auto* const found = std::ranges::find_if(names, [&](auto name) { return name.starts_with(word); });
    if (word.size() < 3 || found == names.end()) {
      return 0;
    }
    rest_.remove_prefix(word.size());
    return static_cast<double>(found - names.begin() + 1);
  }

  /// The year, month and day of "2020-1-31", "20200131", "31-jan-2020", "jan 31, 2020" or "31.01.2020".
  std::array<double, 3> calendar_day() {
    loose_ = skip_any({"-"});
    const double sign = loose_ ? -1 : 1;
    if (digit_count() >= 8) {
      return {sign * take(4), take(2), take(2)};
    }
    if (const double month = named_month(); month > 0) {
      skip_separator();
      const double day = whole();
      skip_separator();
      return {year(), month, day};
    }
    const std::size_t digits = digit_count();
    const double first = sign * whole();
    const bool dotted = rest_.starts_with('.');  // 10.09.2008 is day first wherever it is used
    const bool separated = skip_separator();
    const double named = named_month();
    if (!separated && named == 0 && (digits != 4 || digit_count() == 0)) {
      loose_ = true;
      return {first, 1, 1};
    }
    const double month = named > 0 ? named : whole();
    if (!skip_separator() && (digit_count() == 0 || rest_.substr(digit_count()).starts_with(':'))) {
      loose_ = true;
      return {first, month, 1};
    }
    if (digits <= 2 && (named > 0 || (dotted && digit_count() == 4))) {
      return {year(), month, first};
    }
    loose_ = loose_ || digits != 4;
    return {first, month, whole()};
  }

  /// Hours, minutes or seconds, which may have a fraction.
  double clock_part(double limit) {
    const double value = take(rest_.find_first_not_of("0123456789."));
    loose_ = loose_ || value >= limit || value != std::floor(value);
    return value;
  }

  /// "6", "06:30", "630", "0630", "063000" or "06:30:0.0". The count of digits tells 0030 from 30.
  double clock_s() {
    if (const std::size_t digits = digit_count(); digits > 2) {
      const double hours = take(2 - digits % 2);
      const double minutes = take(2);
      loose_ = loose_ || digits % 2 == 1 || minutes >= 60;
      return 3600 * hours + 60 * minutes + (digits > 4 ? clock_part(60) : 0);
    }
    double seconds = 3600 * clock_part(25);
    seconds += skip_any({":"}) ? 60 * clock_part(60) : 0;
    return seconds + (skip_any({":"}) ? clock_part(60) : 0);
  }

  double time_of_day_s() {
    constexpr double noon_s = 12 * 3600;
    const double seconds = clock_s();
    const bool afternoon = skip_any({"pm", "p.m."});
    if (!afternoon && !skip_any({"am", "a.m."})) {
      return seconds;
    }
    return seconds < noon_s + 3600 ? std::fmod(seconds, noon_s) + (afternoon ? noon_s : 0) : NAN;
  }

  /// Of "z", "cdt", "-6", "+05:30", "utc+1" or a bare "0:00".
  std::optional<double> zone_s(bool has_clock) {
    rest_ = trimmed(rest_);
    if (!rest_.empty() && std::ranges::all_of(rest_, is_letter)) {
      const auto offset = TimeZone::named(rest_).value_or(TimeZone{}).fixed_offset();
      rest_ = TimeZone::named(rest_) ? "" : rest_;
      return static_cast<double>(offset.value_or(std::chrono::seconds{}).count());
    }
    skip_any({"utc", "gmt", "ut", "z"});
    const bool west = skip_any({"-"});
    const bool is_signed = west || skip_any({"+"});
    if (!is_signed && digit_count() == 0) {
      return std::nullopt;
    }
    loose_ = loose_ || !has_clock || !is_signed;
    const double offset_s = clock_s();
    skip_any({"utc", "gmt", "ut", "z"});
    return west ? -offset_s : offset_s;
  }

  std::string_view rest_;
  bool loose_ = false;
};

}  // namespace

std::optional<WrittenDate> scan_date(std::string_view text) {
  const std::string plain = lower_case(plain_symbols(text));
  return DateScanner(plain).scan();
}

Date parse_date(std::string_view text) {
  using namespace std::chrono;
  if (const auto written = scan_date(text); written && !written->is_loose) {
    const year_month_day day = year{written->year} / written->month / written->day;
    const Date date = sys_days{day} + seconds{std::llround(written->clock_s - written->offset_s.value_or(0))};
    if (day.ok() && date >= sys_days{year{0} / 1 / 1} && date < sys_days{year{10000} / 1 / 1}) {
      return date;
    }
  }
  const std::string plain = plain_symbols(text);
  const std::size_t mark = plain.find_first_of("/-");
  const bool ambiguous = mark <= 2 && is_digit(plain.front()) && is_digit(plain[mark + 1]);
  throw InputError(
      "{} {}; write year, month and day, as in 2008-09-10 or 2008-09-10T06:00:00, in UTC or with an offset "
      "such as -05:00",
      excerpt(text), ambiguous ? "does not show which part is the month" : "is not a date");
}

std::string format_date(Date date) { return date::format("%FT%T", date); }

}  // namespace swsim
