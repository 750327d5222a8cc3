// Creating, reopening and closing a member's files.
#pragma once

#include <optional>
#include <span>

#include "sim/checks/run_watch.hpp"
#include "sim/io/output/growing_file.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/model/member.hpp"
#include "sim/model/series.hpp"
#include "sim/model/stations.hpp"
#include "sim/observers/timetable.hpp"

namespace swsim {

/// The records of a file that a resumed run keeps.
struct KeptRecords {
  std::size_t count = 0;
  /// Whether the config adds variables, stations or drifters, so that the file must be copied into a wider
  /// one.
  bool widens = false;
  std::vector<std::size_t> new_positions{};  ///< of its stations or drifters in the wider file
};

struct MemberOutput {
  Member member;
  OutputPaths paths;
  std::string config{};         ///< resolved
  FileAttributes attributes{};  ///< global ones of all its files
  double step_s = 0;
  std::vector<StationPlace> station_places{};

  ResumePoint resume_point{};
  /// The checkpoint that holds the state to start from: its own, or that of the run that it branches from.
  std::filesystem::path restart_file = paths.checkpoint;
  std::shared_ptr<const SavedState> shared_state{};  ///< stands in for that, if another member made its steps
  std::filesystem::path past_file{};  ///< where its state at the end of a forecast's past goes, if anywhere
  /// By the name of the stream. A file that keeps no records is made anew.
  std::map<std::string, KeptRecords> kept_records{};

  std::map<std::string, GrowingFile> files{};  ///< likewise, once they are open
  std::filesystem::file_time_type checkpoint_written{};
  std::optional<Failure> failure{};  ///< once set, nothing more is recorded
  std::optional<SeriesRow> newest_row{};
  RunExtremes extremes{};

  int halvings = 0;  ///< of its step, so far

  /// Adds those that its files do not have yet.
  void store_warnings(const std::vector<std::string>& warnings);
  bool branches() const { return restart_file != paths.checkpoint; }
};

/// The depths that a checkpoint stores, by which --resume notices a changed bathymetry.
Field checkpoint_depth_m(const Member& member);

/// Readies the files for new records. Members that start or branch get a checkpoint before any other output,
/// and those that resume lose the records that follow theirs.
void open_output(OutputBatch members, const Grid& grid, const Cadence& cadence);

/// Marks the files as finished or unstable, and gives them the format that the config asks for. Throws
/// MachineError if another program has changed one.
void close_output(MemberOutput& output);

/// Throws MachineError if a write has found one of the member's files changed. `checkpoint` has its state.
void require_intact_files(const MemberOutput& output, const std::filesystem::path& checkpoint);

}  // namespace swsim
