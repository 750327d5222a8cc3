// Fits a vortex to the size that a track's row reports. docs/reference/storms.md has the equations.
#pragma once

#include "sim/storms/cyclone.hpp"

namespace swsim {

/// The strength, shape and quadrants of the vortex at one row, for a storm that moves at `velocity_m_s`.
Vortex fit_wind_radii(const TrackPoint& point, double reference_pressure_pa, double coriolis_per_s,
                      const std::array<double, 2>& velocity_m_s);

}  // namespace swsim
