#pragma once

#include "sim/model/added_output.hpp"
#include "sim/model/harmonic_fit.hpp"
#include "sim/model/settings.hpp"

namespace swsim {

/// The fit that `output.harmonics` asks for. Its window opens at `after`, or when a resumed run added it.
HarmonicFit harmonic_fit_for(const Settings& settings, double step_s, const AddedOutput& added);

}  // namespace swsim
