// Questions that every part of the reader asks of a variable. Callers hold the netCDF lock.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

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

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != std::string_view::npos; });
}

}  // namespace swsim
