// How long a step may be.
#pragma once

#include <cmath>
#include <limits>

#include "sim/model/member.hpp"
#include "sim/model/time_scales.hpp"

namespace swsim {

/// A step, and the substeps into which the split scheme cuts the surface waves of each leap.
struct TimeStep {
  double length_s = 0;
  int substeps = 0;          ///< 0 for leapfrog
  double max_speed_m_s = 0;  ///< of the currents that it allows for, with wetting and drying

  /// The substeps get a little shorter each time too, so that halving also cures water that has got too deep.
  TimeStep halved(int times) const {
    return {std::ldexp(length_s, -times), substeps > 0 ? ((substeps - 1) >> times) + 1 + times : 0,
            max_speed_m_s};
  }

  /// Only those about the middle of the leap are made.
  int made_substeps(const TimeSettings& time) const;
};

struct StepLimit {
  double step_s = std::numeric_limits<double>::infinity();  ///< the largest stable one
  CellIndex cell{};                                         ///< the one that sets it
  double max_speed_m_s = 0;                                 ///< of the currents that it allows for
  /// The largest at which the bound of wetting and drying does not hold those back.
  double unthrottled_s = std::numeric_limits<double>::infinity();
  Resolution resolution{};  ///< which a split step must keep to
  /// The highest frequency of surface waves in the sea at rest, and in its first state.
  double rest_frequency_per_s = 0;
  double first_frequency_per_s = 0;
  int least_substeps = 1;

  /// What `time.step: auto` may take.
  double automatic_s(const TimeSettings& time) const;
  TimeStep with_substeps(double length_s, const TimeSettings& time) const;
  /// Makes this the limit of both.
  void include(const StepLimit& other);
};

/// Of the member's scheme, for the ocean at rest and for its first state.
StepLimit stability_limit(const Member& member, const Grid& grid);

/// Between two steps of mixing.
double longest_diffusion_s(double diffusivity_m2_s, const Grid& grid);

/// The deepest water in a row whose surface waves a step can follow.
double deepest_stable_m(const Settings& settings, const Grid& grid, int j, TimeStep step);

/// The same for the waves that the step itself carries. In a split step those are internal, and this is the
/// greatest h₁h₂/(h₁ + h₂).
double deepest_stepped_m(const Settings& settings, const Grid& grid, int j, double step_s);

/// Leapfrog is stable while (ωΔt)² + νk²Δt is under this.
double stability_bound(const Settings& settings);

/// In a split step: the thickness up to which a layer's surface waves are slow enough for the long step.
double slow_depth_m(const Settings& settings, const Grid& grid, int j, double step_s);

/// With wetting and drying: the share of its water that a cell can spare each second.
double outflow_limit_per_s(const Settings& settings, double step_s);

}  // namespace swsim
