#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// How a variable's stored numbers become values: scale, offset, and all the ways to mark a gap.
class Packing {
 public:
  static Packing of_field(const netCDF::NcVar& variable);
  /// Ignores the valid range, which goes stale when files are joined or longitudes are shifted.
  static Packing of_coordinate(const netCDF::NcVar& variable) { return Packing(variable); }

  /// Gaps become NaN.
  void unpack(std::span<double> stored) const;

 private:
  struct ValidRange {
    double low = -1e19;  ///< anything larger is a fill value that the file does not declare
    double high = 1e19;
    bool holds(double value) const { return value >= low && value <= high; }
  };

  explicit Packing(const netCDF::NcVar& variable);
  void read_valid_range(const netCDF::NcVar& variable);
  /// Gaps that are declared, but not as the conventions ask.
  void read_informal_marks(const netCDF::NcVar& variable);
  /// How far a stored number may lie from an attribute that means it: one may be a float, the other a double.
  double slack(double value) const;
  double as_unsigned(double stored) const { return stored < 0 ? stored + unsigned_span_ : stored; }

  double scale_ = 1;
  double offset_ = 0;
  double precision_ = 0;      ///< relative; 0 for integers
  double unsigned_span_ = 0;  ///< 2^bits under `_Unsigned`
  std::vector<double> gap_marks_;
  double unwritten_mark_ = NAN;  ///< a real value in a packed field, unless no other lies near it
  ValidRange stored_range_;
  ValidRange unpacked_range_;
};

}  // namespace swsim
