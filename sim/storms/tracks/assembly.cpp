#include "sim/storms/tracks/assembly.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/model/grid.hpp"
#include "sim/storms/tracks/forecast.hpp"
#include "sim/storms/tracks/gaps.hpp"

namespace swsim::tracks {
namespace {

using FixesByTime = std::map<double, Fix>;

/// ATCF repeats a time for each isotach.
FixesByTime merge_repeats(const std::vector<Fix>& fixes) {
  FixesByTime by_time;
  for (Fix fix : fixes) {
    Fix& kept = by_time.emplace(fix.point.time_s, fix).first->second;
    bool agree = kept.point.centre == fix.point.centre;
    for (std::size_t column = wind_column; column < column_count; ++column) {
      double& value = value_in(kept.point, column);
      const double repeated = value_in(fix.point, column);
      agree = agree && (column > radius_column || !std::islessgreater(value, repeated));
      value = std::isnan(value) || value == 0 ? std::fmax(value, repeated) : value;
    }
    if (!agree) {
      throw InputError("{} has the time of {} but other values; keep one storm, with one row a time",
                       fix.row->origin, kept.row->origin);
    }
  }
  return by_time;
}

/// Adds the times that `fixes` lacks, and fills its gaps at the others.
void supplement(FixesByTime& fixes, const FixesByTime& others) {
  for (auto [time_s, other] : others) {
    TrackPoint& point = fixes.emplace(time_s, other).first->second.point;
    for (std::size_t column = wind_column; column < first_wind_radius_column; ++column) {
      double& value = value_in(point, column);
      value = std::isnan(value) || value == 0 ? value_in(other.point, column) : value;
    }
    if (point.wind_radii_m == TrackPoint{}.wind_radii_m) {
      point.wind_radii_m = other.point.wind_radii_m;
    }
  }
}

std::vector<TrackPoint> points_of(const FixesByTime& fixes, double from_s) {
  std::vector<TrackPoint> points;
  std::transform(fixes.lower_bound(from_s), fixes.end(), std::back_inserter(points),
                 [](const auto& entry) { return entry.second.point; });
  return points;
}

/// One fix for each time. At lead 0, a model keeps its own storm, but an official forecast starts from the
/// analysis, whose wind and pressure belong together.
FixesByTime join_past_and_forecast(const std::vector<Fix>& fixes, double lead_0_s) {
  std::array<std::vector<Fix>, 3> by_kind;
  for (const Fix& fix : fixes) {
    by_kind.at(fix.row->issued ? 2 : static_cast<std::size_t>(fix.row->is_provisional)).push_back(fix);
  }
  FixesByTime past = merge_repeats(by_kind[0]);
  supplement(past, merge_repeats(by_kind[1]));
  FixesByTime forecast = merge_repeats(by_kind[2]);
  if (needs_completion(points_of(forecast, lead_0_s))) {
    std::swap(past, forecast);
  }
  supplement(forecast, past);
  return forecast;
}

/// The row at lead 0, which is added if the track lacks it: some decks begin at the advisory's own time, and
/// a best track may lag behind.
std::size_t row_at_lead_0(std::vector<TrackPoint>& track, double lead_0_s) {
  constexpr double advisory_lag_s = 3 * 3600;
  auto next = std::min(std::ranges::lower_bound(track, lead_0_s, {}, &TrackPoint::time_s), track.end() - 1);
  const bool has_past = next != track.begin();
  const bool is_near = next->time_s - lead_0_s <= advisory_lag_s;
  if (next->time_s > lead_0_s && (has_past || (is_near && track.size() > 1))) {
    const TrackPoint& other = has_past ? next[-1] : next[1];
    const double share = (lead_0_s - next->time_s) / (other.time_s - next->time_s);
    TrackPoint row = is_near ? *next : other;
    row.time_s = lead_0_s;
    row.centre = {std::lerp(next->centre.x, other.centre.x, share),
                  std::lerp(next->centre.y, other.centre.y, share)};
    next = track.insert(next, row);
  }
  return next - track.begin();
}

/// What lead 0 lacks comes from the advisory's own row, or from the last 12 hours.
TrackPoint present_storm(const std::vector<TrackPoint>& track, std::size_t lead_0_row) {
  TrackPoint present = track[lead_0_row];
  const auto last = std::ranges::upper_bound(track, present.time_s + 3 * 3600, {}, &TrackPoint::time_s);
  for (auto row = std::reverse_iterator(last);
       row != track.rend() && row->time_s >= present.time_s - 12 * 3600; ++row) {
    for (const auto value :
         {&TrackPoint::max_wind_m_s, &TrackPoint::central_pressure_pa, &TrackPoint::max_wind_radius_m}) {
      present.*value = std::isnan(present.*value) ? *row.*value : present.*value;
    }
  }
  return present;
}

/// As CycloneSettings::forecast has it. Empty unless lead 0 and a later row have winds.
std::vector<TrackPoint> issued_forecast(const std::vector<TrackPoint>& track, std::size_t lead_0_row) {
  std::vector<TrackPoint> rows{present_storm(track, lead_0_row)};
  std::copy_if(track.begin() + static_cast<std::ptrdiff_t>(lead_0_row) + 1, track.end(),
               std::back_inserter(rows), [](const TrackPoint& row) { return row.max_wind_m_s > 0; });
  for (TrackPoint& row : rows) {
    row.time_s -= track[lead_0_row].time_s;
    row.central_pressure_pa = std::fmax(row.central_pressure_pa, 0);
    row.max_wind_radius_m = std::fmax(row.max_wind_radius_m, 0);
  }
  const bool is_usable =
      rows.size() > 1 && rows.front().max_wind_m_s > 0 && rows.back().time_s <= longest_forecast_s;
  return is_usable ? rows : std::vector<TrackPoint>{};
}

/// Replaces the rows from lead 0 on. Returns a note.
std::string complete_forecast(std::vector<TrackPoint>& track, std::size_t lead_0_row,
                              const std::vector<TrackPoint>& forecast, const Settings& settings) {
  const TrackPoint present = present_storm(track, lead_0_row);
  const LandMask land = land_of_relief(settings);
  const bool spherical = std::holds_alternative<SphereSettings>(settings.grid);
  auto hourly = with_landfall(forecast_at_sea(forecast, land, spherical), forecast.front(), land);
  std::ranges::for_each(hourly, [&](TrackPoint& row) { row.time_s += present.time_s; });
  const bool has_radius = !std::isnan(present.max_wind_radius_m);
  const TrackPoint estimate = std::exchange(hourly.front(), present);
  hourly.front().max_wind_radius_m = has_radius ? present.max_wind_radius_m : estimate.max_wind_radius_m;
  track.resize(lead_0_row);
  track.insert(track.end(), hourly.begin(), hourly.end());
  return fmt::format(
      "forcing.cyclone: the forecast has no pressures, so it is completed from the storm's present state, "
      "and keeps its strength until it lands{}",
      has_radius ? "" : ". Its radius of maximum wind is an estimate; `past:` takes it from a best track");
}

/// Takes the short way round the globe from `previous`, and refuses a jump that no storm could make.
void continue_from(const TrackPoint& previous, Fix& fix, bool spherical) {
  constexpr double fastest_m_s = 150;
  constexpr double farthest_deg = 1080;
  Position& centre = fix.point.centre;
  if (spherical && std::abs(centre.x - previous.centre.x) > 180) {
    centre.x -= 360 * std::round((centre.x - previous.centre.x) / 360);
  }
  const double narrowing = spherical ? std::cos(centre.y * radians_per_degree) : 1;
  const double distance_m =
      std::hypot((centre.x - previous.centre.x) * narrowing, centre.y - previous.centre.y) *
      (spherical ? earth_radius_m * radians_per_degree : 1);
  const double elapsed_s = fix.point.time_s - previous.time_s;
  if (distance_m > fastest_m_s * elapsed_s) {
    throw InputError(
        "{}: the storm would move {} in {}; check the position, and give each time its unit or write it as a "
        "date",
        fix.row->origin, format_quantity(distance_m, Dimension::length),
        format_quantity(elapsed_s, Dimension::time));
  }
  if (spherical && std::abs(centre.x) > farthest_deg) {
    throw InputError("{}: the storm circles the globe too often; shorten the track", fix.row->origin);
  }
}

}  // namespace

double& value_in(TrackPoint& point, std::size_t column) {
  constexpr std::array members{&TrackPoint::max_wind_m_s,      &TrackPoint::central_pressure_pa,
                               &TrackPoint::max_wind_radius_m, &TrackPoint::outer_pressure_pa,
                               &TrackPoint::outer_radius_m,    &TrackPoint::averaging_s};
  if (column < first_wind_radius_column) {
    return point.*members.at(column - wind_column);
  }
  const std::size_t n = column - first_wind_radius_column;
  return point.wind_radii_m.at(n / 4).at(n % 4);
}

void assemble_track(const std::vector<Fix>& fixes, std::optional<Date> issued, const Settings& settings,
                    CycloneSettings& cyclone) {
  const bool spherical = std::holds_alternative<SphereSettings>(settings.grid);
  const double lead_0_s = issued ? static_cast<double>((*issued - settings.time.start).count()) : HUGE_VAL;
  std::vector<TrackPoint> track;
  for (auto& [time_s, fix] : join_past_and_forecast(fixes, lead_0_s)) {
    if (!track.empty()) {
      continue_from(track.back(), fix, spherical);
    }
    if (cyclone.radius_m && std::isnan(fix.point.max_wind_radius_m)) {
      fix.point.max_wind_radius_m = *cyclone.radius_m;
    }
    track.push_back(fix.point);
  }
  cyclone.lead_0_row.reset();
  cyclone.forecast.clear();
  std::string completion;
  if (issued) {
    const std::size_t row = cyclone.lead_0_row.emplace(row_at_lead_0(track, lead_0_s));
    cyclone.forecast = issued_forecast(track, row);
    if (needs_completion(cyclone.forecast)) {
      completion = complete_forecast(track, row, cyclone.forecast, settings);
    }
  }
  cyclone.given_track = track;
  // A resolved config gives every row an outer radius, if only 0, so that no isobar is held for longer still.
  const bool lacks_outer_radius =
      std::ranges::any_of(fixes, [](const Fix& fix) { return fix.row->cells[outer_radius_column].empty(); });
  cyclone.notes = fill_gaps(track, {spherical, -cyclone.delay_s, settings.time.duration_s - cyclone.delay_s,
                                    cyclone.profile, lacks_outer_radius || !completion.empty()});
  if (!completion.empty()) {
    cyclone.notes.push_back(completion);
  }

  cyclone.track = std::move(track);
}

}  // namespace swsim::tracks
