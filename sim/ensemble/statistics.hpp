// The file of statistics over an ensemble's members.
#pragma once

#include "sim/core/reporter.hpp"
#include "sim/ensemble/roll_call.hpp"

namespace swsim {

bool holds_statistics(const std::filesystem::path& file);

/// Whether the file has the members, the config and the format that write_statistics() would give it.
bool holds_statistics_of(const RollCall& roll, const Settings& settings, const std::filesystem::path& file);

/// Throws InputError if the file exists and holds anything but statistics, which can be made again.
void require_replaceable_by_statistics(const std::filesystem::path& file);

/// The roll's settings with overrides of "dotted.key=YAML value". Throws InputError for any that would change
/// more than the thresholds, the title or the format.
Settings statistics_settings(const RollCall& roll, const std::vector<std::string>& overrides);

/// Writes the file whole or not at all, and warns of the members that are left out. `settings` are those of
/// the ensemble, and give the thresholds, the title and the format.
void write_statistics(const RollCall& roll, const Settings& settings, const std::filesystem::path& file,
                      Reporter& reporter);

}  // namespace swsim
