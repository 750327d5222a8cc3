#include "sim/run/step_choice.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/config/limits.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/observers/output_stream.hpp"

namespace swsim {
namespace {

/// Short enough for a series to catch a peak at a station.
double station_interval_s(const Member& member, const Grid& grid, const StepLimit& limit) {
  constexpr std::array round_s{600.0, 300.0, 120.0, 60.0, 30.0, 15.0, 10.0, 5.0, 2.0, 1.0};
  constexpr double points_a_seiche = 48;
  const double needed_s =
      std::min(limit.resolution.interval_s, seiche_period_s(member, grid) / points_a_seiche);
  const auto* const round =
      std::ranges::find_if(round_s, [&](double interval_s) { return interval_s <= needed_s; });
  return round != round_s.end() ? *round : needed_s;
}

Cadence first_cadence(const Settings& settings, const Grid& grid, const StepLimit& limit) {
  constexpr int default_intervals = 20;
  const double every_s = settings.output.every_s.value_or(settings.time.duration_s / default_intervals);
  const double steps_a_snapshot = std::max(std::ceil(every_s / limit.automatic_s(settings.time)), 1.0);
  const double step_s = settings.time.step_s.value_or(every_s / steps_a_snapshot);
  if (settings.time.step_s && step_s > limit.step_s) {
    throw InputError(
        "time.step: {:g} s is above the stability limit of {:.4g} s, which the water at {} sets. Use a "
        "shorter step, or auto",
        step_s, limit.step_s, grid.describe(limit.cell));
  }
  return {step_s, {{output_streams(settings).front()->name, every_s}}};
}

}  // namespace

Cadence choose_cadence(const Member& member, const Grid& grid, const StepLimit& limit,
                       const std::optional<Cadence>& inherited, bool had_stations) {
  const Settings& settings = member.settings;
  auto cadence = inherited ? *inherited : first_cadence(settings, grid, limit);
  const auto streams = output_streams(settings);
  const double fallback_s = cadence.every_s.contains(streams.front()->name)
                                ? cadence.every_s.at(streams.front()->name)
                                : settings.time.duration_s;
  for (const auto* const stream : streams) {
    double& every_s = cadence.every_s.try_emplace(stream->name, fallback_s).first->second;
    if (stream->has_stations && !settings.output.stations.empty() && !had_stations) {
      every_s = std::min(every_s, station_interval_s(member, grid, limit));
    }
    every_s = stream->interval_s(settings).value_or(every_s);
  }

  // With more steps, rounding could move an event to another one.
  if (const double steps = settings.time.duration_s / cadence.step_s;
      !std::isfinite(steps) || steps > config::max_steps) {
    throw InputError(
        "time.duration: {} takes {:.3g} steps of {:.3g} s, and the most is {:g}. Check the units of the "
        "duration, the grid spacing and the depth",
        format_quantity(settings.time.duration_s, Dimension::time), steps, cadence.step_s, config::max_steps);
  }
  return cadence;
}

}  // namespace swsim
