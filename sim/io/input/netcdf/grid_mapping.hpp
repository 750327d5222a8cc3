#pragma once

#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// The map projection that a variable's `grid_mapping` attribute points to, as WKT or a PROJ string. Empty if
/// there is none that is known. `axis_unit_m` is the unit of its false origin. Callers hold the netCDF lock.
std::string grid_mapping_crs(const netCDF::NcVar& variable, double axis_unit_m);

/// The CRS that the variable's grid mapping spells out, as WKT or the like. Empty if there is none.
std::string grid_mapping_wkt(const netCDF::NcVar& variable);

}  // namespace swsim
