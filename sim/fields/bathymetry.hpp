#pragma once

#include "sim/core/reporter.hpp"
#include "sim/model/bed.hpp"

namespace swsim {

/// From the values of `depth` or `elevation`, whichever `settings` has. Throws InputError if there is no
/// water.
Bed make_bed(Field values_m, const BathymetrySettings& settings, const Grid& grid, Reporter& reporter);

}  // namespace swsim
