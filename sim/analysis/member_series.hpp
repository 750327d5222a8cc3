// The part of a statistics file that lists the members one by one: their values and their time series.
#pragma once

#include "sim/analysis/member_inventory.hpp"
#include "sim/io/output/file_layout.hpp"

namespace swsim {

void add_member_series_layout(const MemberInventory& inventory, FileLayout& layout);

/// Copies the series into the staged version of `statistics_file`, one member at a time.
void write_member_series(const MemberInventory& inventory, const std::filesystem::path& statistics_file);

}  // namespace swsim
