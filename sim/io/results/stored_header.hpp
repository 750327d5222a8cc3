// From netCDF's view of a file's header to plain values. Callers hold the netCDF lock.
#pragma once

#include "sim/io/netcdf_access.hpp"
#include "sim/io/output/output_reader.hpp"

namespace swsim {

/// Lists of numbers are left out, since swsim writes none.
FileAttributes stored_attributes(const netCDF::NcGroup& file);

ResultVariable stored_variable(const netCDF::NcVar& stored);

/// Of a variable of strings, or of characters along its last dimension.
std::vector<std::string> stored_labels(const netCDF::NcVar& stored);

}  // namespace swsim
