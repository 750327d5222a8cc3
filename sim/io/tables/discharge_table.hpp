#pragma once

#include "sim/core/dates.hpp"
#include "sim/model/settings/river_settings.hpp"

namespace swsim {

struct Hydrograph {
  std::map<double, double> m3_s;  ///< by seconds since the start; not empty
  double reach_s = 0;             ///< how far beyond its first and last time it holds, as daily means do
};

/// Leaves out readings that are missing. Throws InputError, naming the file.
Hydrograph read_hydrograph(const DischargeTable& spec, Date start);

}  // namespace swsim
