// Which dimension of a NetCDF variable is which. Callers hold the netCDF lock.
#pragma once

#include <vector>

#include "sim/io/input/gridded_variable.hpp"
#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// Either part is null where the file lacks it.
struct LayoutAxis {
  netCDF::NcDim dimension;
  netCDF::NcVar coordinate;

  std::size_t size() const { return dimension.isNull() ? 1 : dimension.getSize(); }
};

/// Records run through every lead of the first time, then every lead of the second, and so on.
struct Layout {
  LayoutAxis x;  ///< always has a dimension, and so has `y`
  LayoutAxis y;
  bool curvilinear = false;  ///< both coordinates lie on both dimensions
  LayoutAxis time;
  LayoutAxis lead;      ///< the steps of forecasts, where `time` is their start
  LayoutAxis versions;  ///< ERA5's `expver`: each value is present in one of its slices
  LayoutAxis members;
  std::size_t member = 0;
};

/// Prefers longitude and latitude if `spherical`, and x and y otherwise. `path` is for advice. Throws
/// InputError.
Layout find_layout(const netCDF::NcVar& variable, const FileField& spec, bool spherical,
                   const std::filesystem::path& path);

/// One past the last if the dimension is null or not the variable's.
std::size_t position_of(const netCDF::NcDim& dimension, const netCDF::NcVar& variable);

/// The unpacked coordinates along `axis`, with NaN for any that are missing. Empty if it has none.
std::vector<double> read_coordinates(const LayoutAxis& axis);

}  // namespace swsim
