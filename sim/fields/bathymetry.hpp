#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/input_library.hpp"
#include "sim/model/bed.hpp"

namespace swsim {

/// Ground where the relief has no values lies this far above still water, so that it never floods.
inline constexpr double unsurveyed_height_m = 10'000;

/// From the unsmoothed values of `depth` or `elevation`, whichever `settings` has, with NaN where there are
/// none. Throws InputError if there is no water.
Bed make_bed(const Field& relief_m, const BathymetrySettings& settings, const Grid& grid,
             const FieldSmoother& smoother, bool needs_water, Reporter& reporter);

}  // namespace swsim
