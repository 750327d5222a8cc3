#pragma once

#include <string>
#include <vector>

#include "sim/fields/field_request.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

/// One message for each way in which a variable's description suggests that it is not what the key wants.
std::vector<std::string> variable_warnings(const GriddedInfo& variable, const FileField& file,
                                           const FieldRequest& request);

}  // namespace swsim
