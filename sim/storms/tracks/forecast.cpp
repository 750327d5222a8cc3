#include "sim/storms/tracks/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "sim/storms/cyclone_relations.hpp"
#include "sim/storms/tracks/gaps.hpp"

namespace swsim::tracks {
namespace {

constexpr double row_interval_s = 3600;

/// Where the relief ends, the storm is taken to stay over what it last crossed.
std::vector<bool> ashore_along(const std::vector<TrackPoint>& track, const LandMask& land) {
  std::vector<Position> centres(track.size());
  std::ranges::transform(track, centres.begin(), &TrackPoint::centre);
  std::vector<bool> ashore;
  for (const Surface surface : land(centres)) {
    ashore.push_back(surface == Surface::unknown ? !ashore.empty() && ashore.back()
                                                 : surface == Surface::land);
  }
  return ashore;
}

TrackPoint point_between(const TrackPoint& before, const TrackPoint& after, double time_s) {
  const double share = (time_s - before.time_s) / (after.time_s - before.time_s);
  TrackPoint point = share < 1 ? before : after;
  point.time_s = time_s;
  point.centre = {std::lerp(before.centre.x, after.centre.x, share),
                  std::lerp(before.centre.y, after.centre.y, share)};
  point.max_wind_m_s = std::lerp(before.max_wind_m_s, after.max_wind_m_s, share);
  point.max_wind_radius_m = std::lerp(before.max_wind_radius_m, after.max_wind_radius_m, share);
  if (share > 0 && share < 1) {
    point.outer_pressure_pa = point.outer_radius_m =
        0;  // fill_gaps interpolates these where both rows have them
  }
  for (std::size_t k = 0; k < isotachs_kt.size() && share > 0; ++k) {
    // An isotach that first appears in the later row has that row's radii as soon as the wind reaches it.
    const QuadrantRadii& last = after.wind_radii_m.at(k);
    const QuadrantRadii& first =
        before.wind_radii_m.at(k) == QuadrantRadii{} ? last : before.wind_radii_m.at(k);
    std::ranges::transform(first, last, point.wind_radii_m.at(k).begin(),
                           [share](double from, double to) { return std::lerp(from, to, share); });
  }
  return point;
}

std::vector<TrackPoint> hourly_rows(const std::vector<TrackPoint>& rows) {
  std::vector<TrackPoint> hourly;
  auto after = rows.begin() + 1;
  for (int hour = 0; hourly.empty() || hourly.back().time_s < rows.back().time_s; ++hour) {
    const double time_s = std::min(rows.front().time_s + hour * row_interval_s, rows.back().time_s);
    after = std::find_if(after, rows.end(), [&](const TrackPoint& row) { return row.time_s >= time_s; });
    hourly.push_back(point_between(after[-1], *after, time_s));
  }
  return hourly;
}

/// Kaplan and DeMaria (1995), without their first drop by a tenth. How much storms differ in the decay was
/// fitted to the Atlantic's forecasts of 2010 to 2014.
double wind_after_land_m_s(double wind_m_s, double time_s, double persistence) {
  const double lasting_m_s = std::max((26.7 + 6 * persistence) * knot_m_s, weakest_storm_m_s);
  const double decay_per_s = 0.095 / 3600 * std::exp(-0.4 * persistence);
  return std::min(wind_m_s, lasting_m_s + (wind_m_s - lasting_m_s) * std::exp(-decay_per_s * time_s));
}

/// To digits that a reader of the resolved config can take in.
void round_off(TrackPoint& row) {
  const auto round = [](double& value, double step) { value = std::round(value / step) * step; };
  row.centre = {std::round(row.centre.x * 1e4) / 1e4, std::round(row.centre.y * 1e4) / 1e4};
  row.max_wind_m_s = std::round(row.max_wind_m_s * 100) / 100;
  round(row.central_pressure_pa, 1);
  round(row.max_wind_radius_m, 10);
  for (QuadrantRadii& radii_m : row.wind_radii_m) {
    std::ranges::for_each(radii_m, [&](double& radius_m) { round(radius_m, 100); });
  }
}

}  // namespace

bool needs_completion(std::span<const TrackPoint> forecast) {
  constexpr double present_s = 6 * 3600;  // an advisory gives the pressure at its own time
  const auto later_has = [&](double TrackPoint::*value) {
    return std::ranges::any_of(forecast, [&](const TrackPoint& row) {
      return row.time_s - forecast.front().time_s > present_s && row.*value > 0;
    });
  };
  return later_has(&TrackPoint::max_wind_m_s) && !later_has(&TrackPoint::central_pressure_pa);
}

std::vector<TrackPoint> forecast_at_sea(std::vector<TrackPoint> forecast, const LandMask& land,
                                        bool spherical) {
  const TrackPoint present = forecast.front();
  const std::vector<TrackPoint> path = hourly_rows(forecast);
  const std::vector<bool> ashore = ashore_along(path, land);
  const bool has_own_radius =
      std::ranges::all_of(forecast, [](const TrackPoint& row) { return row.max_wind_radius_m > 0; });
  for (std::size_t n = 0; n < forecast.size(); ++n) {
    TrackPoint& row = forecast[n];
    const TrackPoint& previous = forecast[n > 0 ? n - 1 : 0];
    const bool is_inland =
        ashore[std::ranges::lower_bound(path, row.time_s, {}, &TrackPoint::time_s) - path.begin()];
    row.max_wind_m_s = is_inland ? previous.max_wind_m_s : row.max_wind_m_s;
    for (std::size_t k = 0; k < isotachs_kt.size(); ++k) {
      if (is_inland || row.wind_radii_m.at(k) == QuadrantRadii{}) {
        row.wind_radii_m.at(k) = previous.wind_radii_m.at(k);
      }
    }
    row.max_wind_radius_m = has_own_radius ? row.max_wind_radius_m : usual_radius_m(row, spherical);
  }
  std::vector<TrackPoint> hourly = hourly_rows(forecast);
  const double unusual =
      present.max_wind_radius_m > 0 ? present.max_wind_radius_m / forecast.front().max_wind_radius_m : 1;
  for (TrackPoint& row : hourly) {
    const double kept = std::exp(-(row.time_s - present.time_s) / 86400);
    row.max_wind_radius_m *= std::pow(unusual, kept);
    if (!has_own_radius) {
      row.max_wind_radius_m = std::clamp(row.max_wind_radius_m, least_core_m, greatest_core_m);
    }
    row.max_wind_m_s = std::max(row.max_wind_m_s, weakest_storm_m_s);
    row.central_pressure_pa = NAN;
  }
  return hourly;
}

std::vector<TrackPoint> with_landfall(std::vector<TrackPoint> at_sea, const TrackPoint& present,
                                      const LandMask& land, std::span<const double> persistence) {
  constexpr double recovery_s = 86400;
  constexpr double shallowest_pa = 100'900;
  const std::vector<bool> ashore = ashore_along(at_sea, land);
  const double unusual_pa =
      present.central_pressure_pa > 0
          ? present.central_pressure_pa - typical_pressure_pa(one_minute_wind_m_s(present))
          : 0;
  std::vector<TrackPoint> track = at_sea;
  for (std::size_t n = 0; n < track.size(); ++n) {
    TrackPoint& row = track[n];
    if (n > 0) {
      const double step_s = row.time_s - track[n - 1].time_s;
      const double last_m_s = track[n - 1].max_wind_m_s;
      const double lost_m_s = at_sea[n - 1].max_wind_m_s - last_m_s;
      row.max_wind_m_s =
          ashore[n]
              ? wind_after_land_m_s(last_m_s, step_s, persistence.empty() ? 0 : persistence[n])
              : std::max(weakest_storm_m_s, row.max_wind_m_s - lost_m_s * std::exp(-step_s / recovery_s));
    }
    const double kept = std::exp(-(row.time_s - present.time_s) / (5 * 86400));
    row.central_pressure_pa =
        std::min(typical_pressure_pa(one_minute_wind_m_s(row)) + kept * unusual_pa, shallowest_pa);
    for (std::size_t k = 0; k < isotachs_kt.size(); ++k) {
      if (row.max_wind_m_s <= isotachs_kt.at(k) * knot_m_s) {
        row.wind_radii_m.at(k) = {};
      }
    }
  }
  std::ranges::for_each(track, round_off);
  return track;
}

}  // namespace swsim::tracks
