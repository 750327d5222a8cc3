#pragma once

#include <map>

#include "sim/core/dates.hpp"
#include "sim/model/settings/mixing_settings.hpp"

namespace swsim {

/// Fills in the levels, from the profile's files and place. A monthly climatology gives the month of `date`.
/// Throws InputError, naming the file.
void read_profile(FittedProfile& profile, Date date);

/// One quantity, by depth in metres.
struct Sounding {
  std::map<double, double> values;
  std::string units;
  bool is_potential = false;
};

/// Absent if the file has no such variable.
std::optional<Sounding> read_climatology(const std::filesystem::path& file, bool of_temperature,
                                         Position place, Date date);

}  // namespace swsim
