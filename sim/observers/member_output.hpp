// A member's three files, from their creation or reopening to their last word.
#pragma once

#include <optional>
#include <span>

#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/series_file.hpp"
#include "sim/model/member.hpp"
#include "sim/observers/timetable.hpp"

namespace swsim {

struct MemberOutput {
  Member member;
  OutputPaths paths;
  FileAttributes attributes{};  ///< global ones of all three files
  std::vector<CellIndex> station_cells{};

  ResumePoint resume_point{};
  /// How many records of each file precede the checkpoint. A file with none is made anew.
  std::size_t kept_snapshots = 0;
  std::size_t kept_series_rows = 0;

  std::optional<Failure> failure{};  ///< once set, nothing more is recorded
  std::optional<SeriesRow> newest_row{};
};

/// The members of one driver, by slot.
using OutputBatch = std::span<MemberOutput* const>;

/// Readies the files for new records. Members at step 0 get a checkpoint before any output, and those that
/// resume lose the records that follow theirs.
void open_output(OutputBatch members, const Grid& grid, const Cadence& cadence);

/// Marks the files as finished or unstable, and gives them the format that the config asks for.
void close_output(const MemberOutput& output);

}  // namespace swsim
