// The calendars of the CF conventions, and how their dates lie on the real one.
#pragma once

#include <string_view>

namespace swsim {

inline constexpr double seconds_per_day = 86400;

enum class Calendar { standard, proleptic_gregorian, julian, no_leap, all_leap, days_360 };

/// Reads a `calendar` attribute, however it is spelt. Throws InputError.
Calendar calendar_named(std::string_view name);

/// A date as some calendar writes it. 30 February is one.
struct CalendarDate {
  int year = 0;
  int month = 1;
  double into_month_s = 0;
};

/// `date` moved on in its own calendar. Throws InputError if it leaves the years -9999 to 9999.
CalendarDate add_seconds(CalendarDate date, double seconds, Calendar calendar);
CalendarDate add_months(CalendarDate date, double months, Calendar calendar);

/// A date of a file, placed among real ones.
struct RecordDate {
  CalendarDate date;
  Calendar calendar = Calendar::standard;

  static RecordDate from_epoch(double epoch_s);

  /// Seconds from 1970 to the real date that is written alike, `years_later` years on. Days that the real
  /// month lacks share its last day, so order is kept.
  double epoch_s(int years_later = 0) const;
};

}  // namespace swsim
