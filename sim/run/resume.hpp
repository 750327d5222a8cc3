// Reading the checkpoint that a run resumes or branches from. Nothing here writes, and each refusal is an
// InputError.
#pragma once

#include "sim/core/reporter.hpp"
#include "sim/defaults/defaults.hpp"
#include "sim/observers/member_output.hpp"
#include "sim/run/work_share.hpp"

namespace swsim {

/// The advice that ends most refusals.
inline constexpr const char* start_again = "start again with --overwrite or under another name with -o";

struct Checkpoint : CheckpointHeader {
  explicit Checkpoint(const std::filesystem::path& path);

  Settings settings;  ///< of its config
};

/// That from which any member of the request resumes, or else from which it branches, if there is one.
std::optional<EarlierRun> earlier_run(const RunRequest& request, const WorkShare& share);

/// The member's checkpoint, checked against its number, settings and depth. Absent if it has no files yet.
std::optional<Checkpoint> find_checkpoint(const MemberOutput& output, const Grid& grid);

/// Throws unless `file` is this member's, and its settings are the member's but for what a resume may change.
/// `before`, `step_s` and `member` are the file's.
void require_same_run(const std::filesystem::path& file, const Settings& before, double step_s, int member,
                      const Member& now);

/// The checkpoint that --branch names: the file itself, that of the run with these snapshots, or that of the
/// same member of an ensemble. The next cycle of a forecast takes that of the past.
std::filesystem::path branch_checkpoint(const RunRequest& request, int member);

/// The header of the member's `restart_file`, checked against what a branch must keep, and with no records.
Checkpoint read_parent_checkpoint(const MemberOutput& output, const Grid& grid);

/// Throws if a forcing file has changed for times that the run has passed. Another version may read the same
/// file a little otherwise, so after that there is only a warning.
void require_same_past_forcing(const MemberOutput& output, const Checkpoint& checkpoint, Reporter& reporter);

/// Warns if the device, the kernel or the version is not that of the checkpoint.
void warn_of_other_bits(const Checkpoint& checkpoint, const MemberOutput& output, const std::string& device,
                        Reporter& reporter);

}  // namespace swsim
