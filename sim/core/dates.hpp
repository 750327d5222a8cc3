// Dates in UTC, on the proleptic Gregorian calendar.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace swsim {

using Date = std::chrono::sys_seconds;

/// The parts of a date as they are written, in whatever calendar.
struct WrittenDate {
  int year = 0;
  int month = 1;
  int day = 1;
  double clock_s = 0;
  std::optional<double> offset_s{};  ///< how far its zone is ahead of UTC, if it names one
  /// It has a form that CF allows for a time origin, but that is likely a mistake elsewhere: a short year, no
  /// day, a fraction of a second, and so on.
  bool is_loose = false;
};

/// Absent if `text` is no date.
std::optional<WrittenDate> scan_date(std::string_view text);

/// Reads "2008-09-10", "2008-09-10T06:00:00Z", "10 Sep 2008 06:00 CDT" and the like. Throws InputError.
Date parse_date(std::string_view text);

/// As "2008-09-10T06:00:00".
std::string format_date(Date date);

}  // namespace swsim
