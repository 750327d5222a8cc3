#pragma once

#include "sim/model/settings/added_output.hpp"
#include "sim/model/settings/settings.hpp"
#include "sim/solver/observe/harmonic_fit.hpp"

namespace swsim {

/// The fit that `output.harmonics` asks for. Its window opens at `after`, or when a resumed run added it.
HarmonicFit harmonic_fit_for(const Settings& settings, double step_s, const AddedOutput& added);

}  // namespace swsim
