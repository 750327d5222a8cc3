#include "sim/checks/cyclone_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/model/places.hpp"
#include "sim/model/time_scales.hpp"
#include "sim/storms/cyclone.hpp"
#include "sim/storms/cyclone_relations.hpp"

namespace swsim {
namespace {

/// The storm at many moments of the run, wherever it blows at all.
std::vector<Vortex> storm_samples(const Settings& settings, const Grid& grid,
                                  const CycloneSettings& cyclone) {
  constexpr int samples_per_leg = 64;
  const auto run_time_s = [&](std::size_t row) {
    const TrackPoint& point = cyclone.track[std::min(row, cyclone.track.size() - 1)];
    return std::clamp(point.time_s + cyclone.delay_s, 0.0, settings.time.duration_s);
  };
  std::vector<Vortex> samples;
  for (std::size_t row = 0; row < cyclone.track.size(); ++row) {
    for (int sample = 0; sample < samples_per_leg; ++sample) {
      const double time_s = std::lerp(run_time_s(row), run_time_s(row + 1), 1.0 * sample / samples_per_leg);
      if (const Vortex storm = vortex_at(settings.forcing, grid, time_s);
          storm.wind_scale > 0 || storm.pressure_drop_pa > 0) {
        samples.push_back(storm);
      }
    }
  }
  return samples;
}

std::string check_cyclone(const Settings& settings, const Grid& grid, const CycloneSettings& cyclone) {
  const auto samples = storm_samples(settings, grid, cyclone);
  const bool waits_throughout =
      cyclone.delay_s > 0 && cyclone.track.front().time_s + cyclone.delay_s >= settings.time.duration_s;
  if (samples.empty() || waits_throughout) {
    return fmt::format(
        "forcing.cyclone: no storm blows along its track between the run's start and its end, and the track "
        "spans {} to {} "
        "after the start. Check time.start",
        format_quantity(cyclone.track.front().time_s + cyclone.delay_s, Dimension::time),
        format_quantity(cyclone.track.back().time_s + cyclone.delay_s, Dimension::time));
  }
  double nearest_m = HUGE_VAL;
  for (const Vortex& storm : samples) {
    const double distance_m = distance_from_region_m(storm.centre, grid);
    if (distance_m <= storm_reach_in_radii * storm.radius_m) {
      return {};
    }
    nearest_m = std::min(nearest_m, distance_m);
  }
  return fmt::format(
      "forcing.cyclone: during the run the storm never comes within {} of the region. Check the "
      "track's positions and time.start",
      format_quantity(nearest_m, Dimension::length));
}

/// A wind in the wrong unit is off by a factor of two. Real storms come near that in single rows, when they
/// are young or over land, but not at their peak.
std::string check_wind_against_pressure(const std::vector<TrackPoint>& track) {
  const TrackPoint& windiest = *std::ranges::max_element(track, {}, &TrackPoint::max_wind_m_s);
  const TrackPoint& deepest = *std::ranges::min_element(track, {}, &TrackPoint::central_pressure_pa);
  const double usual_m_s = typical_wind_m_s(deepest.central_pressure_pa);
  const double weaker_m_s = std::min(windiest.max_wind_m_s, usual_m_s);
  const double stronger_m_s = std::max(windiest.max_wind_m_s, usual_m_s);
  if (windiest.max_wind_m_s == 0 || stronger_m_s <= std::max(1.55 * weaker_m_s, weaker_m_s + 15)) {
    return {};
  }
  return fmt::format(
      "forcing.cyclone: wind and pressure disagree. The track's greatest wind is {}, but its least pressure "
      "of {} usually goes with about {}. Check the wind's unit; a number without one is m/s",
      format_quantity(windiest.max_wind_m_s, Dimension::speed),
      format_quantity(deepest.central_pressure_pa, Dimension::pressure),
      format_quantity(usual_m_s, Dimension::speed));
}

std::string check_forecast_is_reached(const Settings& settings, const CycloneSettings& cyclone) {
  const double lead_0_s = cyclone.lead_0_s().value_or(0);
  if (!settings.ensemble || !settings.ensemble->forecast || lead_0_s < settings.time.duration_s) {
    return {};
  }
  return fmt::format(
      "ensemble.forecast: the forecast begins {} after the start, when the run is over, so all members have "
      "the same storm. Give a later time.end",
      format_quantity(lead_0_s, Dimension::time));
}

}  // namespace

void report_on_cyclone(const Settings& settings, const Grid& grid, Reporter& reporter) {
  const auto& cyclone = settings.forcing.cyclone;
  if (!cyclone) {
    return;
  }
  for (const std::string& note : cyclone->notes) {
    reporter.note(note);
  }
  for (const std::string& warning :
       {check_cyclone(settings, grid, *cyclone), check_wind_against_pressure(cyclone->track),
        check_forecast_is_reached(settings, *cyclone)}) {
    if (!warning.empty()) {
      reporter.warn(warning);
    }
  }
}

}  // namespace swsim
