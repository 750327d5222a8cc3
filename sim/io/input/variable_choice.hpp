// Finding a field among a file's variables. Callers hold the netCDF lock.
#pragma once

#include <string>

#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// The variable called `name` or, if that is empty, the file's only field. Throws InputError.
netCDF::NcVar choose_variable(const netCDF::NcGroup& file, const std::string& name);

/// A variable on these two dimensions that says it is 0 on land and 1 at sea. Null if there is none.
netCDF::NcVar find_sea_mask(const netCDF::NcGroup& file, int x_dimension, int y_dimension);

}  // namespace swsim
