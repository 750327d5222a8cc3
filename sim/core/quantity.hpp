// Numbers with units, as people type and read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace swsim {

enum class Dimension { none, length, time, speed, pressure, angle, discharge };

/// Reads "10 km", "1d-4" or "1/12" into SI (degrees for angles). A bare number is SI. Throws InputError.
double parse_quantity(std::string_view text, Dimension dimension);

/// Dimension::none for a bare number. Absent unless `text` is a number, alone or before a known unit.
std::optional<Dimension> dimension_of(std::string_view text);

/// 1000 for "km". Absent unless `spelling` is a known unit of `dimension`.
std::optional<double> unit_in_si(std::string_view spelling, Dimension dimension);

/// A short spelling that parse_quantity reads back to the same bits: "6 h", "95 kt", "0.1".
std::string exact_quantity(double si_value, Dimension dimension);

/// The main spelling of each common unit, as "m, km, cm".
std::string unit_names(Dimension dimension);

/// Three or four digits in a unit that suits the size, for messages: "11.8 s", "4.25 days", "35 km".
std::string format_quantity(double si_value, Dimension dimension);

/// As "1.25 GB".
std::string format_bytes(double bytes);

}  // namespace swsim
