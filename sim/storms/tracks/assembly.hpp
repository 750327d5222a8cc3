// From the rows of any source to a whole track.
#pragma once

#include "sim/model/settings/settings.hpp"
#include "sim/storms/tracks/track_file.hpp"

namespace swsim::tracks {

inline constexpr double longest_forecast_s = 15 * 86400;

/// A row as numbers. An unknown wind, pressure or radius of maximum wind is NaN.
struct Fix {
  TrackPoint point;
  const TrackRow* row = nullptr;
};

/// The number in a column from wind_column on.
double& value_in(TrackPoint& point, std::size_t column);

/// Sets the track, the forecast and the notes of `cyclone`, which gives the radius, delay and profile. The
/// track is in rising time, with its gaps filled, its longitudes continuous, and any official forecast
/// completed. Throws InputError.
void assemble_track(const std::vector<Fix>& fixes, std::optional<Date> issued, const Settings& settings,
                    CycloneSettings& cyclone);

}  // namespace swsim::tracks
