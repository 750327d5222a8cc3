// Questions that every part of the reader asks of a variable. Callers hold the netCDF lock.
#pragma once

#include <string>
#include <vector>

#include "sim/core/typed_text.hpp"
#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// A text attribute, trimmed and in lower case. Empty if there is none.
std::string attribute_words(const netCDF::NcVar& variable, const std::string& name);

/// Empty if there is none. Some files spell a number as text.
std::vector<double> attribute_numbers(const netCDF::NcVar& variable, const std::string& name);

/// The file's variables that hold numbers, in the file's order.
std::vector<netCDF::NcVar> numeric_variables(const netCDF::NcGroup& file);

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
