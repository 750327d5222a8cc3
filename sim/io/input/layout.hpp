// Which dimension of a variable is which. Callers hold the netCDF lock.
#pragma once

#include <vector>

#include "sim/io/netcdf_access.hpp"
#include "sim/model/field_spec.hpp"

namespace swsim {

/// Either part is null where the file lacks it.
struct LayoutAxis {
  netCDF::NcDim dimension;
  netCDF::NcVar coordinate;
};

struct Layout {
  LayoutAxis x;  ///< always has a dimension, and so has `y`
  LayoutAxis y;
  LayoutAxis time;
  netCDF::NcDim versions;  ///< ERA5's `expver`: each value is present in one of its slices
};

/// Prefers longitude and latitude if `spherical`, and x and y otherwise. Throws InputError.
Layout find_layout(const netCDF::NcVar& variable, const FileField& spec, bool spherical);

/// The unpacked coordinates of `axis`. Empty if it has none.
std::vector<double> read_coordinates(const LayoutAxis& axis);

}  // namespace swsim
