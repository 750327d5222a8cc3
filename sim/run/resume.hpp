// Reading what an earlier run left behind. Nothing here writes, and each refusal is an InputError.
#pragma once

#include "sim/core/reporter.hpp"
#include "sim/observers/member_output.hpp"

namespace swsim {

/// The member's checkpoint, checked against its settings and depth. Absent if it has no files yet.
std::optional<CheckpointHeader> find_checkpoint(const MemberOutput& output, const Grid& grid);

/// Warns of each forcing file that no longer gives the fields that the member's resume_point remembers.
void warn_of_changed_forcing(const MemberOutput& output, double step_s, Reporter& reporter);

/// Warns if the device, the kernel or the version is not that of the checkpoint.
void warn_of_other_bits(const CheckpointHeader& checkpoint, const MemberOutput& output,
                        const std::string& device, Reporter& reporter);

/// Counts the records that precede the member's resume_point. Returns whether the files are complete as they
/// are.
bool find_records(MemberOutput& output, const Timetable& timetable, Reporter& reporter);

}  // namespace swsim
