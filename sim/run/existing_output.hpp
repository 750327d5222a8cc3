// Files that lie where a run would write.
#pragma once

#include <optional>

#include "sim/run/work_share.hpp"

namespace swsim {

/// The first file that exists of those that this process would write.
std::optional<std::filesystem::path> output_in_the_way(const Settings& settings, const WorkShare& share);

/// Throws InputError if the run's files may not be written, or would replace output without --overwrite.
void require_free_output(const RunRequest& request, const WorkShare& share);

/// Whether the request is for a whole ensemble whose members exist, and whose statistics do not. It then
/// resumes, as a workflow tool that has deleted NAME.nc expects.
bool lacks_only_statistics(const RunRequest& request, const WorkShare& share);

/// Removes old files that could be mistaken for results of the run that is about to start, such as
/// statistics.
void remove_outdated_output(const RunRequest& request, const WorkShare& share, Reporter& reporter);

}  // namespace swsim
