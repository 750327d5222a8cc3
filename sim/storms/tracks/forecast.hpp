// An official forecast gives positions and winds half a day or a day apart, and no pressure or radius of
// maximum wind. A straight line between its rows weakens the storm long before it lands.
#pragma once

#include "sim/storms/tracks/land_mask.hpp"

namespace swsim::tracks {

// In all of these, a forecast is its rows in rising time from lead 0, with continuous longitudes and with NaN
// for what is not given.

/// Whether it has winds throughout, but no pressure beyond its first hours. A model's has its own.
bool needs_completion(std::span<const TrackPoint> forecast);

/// Hourly rows of the storm as it would be if it stayed at sea, with no pressure yet. A row over land takes
/// the wind and the radii of the row before. What is unusual in the present radius of maximum wind fades in
/// a day.
std::vector<TrackPoint> forecast_at_sea(std::vector<TrackPoint> forecast, const LandMask& land);

/// Weakens those rows over land, and gives them pressures. What is unusual in the pressure of `present`
/// fades in five days.
std::vector<TrackPoint> with_landfall(std::vector<TrackPoint> at_sea, const TrackPoint& present,
                                      const LandMask& land);

}  // namespace swsim::tracks
