// Quality flags in NetCDF (the CF conventions, section 3.5). Callers hold the netCDF lock.
#pragma once

#include <vector>

#include "sim/io/gauges/quality_flags.hpp"
#include "sim/io/netcdf_access.hpp"

namespace swsim {

/// Whether `candidate` judges the values of `subject`: it is an ancillary variable or is named like one, and
/// it is about quality, unlike a code for the kind of sensor.
bool is_quality_flag_of(const netCDF::NcVar& candidate, const netCDF::NcVar& subject);

class FlagVariable {
 public:
  explicit FlagVariable(const netCDF::NcVar& variable);

  /// Empty if a reading with this flag can be used. It lasts as long as this object. Throws InputError if the
  /// flag is not understood.
  const std::string& reason_to_reject(double code);

 private:
  std::string reason_by_legend(double code) const;

  std::string name_;
  std::vector<std::string> meanings_;
  std::vector<double> values_;
  std::vector<double> masks_;
  QualityFlags without_legend_;
  std::map<double, std::string> reasons_;
};

}  // namespace swsim
