// Statistics over the members' means and tidal constants, in files named like the members' own.
#pragma once

#include "sim/analysis/statistics/member_update.hpp"
#include "sim/io/output/output_paths.hpp"

namespace swsim {

/// Writes `file` from the members' files that have this suffix. Throws InputError if one is missing or was
/// edited. `update` may be null.
void write_gathered_statistics(const MemberInventory& inventory, const Settings& settings, const char* suffix,
                               FileAttributes attributes, MemberUpdate* update,
                               const std::filesystem::path& file);

}  // namespace swsim
