// Cyclone tracks, from rows in the config or from a file.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/model/settings.hpp"

namespace swsim::config {

/// A point of a track as text: time, lon or x, lat or y, max wind, central pressure, radius of max wind.
struct TrackRow {
  std::array<std::string, 6> cells;  ///< the last three are empty where the source has a gap
  std::string origin;                ///< for messages, as "row 3" or "track.csv:12"
};

// Each of these throws InputError. `text` comes from decode_text, and `name` is the file's, for messages.
bool is_atcf(const std::string& text);
std::vector<TrackRow> atcf_rows(const std::string& text, const std::string& name);
std::vector<TrackRow> csv_rows(const std::string& text, const std::string& name, bool spherical);

/// In rising time, with gaps interpolated and longitudes continuous. Takes the grid and the time of
/// `settings`.
std::vector<TrackPoint> make_track(const std::vector<TrackRow>& rows, const Settings& settings);

/// The track in a file of either format.
std::vector<TrackPoint> parse_track(const std::string& bytes, const std::string& name,
                                    const Settings& settings);

}  // namespace swsim::config
