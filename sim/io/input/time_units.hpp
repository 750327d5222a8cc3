#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "sim/io/input/calendar.hpp"

namespace swsim {

/// 3600 for "hours", and 10800 for "3 hours". Absent for months, for years and for what is no unit of time.
std::optional<double> duration_unit_s(std::string_view units);

/// Whether the units give dates, as "days since 2000-01-01" does, and not just durations.
bool counts_from_date(std::string_view units);

/// The meaning of a time axis's numbers, from units such as "hours since 1-1-1 00:00:0.0".
class TimeUnits {
 public:
  /// Throws InputError.
  TimeUnits(std::string_view units, Calendar calendar);

  RecordDate date_of(double value) const;

  /// The seconds between two values, in the file's calendar.
  double seconds_between(double from, double to) const;

  /// Single precision can hold a date only to some minutes. If all `values` could be times on the hour, the
  /// minute or the like that were rounded so, this makes them those times.
  void undo_single_precision(std::span<double> values) const;

 private:
  Calendar calendar_;
  CalendarDate origin_;
  double unit_s_ = 0;
  double unit_months_ = 0;    ///< instead of `unit_s_`: whoever writes "months since" means calendar months
  bool spelt_dates_ = false;  ///< instead of both: CDO writes noon on 1 May 2020 as 20200501.5
};

}  // namespace swsim
