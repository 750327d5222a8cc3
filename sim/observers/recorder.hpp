#pragma once

#include <chrono>
#include <memory>

#include "sim/observers/member_output.hpp"
#include "sim/observers/record_store.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {

/// Takes the records of one batch from its driver, and has a store write them in the background. Members that
/// have failed are passed over.
class Recorder {
 public:
  /// `store` must outlive this.
  Recorder(const LeapfrogDriver& driver, OutputBatch members, const Timetable& timetable, RecordStore& store);

  /// Waits for the driver, and marks the members that have become unstable.
  void note_failures();
  /// Records what is due at the driver's step, unless the files hold it already.
  void record();
  /// It takes the place of the old one only when all records so far are on the disk.
  void checkpoint(Inputs inputs = Inputs::readable);
  /// The result returns when all is written, and throws MachineError if a file was lost. It needs only the
  /// store, so the device may go on to another batch.
  [[nodiscard]] std::function<void()> finish();

 private:
  /// The records of one stream that are not written yet.
  struct Waiting {
    std::vector<Record> by_slot;  ///< end to end
    /// The writer makes these and deals them out to the slots, so that the device need not wait.
    std::vector<std::function<Record()>> joined;
    std::vector<std::vector<bool>> is_own;  ///< for each of those, by slot
    std::size_t bytes = 0;
  };

  void record_stream(const ScheduledStream& stream);
  void write_records_of(const OutputStream& stream);
  void write_waiting_records();

  const LeapfrogDriver& driver_;
  OutputBatch members_;
  const Timetable& timetable_;
  RecordStore& store_;
  std::map<const OutputStream*, Waiting> waiting_;
  std::map<const OutputStream*, std::size_t> joined_bytes_;  ///< of one record
  std::chrono::steady_clock::time_point write_due_;
  std::optional<std::chrono::steady_clock::time_point> began_;  ///< of the first write
  bool is_first_step_ = true;
  std::shared_ptr<BackgroundWriter> writer_ = std::make_shared<BackgroundWriter>();
};

}  // namespace swsim
