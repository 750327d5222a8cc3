#include "sim/core/dates.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// Takes a date apart from the left. A part that is missing spoils the whole reading.
class DateReader {
 public:
  explicit DateReader(std::string_view lower_case_text) : rest_(lower_case_text) {}

  std::optional<Date> read() {
    const std::chrono::year_month_day day = calendar_day();
    skip(",");
    skip("t");
    const auto clock = digits_ahead() > 0 ? time_of_day() : std::chrono::seconds{0};
    const auto offset = zone_offset();
    if (spoilt_ || !rest_.empty() || !day.ok()) {
      return std::nullopt;
    }
    return std::chrono::sys_days{day} + clock - offset;
  }

 private:
  std::size_t digits_ahead() const { return std::min(rest_.find_first_not_of("0123456789"), rest_.size()); }

  bool skip(std::string_view word) {
    rest_ = trimmed(rest_);
    const bool present = rest_.starts_with(word);
    rest_ = trimmed(rest_.substr(present ? word.size() : 0));
    return present;
  }

  void skip_separator() {
    for (const char* separator : {"-", "/", ".", ","}) {
      skip(separator);
    }
  }

  int number(std::size_t fewest_digits, std::size_t most_digits, int largest) {
    const std::size_t count = std::min(digits_ahead(), most_digits);
    int value = 0;
    for (const char digit : rest_.substr(0, count)) {
      value = 10 * value + (digit - '0');
    }
    rest_.remove_prefix(count);
    spoilt_ = spoilt_ || count < fewest_digits || value > largest;
    return value;
  }

  int named_month() {
    constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
    for (std::size_t n = 0; n < names.size(); ++n) {
      if (skip(names[n]) || skip(names[n].substr(0, 4)) || skip(names[n].substr(0, 3))) {
        return static_cast<int>(n) + 1;
      }
    }
    spoilt_ = true;
    return 0;
  }

  std::chrono::year_month_day calendar_day() {
    int year = 0;
    int month = 0;
    int day = 0;
    if (digits_ahead() >= 4) {  // 2008-09-10, 20080910
      const std::size_t fewest_digits = digits_ahead() > 4 ? 2 : 1;
      year = number(4, 4, 9999);
      skip_separator();
      month = number(fewest_digits, 2, 12);
      skip_separator();
      day = number(fewest_digits, 2, 31);
      return std::chrono::year{year} / month / day;
    }
    if (digits_ahead() > 0) {  // 10 Sep 2008, and 10.09.2008, which is day first wherever it is used
      day = number(1, 2, 31);
      const bool dotted = skip(".");
      skip_separator();
      month = dotted && digits_ahead() > 0 ? number(1, 2, 12) : named_month();
    } else {  // Sep 10, 2008
      month = named_month();
      skip_separator();
      day = number(1, 2, 31);
    }
    skip_separator();
    return std::chrono::year{number(4, 4, 9999)} / month / day;
  }

  std::chrono::seconds time_of_day() {
    const auto next_part = [&] { return digits_ahead() > 0 || skip(":") ? number(2, 2, 59) : 0; };
    int hour = number(digits_ahead() > 1 ? 2 : 1, 2, 24);
    const int minute = next_part();
    const int second = next_part();
    if (skip(".")) {
      number(1, 9, 0);  // the clock counts whole seconds
    }
    if (const bool afternoon = skip("pm"); afternoon || skip("am")) {
      spoilt_ = spoilt_ || hour > 12;
      hour = hour % 12 + (afternoon ? 12 : 0);
    }
    spoilt_ = spoilt_ || (hour == 24 && minute + second > 0);
    has_clock_ = true;
    return std::chrono::seconds{3600 * hour + 60 * minute + second};
  }

  std::chrono::minutes zone_offset() {
    for (const char* universal : {"z", "utc", "gmt"}) {
      skip(universal);
    }
    const bool west = has_clock_ && skip("-");
    if (!west && !(has_clock_ && skip("+"))) {
      return {};
    }
    const int hours = number(1, 2, 14);
    const int minutes = skip(":") || digits_ahead() > 0 ? number(2, 2, 59) : 0;
    return std::chrono::minutes{(west ? -1 : 1) * (60 * hours + minutes)};
  }

  std::string_view rest_;
  bool spoilt_ = false;
  bool has_clock_ = false;
};

}  // namespace

Date parse_date(std::string_view text) {
  using namespace std::chrono;
  const std::string plain = lower_case(plain_symbols(text));
  const auto date = DateReader(plain).read();
  if (date && *date >= sys_days{year{0} / 1 / 1} && *date < sys_days{year{10000} / 1 / 1}) {
    return *date;
  }
  const bool ambiguous = plain.find_first_of("/-") <= 2 && is_digit(plain.front());
  throw InputError(
      "{} {}; write year, month and day, as in 2008-09-10 or 2008-09-10T06:00:00, in UTC or with an offset "
      "such as -05:00",
      excerpt(text), ambiguous ? "does not show which part is the month" : "is not a date");
}

std::string format_date(Date date) {
  const auto midnight = std::chrono::floor<std::chrono::days>(date);
  const std::chrono::year_month_day day{midnight};
  const std::chrono::hh_mm_ss clock{date - midnight};
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

}  // namespace swsim
