#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/field_request.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

inline constexpr auto depth_key = "bathymetry.depth";
inline constexpr auto elevation_key = "bathymetry.elevation";

/// Throws InputError if a file's description or its values say that land and sea would come out swapped.
/// Warns if they leave it in doubt.
void check_depth_sign(const Field& values_m, const GriddedInfo& variable, const FileField& file,
                      const FieldRequest& request, Reporter& reporter);

}  // namespace swsim
