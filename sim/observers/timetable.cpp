#include "sim/observers/timetable.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {

RecordSchedule::RecordSchedule(double interval_s, double step_s, Step end, Step origin)
    : multiples_(std::max(interval_s, step_s), step_s), end_(end), origin_(std::min(origin, end)) {}

Step RecordSchedule::next_after(Step step) const {
  return step < origin_ ? origin_ : std::min(origin_ + multiples_.next_after(step - origin_), end_);
}

Step RecordSchedule::count_after(Step step) const {
  const auto latest_multiple = [this](Step at) {
    return multiples_.latest_multiple(std::max<Step>(at - origin_, 0));
  };
  return step >= end_ ? 0 : latest_multiple(end_ - 1) - latest_multiple(step) + 1;
}

Timetable::Timetable(Cadence run_cadence, const Settings& settings)
    : cadence(std::move(run_cadence)),
      end(first_step_at(settings.time.duration_s, cadence.step_s)),
      checkpoints(settings.output.checkpoint_every_s.value_or(settings.time.duration_s), cadence.step_s,
                  end) {
  for (const auto* const stream : output_streams(settings)) {
    streams.push_back({*stream,
                       {cadence.every_s.at(stream->name), cadence.step_s, end,
                        first_step_at(stream->origin_s(settings), cadence.step_s)}});
  }
  if (const auto lead_0_s = settings.forcing.cyclone ? settings.forcing.cyclone->lead_0_s() : std::nullopt;
      lead_0_s > 0) {
    // The weather is linear between frames, so the forecast is felt from the last frame before it.
    const double frame_s = std::floor(*lead_0_s / settings.forcing.interval_s) * settings.forcing.interval_s;
    Step step = first_step_at(frame_s, cadence.step_s);
    step -= time_s(step) > frame_s ? 1 : 0;
    past_end = step < end ? step : 0;
  }
}

Step Timetable::step_at(double time_s) const { return std::llround(time_s / cadence.step_s); }

Step Timetable::next_event_after(Step step) const {
  Step next = std::min(checkpoints.next_after(step), step < past_end ? past_end : end);
  for (const auto& stream : streams) {
    next = std::min(next, stream.schedule.next_after(step));
  }
  return next;
}

}  // namespace swsim
