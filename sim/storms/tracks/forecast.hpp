// An official forecast gives positions and winds half a day or a day apart, and no pressure or radius of
// maximum wind. A straight line between its rows weakens the storm long before it lands.
#pragma once

#include "sim/storms/tracks/land_mask.hpp"

namespace swsim::tracks {

// In all of these, a forecast is its rows in rising time from lead 0, with continuous longitudes. A pressure
// or a radius that is not positive is unknown.

inline constexpr double weakest_storm_m_s = 15 * 1852.0 / 3600;
inline constexpr double least_core_m = 5 * 1852;
inline constexpr double greatest_core_m = 120 * 1852;

/// Whether it has winds beyond its first hours, but no pressures. A model's has its own.
bool needs_completion(std::span<const TrackPoint> forecast);

/// Hourly rows of the storm as it would be if it stayed at sea, with no pressure yet. A row over land takes
/// the wind and the radii of the row before. What is unusual in the present radius of maximum wind fades in
/// a day.
std::vector<TrackPoint> forecast_at_sea(std::vector<TrackPoint> forecast, const LandMask& land,
                                        bool spherical);

/// Weakens those rows over land, and gives them pressures. What is unusual in the pressure of `present`
/// fades in five days. `persistence` is empty, or says for each row by how many standard deviations the
/// storm withstands the land better than most.
std::vector<TrackPoint> with_landfall(std::vector<TrackPoint> at_sea, const TrackPoint& present,
                                      const LandMask& land, std::span<const double> persistence = {});

}  // namespace swsim::tracks
