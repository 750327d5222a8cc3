#pragma once

#include <atomic>
#include <chrono>

#include "sim/observers/background_writer.hpp"
#include "sim/observers/member_output.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {

/// Takes the records and checkpoints of one batch from its driver, and writes them in the background. Members
/// that have failed are passed over.
class Recorder {
 public:
  Recorder(const LeapfrogDriver& driver, OutputBatch members, const Timetable& timetable);

  /// Waits for the driver, and marks the members that have become unstable.
  void note_failures();
  /// Records what is due at the driver's step, unless the files hold it already.
  void record();
  /// Whether another program has removed, cut or replaced a file. The run should write a checkpoint and end.
  bool has_lost_a_file() const { return lost_a_file_; }

  enum class Inputs { readable, unreadable };
  /// It takes the place of the old one only when all records so far are on the disk.
  void checkpoint(Inputs inputs = Inputs::readable);
  /// Returns when all is written. Throws MachineError if a file was lost.
  void finish();

 private:
  void record_stream(const ScheduledStream& stream);
  void write_waiting_records();
  // These two run on the writer's thread.
  void stage(MemberOutput& output, const FileAttributes& attributes, const ResumePoint& point,
             const Field& depth_m, const SavedState& state);
  void commit_staged();

  const LeapfrogDriver& driver_;
  OutputBatch members_;
  const Timetable& timetable_;
  std::map<GrowingFile*, Record> waiting_;  ///< each file's records, end to end
  std::size_t waiting_values_ = 0;
  std::chrono::steady_clock::time_point write_due_;
  std::optional<std::chrono::steady_clock::time_point> began_;  ///< of the first write
  bool is_first_step_ = true;
  std::atomic<bool> lost_a_file_ = false;
  std::vector<MemberOutput*> staged_;
  std::map<const MemberOutput*, std::filesystem::path> checkpoint_paths_;
  BackgroundWriter writer_;
};

}  // namespace swsim
