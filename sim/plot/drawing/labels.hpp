// Numbers, units and dates as a journal prints them.
#pragma once

#include <string>
#include <string_view>

#include "sim/io/results/time_axis.hpp"

namespace swsim::plot {

/// With a true minus sign, and none on a value that rounds to zero.
std::string fixed_text(double value, int decimals);

/// Up to `digits` significant digits: "0.5", "2×10⁻⁶".
std::string number_text(double value, int digits = 4);

/// "m s-1" becomes "m s⁻¹", and "1" nothing.
std::string units_text(std::string_view units);

/// As "45 s", "20 min", "1 h 30 min" or "10 days".
std::string duration_text(double seconds);

/// As "0.5 m s⁻¹". Seconds become a duration.
std::string value_text(double value, std::string_view units);

/// The long name, or a shorter one where that would not fit on an axis.
std::string axis_name(const std::string& variable, const std::string& long_name);

/// As "Energy (10¹⁵ J)".
std::string quantity_text(std::string name, std::string_view units, int exponent = 0, bool capital = true);

/// As "2008-09-13 06:00 UTC (78 h)".
std::string time_caption(const TimeAxis& times, std::size_t record);

}  // namespace swsim::plot
