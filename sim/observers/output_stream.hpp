// The files that grow by records as a run goes on.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "sim/io/output/growing_file.hpp"

namespace swsim {

class LeapfrogDriver;
struct MemberOutput;

/// The members of one driver, by slot.
using OutputBatch = std::span<MemberOutput* const>;

/// The time that a record stands for.
enum class RecordSpan {
  instant,
  period,  ///< since the record before. One that the end of the run cuts short is dropped if the run is
           ///< extended.
  run,     ///< the file has no time axis, and is filled in at the end
};

struct OutputStream {
  const char* name;                    ///< in checkpoints
  const char* suffix;                  ///< of NAME.SUFFIX.nc
  const char* title;                   ///< in messages
  const char* interval_key = nullptr;  ///< likewise
  RecordSpan covers = RecordSpan::instant;
  bool has_stations = false;  ///< whose peaks its default interval must catch
  bool (*is_wanted)(const Settings&) = [](const Settings&) { return true; };
  /// Absent: that of the snapshots.
  std::optional<double> (*interval_s)(const Settings&);
  /// The time from which the intervals are counted.
  double (*origin_s)(const Settings&) = [](const Settings&) { return 0.0; };
  /// With no global attributes.
  FileLayout (*layout)(const MemberOutput&, const Grid&);
  /// Writes the variables that have no records, where the layout does not hold their values.
  void (*write_constants)(const MemberOutput&, const Grid&, OutputWriter&);
  /// One record for each member, at the driver's step, or an empty one if there is nothing to write yet. The
  /// recorder adds the time of an instant. It may mark members as failed.
  std::vector<Record> (*take)(const LeapfrogDriver&, OutputBatch) = nullptr;
  /// In place of `take`, for many small records of instants: each variable has the doubles of all slots, end
  /// to end. The result puts the record together, which can then wait for the writer's thread.
  std::function<Record()> (*take_joined)(const LeapfrogDriver&, OutputBatch) = nullptr;
};

std::vector<const OutputStream*> all_output_streams();
/// Those that a run with these settings writes, the snapshots first.
std::vector<const OutputStream*> output_streams(const Settings& settings);

/// The files of those streams, and the checkpoint.
std::vector<std::filesystem::path> run_files(const Settings& settings,
                                             const std::filesystem::path& snapshot_file);
/// The first of them that exists.
std::optional<std::filesystem::path> existing_run_file(const Settings& settings,
                                                       const std::filesystem::path& snapshot_file);

}  // namespace swsim
