#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/input_library.hpp"
#include "sim/model/bed.hpp"

namespace swsim {

/// Ground where the relief has no values lies this far above still water, so that it never floods.
inline constexpr double unsurveyed_height_m = 10'000;

/// The unsmoothed values of one item of `depth` or `elevation`, with NaN where there are none.
struct Relief {
  SharedField values_m;
  std::optional<SmoothSpec> smooth;
};

/// For smoothing, a gap has a depth of 0. One that is still dry afterwards is raised so high that it never
/// floods.
Field depths_below_still_water(const Relief& relief, const BathymetrySettings& settings,
                               const FieldSmoother& smoother);

/// Each relief lies over those before it. Throws InputError if it needs water and has none.
Bed make_bed(const std::vector<Relief>& reliefs, const BathymetrySettings& settings, const Grid& grid,
             const FieldSmoother& smoother, bool needs_water, Reporter& reporter);

}  // namespace swsim
