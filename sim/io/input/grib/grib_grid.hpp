#pragma once

#include "sim/io/eccodes/link.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

/// Where a GRIB field's points lie, and in what order it lists them.
class GribGrid {
 public:
  /// `path` is for advice. `crs`, unless it is empty, replaces the field's map projection. Throws InputError.
  GribGrid(const GribKeys& keys, const std::filesystem::path& path, const std::string& crs);

  /// Each axis runs the way that the first row or column is scanned.
  const FileGeometry& geometry() const { return geometry_; }

  /// Among the field's values.
  std::size_t index(std::size_t column, std::size_t row) const;

 private:
  FileGeometry geometry_;
  bool by_columns_;
  bool turns_back_;  ///< every second line is scanned the other way
};

}  // namespace swsim
