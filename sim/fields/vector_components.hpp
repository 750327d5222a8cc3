// Winds, stresses and currents are each given as two FIELDs.
#pragma once

#include <optional>
#include <string>

#include "sim/model/field_source.hpp"

namespace swsim {

/// "forcing.wind_v" for "forcing.wind_u", and the reverse. Absent if the key is no part of a vector.
std::optional<std::string> other_component(const std::string& key);

bool is_eastward_component(const std::string& key);

/// The eastward or northward part of a vector that is given along a file's axes, whose x lies at `angle_rad`
/// from east. `own` is the component that the key names.
SharedSource turned_component(const std::string& key, const SharedSource& own, const SharedSource& other,
                              const SharedField& angle_rad);

}  // namespace swsim
