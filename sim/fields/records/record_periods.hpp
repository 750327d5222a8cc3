#pragma once

#include "sim/fields/records/time_levels.hpp"

namespace swsim {

/// A level for each record, in the files' order. Means and sums are placed at the middle of their periods,
/// and sums become rates. Records that count from the same start are differenced.
std::vector<TimeLevel> levels_of_records(const std::vector<FileRecords>& files,
                                         std::optional<double> accumulation_s, Reporter& reporter);

}  // namespace swsim
