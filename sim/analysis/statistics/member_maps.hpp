// The members' snapshots, means or tidal constants, as their statistics need them.
#pragma once

#include "sim/analysis/statistics/field_statistics.hpp"
#include "sim/analysis/statistics/member_update.hpp"

namespace swsim {

struct MemberMaps {
  FileLayout layout;  ///< of one member's file, with no stations, and with the values of all but the maps
  std::function<void(FieldStatistics&)> write_statistics;
};

/// From the members' files that have this suffix. Throws InputError if one is missing or was edited. `update`
/// may be null.
MemberMaps maps_in_files(const MemberInventory& inventory, const Settings& settings,
                         const std::string& suffix, MemberUpdate* update);

/// The same from the parts of an ensemble that keeps only statistics.
MemberMaps maps_in_parts(const MemberInventory& inventory, const Settings& settings,
                         const std::string& suffix);

}  // namespace swsim
