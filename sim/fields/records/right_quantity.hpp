// Variables that are known not to be what their key wants are corrected or refused.
#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

/// The variable's name up to its level, in lower case: "ugrd" for UGRD_10maboveground and UGRD:10-HTGL.
std::string name_stem(const GriddedInfo& variable);

/// Whether the variable is an upward flux of momentum, which is minus the stress on the sea.
bool is_upward_flux(const GriddedInfo& variable, const FileField& file);

/// Throws InputError for a pressure that is not at sea level, for a flux of unknown sign, and for a wind
/// aloft that `variable:` did not ask for.
void require_right_quantity(const GriddedInfo& variable, const FileField& file, const FieldRequest& request,
                            Reporter& reporter);

}  // namespace swsim
