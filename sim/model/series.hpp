// The integrals and extremes that the time series holds.
#pragma once

#include <vector>

#include "sim/model/state.hpp"

namespace swsim {

struct SeriesRow {
  Diagnostics diagnostics;
  double volume_drift = 0;
  EnergyBudget budget = {};  ///< since the row before
};

struct SeriesValue {
  const char* name;
  const char* units;
  const char* long_name;
  double value;
};

std::vector<SeriesValue> series_values(const SeriesRow& row, const Settings& settings);

}  // namespace swsim
