// The key `forcing.cyclone.track`.
#pragma once

#include "sim/config/key.hpp"
#include "sim/storms/tracks/track_file.hpp"

namespace swsim::config {

/// Sets the track and the notes of `cyclone`, for the grid and the time of `settings`. Rows that state no
/// averaging period get `averaging_s`. Throws InputError.
void make_track(const std::vector<tracks::TrackRow>& rows, double averaging_s, const Settings& settings,
                CycloneSettings& cyclone);

/// `before`, with the values that `after` has wherever its track had a gap. Releases fill gaps in different
/// ways, which is no change to the user's config.
Settings with_gaps_filled_as_in(Settings before, const Settings& after);

/// If the config's track is a forecast, a run with no `time.start` begins with the storm's past, and one with
/// no end lasts as long as the forecast. The start is then the same in each cycle of a storm.
void fill_in_forecast_period(Node& root, const std::filesystem::path& folder, Problems& problems);

}  // namespace swsim::config
