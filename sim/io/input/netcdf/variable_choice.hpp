// Finding a field among a file's variables. Callers hold the netCDF lock.
#pragma once

#include <string>

#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// The variable called `name`, in any group, or if that is empty the file's only field, or `for_relief`
/// its only relief. Throws InputError.
netCDF::NcVar choose_variable(const netCDF::NcGroup& file, const std::string& name, bool for_relief);

/// Whether the variable says that it is 0 on land and 1 at sea.
bool is_sea_mask(const netCDF::NcVar& variable);

/// A sea mask on these two dimensions, or failing that any variable that is called a mask, or null.
netCDF::NcVar find_mask(const netCDF::NcVar& field, int x_dimension, int y_dimension);

}  // namespace swsim
