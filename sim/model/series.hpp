// The integrals and extremes that the time series holds.
#pragma once

#include <vector>

#include "sim/model/state.hpp"

namespace swsim {

/// What has entered since the start, in m³.
struct VolumeBudget {
  double rain_m3 = 0;
  double rivers_m3 = 0;
  double infiltration_m3 = 0;  ///< never positive
  double sides_m3 = 0;
  double residual_m3 = 0;  ///< the rise of the volume, less all of those
};

struct SeriesRow {
  Diagnostics diagnostics;
  double volume_drift = 0;
  EnergyBudget budget = {};                  ///< since the row before
  VolumeBudget volumes = {};                 ///< of a run with sources
  std::array<Field, 2> section_flux_m3_s{};  ///< by layer, then by section; a mean since the row before
  Field tracer_totals{};
  std::vector<Field> section_loads{};  ///< like the fluxes, by tracer and then by layer that moves
};

struct SeriesValue {
  const char* name;
  const char* units;
  const char* long_name;
  double value;
};

inline std::string times_units(const std::string& units, const std::string& more) {
  return units == "1" ? more : units + ' ' + more;
}

/// Without the totals of the tracers.
std::vector<SeriesValue> series_values(const SeriesRow& row, const Settings& settings);

}  // namespace swsim
