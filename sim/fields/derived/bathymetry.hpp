#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/input_library.hpp"
#include "sim/fields/subgrid/relief_survey.hpp"
#include "sim/model/bed.hpp"

namespace swsim {

/// The unsmoothed values of one item of `depth` or `elevation`, with NaN where there are none.
struct Relief {
  SharedField values_m;
  std::optional<SmoothSpec> smooth;
  bool has_place_on_earth = false;  ///< it comes from a file, on a sphere or on a map projection
  double points_a_cell = 0;         ///< of its file
};

/// For smoothing, a gap has a depth of 0. One that is still dry afterwards is raised so high that it never
/// floods.
Field depths_below_still_water(const Relief& relief, const BathymetrySettings& settings,
                               const FieldSmoother& smoother);

/// The reliefs together, before it is settled which low ground is water.
struct Ground {
  Field depth_m;  ///< below still water
  /// Sea that no overlay has covered. It stays sea, even behind a barrier that an overlay adds.
  std::vector<bool> bare_sea;
  bool is_real_coast = false;     ///< whether any relief has a place on the Earth
  double most_points_a_cell = 0;  ///< of any relief's file
};

/// Each relief lies over those before it.
Ground make_ground(const std::vector<Relief>& reliefs, const BathymetrySettings& settings, const Grid& grid,
                   const FieldSmoother& smoother, Reporter& reporter);

/// Throws InputError if it needs water and has none, or if a lake to keep is none. `surveyed` may be null.
Bed make_bed(const Ground& ground, const std::shared_ptr<const SurveyedRelief>& surveyed,
             const BathymetrySettings& settings, const Grid& grid, bool needs_water, Reporter& reporter);

}  // namespace swsim
