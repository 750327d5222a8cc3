// Questions that every part of the reader asks of a variable. Callers hold the netCDF lock.
#pragma once

#include <string>
#include <vector>

#include "sim/core/typed_text.hpp"
#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// A text attribute, trimmed and in lower case. Empty if there is none. Its name may be in any case.
std::string attribute_words(const netCDF::NcVar& variable, const std::string& name);

/// Empty if there is none. Some files spell a number as text.
std::vector<double> attribute_numbers(const netCDF::NcVar& variable, const std::string& name);

/// The variables of a group that hold numbers, in the file's order.
std::vector<netCDF::NcVar> numeric_variables(const netCDF::NcGroup& file);

/// The same for all the groups of the file that `group` is in.
std::vector<netCDF::NcVar> all_numeric_variables(const netCDF::NcGroup& group);

/// Whether `candidate` is named in the `coordinates` attribute of `field`.
bool lists_coordinate(const netCDF::NcVar& field, const netCDF::NcVar& candidate);

/// A dimension's id is the same in every group of a file.
std::vector<int> dimension_ids(const netCDF::NcVar& variable);

/// The ids of a variable's dimensions that are not of length 1.
std::vector<int> extended_dimensions(const netCDF::NcVar& variable);

/// As "a, b, c".
template <typename Named>
std::string names_of(const std::vector<Named>& things) {
  std::string names;
  for (const auto& thing : things) {
    names += (names.empty() ? "" : ", ") + thing.getName();
  }
  return names;
}

}  // namespace swsim
