// Reading the checkpoint that a run resumes or branches from. Nothing here writes, and each refusal is an
// InputError.
#pragma once

#include "sim/core/reporter.hpp"
#include "sim/observers/member_output.hpp"

namespace swsim {

/// The advice that ends most refusals.
inline constexpr const char* start_again = "start again with --overwrite or under another name with -o";

/// The member's checkpoint, checked against its number, settings and depth. Absent if it has no files yet.
std::optional<CheckpointHeader> find_checkpoint(const MemberOutput& output, const Grid& grid);

/// Throws unless `file` is this member's, and its settings are the member's but for what a resume may change.
/// `config`, `step_s` and `member` are the file's. Returns its settings.
Settings require_same_run(const std::filesystem::path& file, const std::string& config, double step_s,
                          int member, const Member& now);

/// The checkpoint that --branch names: `from` itself, that of the run with these snapshots, or that of the
/// same member of an ensemble.
std::filesystem::path branch_checkpoint(const std::filesystem::path& from, int member);

/// The header of the member's `restart_file`, checked against what a branch must keep, and with no records.
CheckpointHeader read_parent_checkpoint(const MemberOutput& output, const Grid& grid);

/// Warns of each forcing file whose past fields differ from those that the checkpoint saw.
void warn_of_changed_forcing(const MemberOutput& output, double step_s, Reporter& reporter);

/// Warns if the device, the kernel or the version is not that of the checkpoint.
void warn_of_other_bits(const CheckpointHeader& checkpoint, const MemberOutput& output,
                        const std::string& device, Reporter& reporter);

}  // namespace swsim
