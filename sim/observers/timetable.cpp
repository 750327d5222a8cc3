#include "sim/observers/timetable.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace swsim {

RecordSchedule::RecordSchedule(double interval_s, double step_s, Step end)
    : multiples_(std::max(interval_s, step_s), step_s), end_(end) {}

Step RecordSchedule::next_after(Step step) const { return std::min(multiples_.next_after(step), end_); }

Step RecordSchedule::count_after(Step step) const {
  return step >= end_ ? 0 : multiples_.latest_multiple(end_ - 1) - multiples_.latest_multiple(step) + 1;
}

Timetable::Timetable(const Cadence& run_cadence, const Settings& settings)
    : cadence(run_cadence),
      end(first_step_at(settings.time.duration_s, cadence.step_s)),
      checkpoints(settings.output.checkpoint_every_s.value_or(settings.time.duration_s), cadence.step_s,
                  end) {
  for (const auto* const stream : output_streams(settings)) {
    streams.push_back({*stream, {cadence.every_s.at(stream->name), cadence.step_s, end}});
  }
}

double Timetable::time_s(Step step) const {
  const double time = static_cast<double>(step) * cadence.step_s;
  const double whole = std::round(time * 1e3) / 1e3;
  return std::abs(whole - time) <= 4 * std::numeric_limits<double>::epsilon() * time ? whole : time;
}

Step Timetable::step_at(double time_s) const { return std::llround(time_s / cadence.step_s); }

Step Timetable::next_event_after(Step step) const {
  Step next = checkpoints.next_after(step);
  for (const auto& stream : streams) {
    next = std::min(next, stream.schedule.next_after(step));
  }
  return next;
}

}  // namespace swsim
