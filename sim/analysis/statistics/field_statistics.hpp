// The maps of a statistics file.
#pragma once

#include "sim/analysis/statistics/member_update.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {

FileLayout snapshot_layout_of_members(const MemberFiles& files, const Settings& settings);

/// The axes, the bed, and the statistics of each map in `members`, the layout of the members' files. It has
/// no global attributes.
FileLayout field_statistics_layout(const FileLayout& members, const Settings& settings);

/// Fills the variables of that layout. `update` may be null.
void write_field_statistics(const MemberFiles& files, const FileLayout& members, const Settings& settings,
                            MemberUpdate* update, OutputWriter& file);

}  // namespace swsim
