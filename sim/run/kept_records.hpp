#pragma once

#include "sim/core/reporter.hpp"
#include "sim/observers/member_output.hpp"

namespace swsim {

/// Finds the records of each of the member's files that precede its checkpoint. Returns whether the files are
/// complete as they are. Writes nothing, and throws InputError for a file to which records cannot be added.
bool find_kept_records(MemberOutput& output, const Grid& grid, const Timetable& timetable,
                       Reporter& reporter);

}  // namespace swsim
