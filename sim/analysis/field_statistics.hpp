// The maps of a statistics file.
#pragma once

#include "sim/analysis/member_inventory.hpp"
#include "sim/io/output/output_writer.hpp"

namespace swsim {

/// `time`, `depth`, and the statistics of each snapshot variable, with no global attributes.
FileLayout field_statistics_layout(const Settings& settings);

/// Fills the variables of that layout from the members' snapshots, in bounded memory and with few files open.
void write_field_statistics(const MemberInventory& inventory, const Settings& settings, OutputWriter& file);

}  // namespace swsim
