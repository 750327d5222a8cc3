#pragma once

#include "sim/io/input/gridded_variable.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

inline constexpr auto depth_key = "bathymetry.depth";
inline constexpr auto elevation_key = "bathymetry.elevation";

/// Throws InputError if a file's description or its values say that land and sea would come out swapped.
/// Gives a warning if they leave it in doubt, and otherwise an empty string.
std::string check_depth_sign(const Field& values_m, bool read_as_depth, const GriddedInfo& variable);

}  // namespace swsim
