#include "sim/io/input/calendar.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <string>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

constexpr int reform_year = 1582;  ///< in the standard calendar, 15 October follows the 4th
constexpr double reform_into_month_s = 4 * seconds_per_day;
constexpr double reform_gap_s = 10 * seconds_per_day;

bool is_leap_year(int year, Calendar calendar) {
  if (calendar == Calendar::no_leap || calendar == Calendar::all_leap) {
    return calendar == Calendar::all_leap;
  }
  const bool julian = calendar == Calendar::julian || (calendar == Calendar::standard && year <= reform_year);
  return julian ? year % 4 == 0 : std::chrono::year{year}.is_leap();
}

bool is_reform_month(const CalendarDate& date, Calendar calendar) {
  return calendar == Calendar::standard && date.year == reform_year && date.month == 10;
}

/// The time that passes in the month of `date`.
double month_length_s(const CalendarDate& date, Calendar calendar) {
  constexpr std::array days{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (calendar == Calendar::days_360) {
    return 30 * seconds_per_day;
  }
  const bool leap_day = date.month == 2 && is_leap_year(date.year, calendar);
  return (days.at(date.month - 1) + (leap_day ? 1 : 0)) * seconds_per_day -
         (is_reform_month(date, calendar) ? reform_gap_s : 0);
}

double year_length_s(int year, Calendar calendar) {
  const int days =
      calendar == Calendar::days_360 ? 360 : 365 + static_cast<int>(is_leap_year(year, calendar));
  return days * seconds_per_day - (is_reform_month({year, 10}, calendar) ? reform_gap_s : 0);
}

int checked_year(double year) {
  if (std::isnan(year) || std::abs(year) > 9999) {
    throw InputError("a time lies outside the years -9999 to 9999");
  }
  return static_cast<int>(year);
}

}  // namespace

Calendar calendar_named(std::string_view name) {
  using enum Calendar;
  static const std::map<std::string, Calendar> spellings{{"", standard},
                                                         {"standard", standard},
                                                         {"gregorian", standard},
                                                         {"julian", julian},
                                                         {"noleap", no_leap},
                                                         {"prolepticgregorian", proleptic_gregorian},
                                                         {"365day", no_leap},
                                                         {"365days", no_leap},
                                                         {"allleap", all_leap},
                                                         {"366day", all_leap},
                                                         {"366days", all_leap},
                                                         {"360day", days_360},
                                                         {"360days", days_360},
                                                         {"360", days_360},
                                                         {"thirtydaymonths", days_360},
                                                         {"365", no_leap},
                                                         {"366", all_leap},
                                                         {"utc", standard},
                                                         {"tai", standard},
                                                         {"proleptic", proleptic_gregorian},
                                                         {"iso8601", proleptic_gregorian}};
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return !is_letter(c) && !is_digit(c); });
  const auto found = spellings.find(plain);
  if (found == spellings.end()) {
    throw InputError("the calendar {} is unknown, or has no dates", excerpt(name));
  }
  return found->second;
}

CalendarDate add_seconds(CalendarDate date, double seconds, Calendar calendar) {
  checked_year(date.year + (date.into_month_s + seconds) / (365 * seconds_per_day));
  if (is_reform_month(date, calendar) && date.into_month_s >= reform_into_month_s + reform_gap_s) {
    date.into_month_s -= reform_gap_s;
  }
  // Rounding to milliseconds undoes the error of times such as 0.041666667 days.
  double left = std::round((date.into_month_s + seconds) * 1e3) / 1e3;
  while (date.month > 1) {
    --date.month;
    left += month_length_s(date, calendar);
  }
  while (left < 0) {
    left += year_length_s(--date.year, calendar);
  }
  while (left >= year_length_s(date.year, calendar)) {
    left -= year_length_s(date.year++, calendar);
  }
  for (; left >= month_length_s(date, calendar); ++date.month) {
    left -= month_length_s(date, calendar);
  }
  const bool after_reform = is_reform_month(date, calendar) && left >= reform_into_month_s;
  date.into_month_s = left + (after_reform ? reform_gap_s : 0);
  return date;
}

CalendarDate add_months(CalendarDate date, double months, Calendar calendar) {
  const double from_january = date.month - 1 + std::floor(months);
  const double years = std::floor(from_january / 12);
  date.year = checked_year(date.year + years);
  date.month = 1 + static_cast<int>(from_january - 12 * years);
  return add_seconds(date, (months - std::floor(months)) * month_length_s(date, calendar), calendar);
}

RecordDate RecordDate::from_epoch(double epoch_s) {
  return {add_seconds({1970}, epoch_s, Calendar::proleptic_gregorian), Calendar::proleptic_gregorian};
}

double RecordDate::epoch_s(int years_later) const {
  const auto month = std::chrono::year{date.year + years_later} / date.month;
  const double last_day_s = (static_cast<unsigned>((month / std::chrono::last).day()) - 1) * seconds_per_day;
  double into_month_s = date.into_month_s;
  if (into_month_s > last_day_s) {
    const double sharing_days = (month_length_s(date, calendar) - last_day_s) / seconds_per_day;
    into_month_s = last_day_s + (into_month_s - last_day_s) / std::max(sharing_days, 1.0);
  }
  return std::chrono::sys_days{month / 1}.time_since_epoch().count() * seconds_per_day + into_month_s;
}

}  // namespace swsim
