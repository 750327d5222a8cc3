// A GRIB file is a heap of separate fields. A variable is all those of one identity.
#pragma once

#include <map>

#include "sim/io/input/grib/grib_field.hpp"

namespace swsim {

struct GribSeries {
  GribIdentity identity;
  std::vector<GribField> fields{};  ///< in the file's order
};

/// Shows the fields from `first` on, until `visit` returns false. The ecCodes module is loaded at the first
/// call. Throws InputError.
void visit_grib_fields(const std::filesystem::path& path, GribPlace first, const EccodesLink::Visitor& visit);

/// The variable that `wanted` names, by its parameter and by any other parts of its name. If that is empty,
/// the file's only one. Throws InputError.
GribSeries find_grib_series(const std::filesystem::path& path, const std::string& wanted);

}  // namespace swsim
