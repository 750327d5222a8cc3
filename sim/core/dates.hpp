// Dates in UTC, on the proleptic Gregorian calendar.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace swsim {

using Date = std::chrono::sys_seconds;

/// Reads "2008-09-10", "2008-09-10T06:00:00Z", "2008-09-10 06:00" and the like. Throws InputError.
Date parse_date(std::string_view text);

/// As "2008-09-10T06:00:00".
std::string format_date(Date date);

}  // namespace swsim
