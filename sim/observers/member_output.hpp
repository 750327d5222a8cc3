// Creating, reopening and closing a member's files.
#pragma once

#include <optional>
#include <span>

#include "sim/checks/run_watch.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/model/member.hpp"
#include "sim/model/series.hpp"
#include "sim/observers/timetable.hpp"

namespace swsim {

struct MemberOutput {
  Member member;
  OutputPaths paths;
  std::string config{};         ///< resolved
  FileAttributes attributes{};  ///< global ones of all its files
  std::vector<CellIndex> station_cells{};

  ResumePoint resume_point{};
  /// How many records of each stream precede the checkpoint, by its name. A file with none is made anew.
  std::map<std::string, std::size_t> kept_records{};

  std::optional<Failure> failure{};  ///< once set, nothing more is recorded
  std::optional<SeriesRow> newest_row{};
  RunExtremes extremes{};
};

/// The depth by which a checkpoint knows its bathymetry.
Field checkpoint_depth_m(const Member& member);

/// Readies the files for new records. Members at step 0 get a checkpoint before any output, and those that
/// resume lose the records that follow theirs.
void open_output(OutputBatch members, const Grid& grid, const Cadence& cadence);

/// Marks the files as finished or unstable, and gives them the format that the config asks for.
void close_output(const MemberOutput& output);

}  // namespace swsim
