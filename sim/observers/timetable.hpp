// When a run ends, and when its records are due.
#pragma once

#include <optional>

#include "sim/io/output/checkpoint_file.hpp"
#include "sim/model/schedule.hpp"
#include "sim/observers/output_stream.hpp"

namespace swsim {

/// Due at each multiple of an interval, and at the end of the run.
class RecordSchedule {
 public:
  RecordSchedule(double interval_s, double step_s, Step end);

  bool due(Step step) const { return step == end_ || multiples_.due(step); }
  Step next_after(Step step) const;
  /// How often it is due after `step`, up to the end.
  Step count_after(Step step) const;

 private:
  Schedule multiples_;
  Step end_;
};

struct ScheduledStream : OutputStream {
  RecordSchedule schedule;
};

struct Timetable {
  Timetable(const Cadence& run_cadence, const Settings& settings);

  /// A time within rounding of a whole millisecond is that millisecond, so that 6 h reads as 6 h.
  double time_s(Step step) const;
  Step step_at(double time_s) const;
  /// The first step after this one at which anything is due.
  Step next_event_after(Step step) const;

  Cadence cadence;
  Step end;
  std::vector<ScheduledStream> streams;  ///< the snapshots first
  RecordSchedule checkpoints;
};

}  // namespace swsim
