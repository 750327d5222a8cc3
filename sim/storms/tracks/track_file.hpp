// Cyclone tracks from files: ATCF decks, forecast advisories, HURDAT2, IBTrACS as CSV or NetCDF, and plain
// CSV.
#pragma once

#include <array>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/dates.hpp"

namespace swsim::tracks {

enum TrackColumn : std::size_t {
  time_column,
  x_column,
  y_column,
  wind_column,
  pressure_column,
  radius_column,
  outer_pressure_column,
  outer_radius_column,
  averaging_column,
  first_wind_radius_column,  ///< 34, 50 and 64 kt, each to the NE, SE, SW and NW
  column_count = first_wind_radius_column + 12
};

/// The column's heading in CSV, such as max_wind or r34_ne.
std::string column_heading(std::size_t column, bool spherical = true);

/// A point of a track as text with units, just as it could be typed in a config.
struct TrackRow {
  std::array<std::string, column_count> cells;  ///< empty where the source has a gap
  std::string origin;                           ///< for messages, as "row 3" or "track.csv:12"
  /// Of a forecast's row, its lead 0. Rows without one are then the storm's past, as it was analysed.
  std::optional<Date> issued{};
  bool is_provisional = false;  ///< it is the analysis of its day, which a best track overrules
};

/// Which of a file's tracks is wanted. Empty members leave the choice to the reader.
struct TrackRequest {
  std::string storm{};           ///< a name or an id
  std::optional<Date> issued{};  ///< of a forecast: its synoptic time, or its advisory's
  std::string technique{};       ///< of an ATCF deck, such as OFCL
  std::string agency{};          ///< of IBTrACS, such as tokyo
  Date run_start{};              ///< the run's period tells apart storms of one name
  Date run_end{};
  bool spherical = true;
};

/// The format is told by the content. Never empty. Throws InputError.
std::vector<TrackRow> read_track_file(const std::filesystem::path& file, const TrackRequest& request);

/// The same for seekable UTF-8 text. `name` is for messages.
std::vector<TrackRow> read_track_text(std::istream& text, const std::string& name,
                                      const TrackRequest& request);

/// The lead 0 of the forecast among the rows, if there is one.
std::optional<Date> issue_of(const std::vector<TrackRow>& rows);

/// Puts the rows of a best track up to the forecast's lead 0 before the rows of the forecast, in place of
/// any best track that they had. Throws InputError.
void prepend_past(std::vector<TrackRow>& rows, const std::filesystem::path& file,
                  const TrackRequest& request);

/// The techniques in an ATCF deck that fit a wildcard such as "AP*", in order. With `issued`, only those that
/// have a forecast from that time. Throws InputError.
std::vector<std::string> matching_techniques(const std::filesystem::path& file, const std::string& wildcard,
                                             std::optional<Date> issued);

}  // namespace swsim::tracks
