// Numbers with units, as people type and read them.
#pragma once

#include <string>
#include <string_view>

namespace swsim {

enum class Dimension { none, length, time, speed, pressure, angle };

/// Reads "10 km" or "1d-4" into SI (degrees for angles). A bare number is SI already. Throws InputError.
double parse_quantity(std::string_view text, Dimension dimension);

/// Three or four digits in a unit that suits the size, for messages: "11.8 s", "4.25 days", "35 km".
std::string format_quantity(double si_value, Dimension dimension);

/// As "1.25 GB".
std::string format_bytes(double bytes);

}  // namespace swsim
