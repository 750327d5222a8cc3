#pragma once

#include <optional>
#include <string_view>

#include "sim/fields/field_request.hpp"

namespace swsim {

/// What to multiply by to reach SI, for units as files spell them: "M/S", "m s**-1", "MB", "0.1 m". Absent if
/// `units` is not a known unit of that kind.
std::optional<double> factor_to_si(std::string_view units, FieldUnit kind);

/// The same for a stress or rain that is summed over time, as "N m**-2 s" or "mm". The factor leads to SI
/// times seconds.
std::optional<double> accumulated_factor(std::string_view units, FieldUnit kind);

/// As "m/s".
std::string_view si_unit_name(FieldUnit kind);

}  // namespace swsim
