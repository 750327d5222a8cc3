#pragma once

#include "sim/io/input/netcdf/layout.hpp"
#include "sim/io/input/time_units.hpp"

namespace swsim {

/// When each record of a NetCDF variable applies. Callers hold the netCDF lock.
class NetcdfTimes {
 public:
  /// Only finds the variables that hold the times, since a field that takes no dates may have faulty ones.
  NetcdfTimes(const netCDF::NcVar& variable, const Layout& layout, const FileField& spec);

  bool dated() const;

  /// How many records at the end have no time, as a model leaves them that stops early.
  std::size_t unwritten_records() const;

  /// Throws InputError.
  std::vector<RecordTime> read() const;

 private:
  std::size_t records() const { return layout_.time.size() * layout_.lead.size(); }
  /// Sets `start_` and `lead_`, and gives the likeliest variable of valid times, or null.
  netCDF::NcVar find_forecast_variables();
  /// The numbers of a variable that lies on none, one or both of the record dimensions. `edge` picks a bound.
  std::vector<double> per_record(const netCDF::NcVar& source, std::size_t edge = 0) const;
  std::vector<RecordTime> from_text() const;
  std::vector<RecordTime> from_numbers() const;
  std::vector<RecordTime> climatology() const;
  void add_bounds(std::vector<RecordTime>& times, const TimeUnits& units) const;

  netCDF::NcVar variable_;
  Layout layout_;
  bool cyclic_;
  netCDF::NcVar time_;   ///< any of these may be null
  netCDF::NcVar start_;  ///< of a forecast; it may be `time_` too
  netCDF::NcVar lead_;
  netCDF::NcVar text_;  ///< WRF's `Times`
};

}  // namespace swsim
