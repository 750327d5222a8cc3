// The rows of a cyclone's track, from text to numbers and back.
#pragma once

#include "sim/config/key.hpp"
#include "sim/storms/tracks/assembly.hpp"

namespace swsim::config {

Measure measure_of_column(std::size_t column);

/// Rather than a span since the start.
bool has_date(const tracks::TrackRow& row);

/// The rows that a config lists. Throws InputError.
std::vector<tracks::TrackRow> inline_rows(const Node& node);

/// A row that states no averaging period gets `averaging_s`. Throws InputError.
tracks::Fix read_fix(const tracks::TrackRow& row, double averaging_s, const Settings& settings);

/// The list that inline_rows reads.
Node rows_node(const std::vector<TrackPoint>& points, bool spherical);

}  // namespace swsim::config
