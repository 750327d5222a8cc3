#pragma once

#include "sim/io/input/gridded_variable.hpp"
#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// GMT's old format, in which GEBCO and ETOPO were long issued: all rows in one array `z`, from the north,
/// and only the ends of each axis. Null if the file is not of that kind. Callers hold the netCDF lock.
std::unique_ptr<GriddedVariable> open_gmt_grid(const std::shared_ptr<netCDF::NcFile>& file,
                                               const std::filesystem::path& path, const FileField& spec);

}  // namespace swsim
