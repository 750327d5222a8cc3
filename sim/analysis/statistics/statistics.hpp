// The file of statistics over an ensemble's members.
#pragma once

#include "sim/analysis/statistics/member_update.hpp"
#include "sim/core/reporter.hpp"

namespace swsim {

bool holds_statistics(const std::filesystem::path& file);

/// Absent unless the file holds the statistics of an ensemble that keeps nothing else.
std::optional<Settings> settings_of_sole_statistics(const std::filesystem::path& file);

/// The members' folder, if `path` is one or is their statistics.
std::optional<std::filesystem::path> ensemble_folder_of(const std::filesystem::path& path);

/// Whether the file has the members, the config and the format that write_statistics() would give it.
bool holds_statistics_of(const MemberInventory& inventory, const Settings& settings,
                         const std::filesystem::path& file);

/// For a run's own NAME.nc. Throws InputError if it holds anything but statistics, which can be made again.
void require_replaceable_by_statistics(const std::filesystem::path& file);

/// The inventory's settings with overrides of "dotted.key=YAML value". Throws InputError for any that would
/// change more than the choice of maps, the title or the format, or that the parts of an ensemble cannot
/// serve.
Settings statistics_settings(const MemberInventory& inventory, const std::vector<std::string>& overrides);

/// Warns of members that are missing, unfinished and so on, which `product` leaves out.
void warn_of_left_out(const MemberInventory& inventory, const std::string& product, Reporter& reporter);

/// Writes the file whole or not at all, and warns of the members that are left out. `settings` are those of
/// the ensemble, and give the choice of maps, the title and the format.
/// Returns whether those of the means and tidal constants could be written too.
bool write_statistics(const MemberInventory& inventory, const Settings& settings,
                      const std::filesystem::path& file, Reporter& reporter, MemberUpdate* update = nullptr);

}  // namespace swsim
