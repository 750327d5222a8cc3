// When a run ends, and when its records are due.
#pragma once

#include <optional>

#include "sim/io/output/checkpoint_file.hpp"
#include "sim/model/schedule.hpp"
#include "sim/observers/output_stream.hpp"

namespace swsim {

/// Due at each multiple of an interval after step `origin`, and at the end of the run.
class RecordSchedule {
 public:
  RecordSchedule(double interval_s, double step_s, Step end, Step origin = 0);

  bool is_multiple(Step step) const { return step >= origin_ && multiples_.due(step - origin_); }
  bool due(Step step) const { return step == end_ || is_multiple(step); }
  Step next_after(Step step) const;
  /// How often it is due after `step`, up to the end.
  Step count_after(Step step) const;

 private:
  Schedule multiples_;
  Step end_;
  Step origin_;
};

struct ScheduledStream : OutputStream {
  RecordSchedule schedule;
};

struct Timetable {
  Timetable(Cadence run_cadence, const Settings& settings);

  double time_s(Step step) const { return time_of_step(step, cadence.step_s); }
  Step step_at(double time_s) const;
  /// The first step after this one at which anything is due.
  Step next_event_after(Step step) const;

  Cadence cadence;
  Step end;
  Step past_end = 0;  ///< the last step that owes nothing to the storm's forecast; 0 if there is none
  std::vector<ScheduledStream> streams;  ///< the snapshots first
  RecordSchedule checkpoints;
};

}  // namespace swsim
