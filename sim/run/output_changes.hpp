// How the output of a resumed or branched run differs from that of its checkpoint.
#pragma once

#include <vector>

#include "sim/model/settings/added_output.hpp"
#include "sim/model/settings/settings.hpp"

namespace swsim {

/// A line for each thing that `before` writes and `now` would drop or alter. Empty if `now` only adds.
std::string output_taken_away(const Settings& before, const Settings& now);

/// Notes in `added` that all which `now` gathers over time, and `before` did not, begins at `step`.
void note_added_output(const Settings& before, const Settings& now, Step step, AddedOutput& added);

/// For each of the old points along a file's `dimension`, its index under `now`. Empty for a dimension that
/// does not list stations or drifters.
std::vector<std::size_t> new_positions(const std::string& dimension, const Settings& before,
                                       const Settings& now);

}  // namespace swsim
