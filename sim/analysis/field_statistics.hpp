// The maps of a statistics file.
#pragma once

#include "sim/analysis/member_update.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {

/// `time`, `depth`, and the statistics of each snapshot variable, with no global attributes.
FileLayout field_statistics_layout(const Settings& settings);

/// Fills the variables of that layout from the members' snapshots. `update` may be null.
void write_field_statistics(const MemberInventory& inventory, const Settings& settings, MemberUpdate* update,
                            OutputWriter& file);

}  // namespace swsim
