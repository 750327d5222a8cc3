// The variables that several of a run's files have: the bed, and the stations' names and places.
#pragma once

#include "sim/observers/member_output.hpp"

namespace swsim {

/// `depth` and `elevation`.
void add_bed(FileLayout& layout, const Settings& settings, const Grid& grid);
Record bed_maps(const Member& member, const Grid& grid);
void write_bed(const MemberOutput& output, const Grid& grid, OutputWriter& file);

/// Cuts each member's maps of these snapshot variables down to `output.region`.
std::vector<Record> within_region(std::vector<Record> records, const std::vector<SnapshotVariable>& variables,
                                  const Settings& settings, const Grid& grid);

/// These two do nothing if there are no stations.
void add_station_places(FileLayout& layout, const MemberOutput& output, const Grid& grid);
void write_station_names(const MemberOutput& output, const Grid& grid, OutputWriter& file);

inline std::string station_variable_name(std::string_view name) { return "station_" + std::string(name); }
/// The counterpart at the stations of a variable that is a map. It keeps a time axis, if the map has one.
FileVariable at_stations(FileVariable map, const Grid& grid);

}  // namespace swsim
