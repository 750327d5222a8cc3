#include "sim/storms/tracks/assembly.hpp"

#include <cmath>
#include <map>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/model/grid.hpp"
#include "sim/storms/tracks/gaps.hpp"

namespace swsim::tracks {
namespace {

/// One fix for each time, in order. ATCF repeats a time for each isotach.
std::vector<Fix> merge_repeats(const std::vector<Fix>& fixes) {
  std::map<double, Fix> by_time;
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
  std::vector<Fix> merged;
  merged.reserve(by_time.size());
  for (const auto& entry : by_time) {
    merged.push_back(entry.second);
  }
  return merged;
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

void assemble_track(const std::vector<Fix>& fixes, bool spherical, double duration_s,
                    CycloneSettings& cyclone) {
  std::vector<TrackPoint> track;
  for (Fix& fix : merge_repeats(fixes)) {
    if (!track.empty()) {
      continue_from(track.back(), fix, spherical);
    }
    if (cyclone.radius_m && std::isnan(fix.point.max_wind_radius_m)) {
      fix.point.max_wind_radius_m = *cyclone.radius_m;
    }
    track.push_back(fix.point);
  }
  cyclone.given_track = track;
  cyclone.notes =
      fill_gaps(track, {spherical, -cyclone.delay_s, duration_s - cyclone.delay_s, cyclone.profile});
  // What the profile does not use is no part of the settings, so it cannot stand in the way of a resume.
  if (cyclone.profile == CycloneProfile::holland) {
    for (TrackPoint& point : track) {
      point.wind_radii_m = {};
      point.outer_pressure_pa = point.outer_radius_m = 0;
    }
  }
  cyclone.track = std::move(track);
}

}  // namespace swsim::tracks
