#pragma once

#include <chrono>

#include "sim/observers/background_writer.hpp"
#include "sim/observers/member_output.hpp"
#include "sim/solver/leapfrog_driver.hpp"

namespace swsim {

/// Takes the snapshots, time series and checkpoints of one batch from its driver, and writes them in the
/// background. Members that have failed are passed over.
class Recorder {
 public:
  Recorder(const LeapfrogDriver& driver, OutputBatch members, const Grid& grid, const Timetable& timetable);

  /// Waits for the driver, and marks the members that it has lost.
  void note_failures();
  /// Records what is due at the driver's step, unless the files hold it already.
  void record();
  /// Follows all records so far onto the disk.
  void checkpoint();
  /// Returns when all is written.
  void finish();

 private:
  /// The slots that need a record of this step, given the resume_point of their newest.
  std::vector<std::size_t> slots_behind(Step ResumePoint::*newest) const;
  void record_series();
  void record_snapshots();
  void write_waiting_rows();
  /// The driver watches thickness alone, and a transport may overflow one step before that does.
  void note_overflow(SnapshotVariable variable, const std::vector<RealArray>& by_slot);

  const LeapfrogDriver& driver_;
  OutputBatch members_;
  const Grid& grid_;
  const Timetable& timetable_;
  std::vector<std::vector<CellIndex>> station_cells_;  ///< by slot
  std::vector<std::vector<SeriesRow>> waiting_rows_;   ///< by slot
  std::chrono::steady_clock::time_point rows_due_;
  BackgroundWriter writer_;
};

}  // namespace swsim
