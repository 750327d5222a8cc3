#pragma once

#include <chrono>

#include "sim/observers/background_writer.hpp"
#include "sim/observers/member_output.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {

/// Takes the records and checkpoints of one batch from its driver, and writes them in the
/// background. Members that have failed are passed over.
class Recorder {
 public:
  Recorder(const LeapfrogDriver& driver, OutputBatch members, const Timetable& timetable);

  /// Waits for the driver, and marks the members that it has lost.
  void note_failures();
  /// Records what is due at the driver's step, unless the files hold it already.
  void record();
  /// Follows all records so far onto the disk.
  void checkpoint();
  /// Returns when all is written.
  void finish();

 private:
  void record_stream(const OutputStream& stream);
  void write_waiting_records();

  const LeapfrogDriver& driver_;
  OutputBatch members_;
  const Timetable& timetable_;
  std::map<std::filesystem::path, Record> waiting_;  ///< each file's records, end to end
  std::size_t waiting_values_ = 0;
  std::chrono::steady_clock::time_point write_due_;
  BackgroundWriter writer_;
};

}  // namespace swsim
