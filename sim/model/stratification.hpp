// Two layers that stand for a measured profile.
#pragma once

#include "sim/model/settings/settings.hpp"

namespace swsim {

/// Gives the layers the speed of the profile's first internal mode in a sea of this depth, which it returns.
/// Unless the config gives the upper thickness, that takes the mode's share of the wind (Flierl 1978). Throws
/// InputError if the profile has no stratification.
double fit_layers(Settings& settings, double depth_m);

}  // namespace swsim
