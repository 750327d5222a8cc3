#pragma once

#include <string_view>

#include "sim/io/input/calendar.hpp"

namespace swsim {

/// The meaning of a time axis's numbers, from units such as "hours since 1-1-1 00:00:0.0".
class TimeUnits {
 public:
  /// Throws InputError.
  TimeUnits(std::string_view units, Calendar calendar);

  RecordDate date_of(double value) const;

 private:
  Calendar calendar_;
  CalendarDate origin_;
  double unit_s_ = 0;
  double unit_months_ = 0;  ///< instead of `unit_s_`: whoever writes "months since" means calendar months
};

}  // namespace swsim
