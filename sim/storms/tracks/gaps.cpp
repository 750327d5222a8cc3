#include "sim/storms/tracks/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "sim/core/errors.hpp"
#include "sim/storms/cyclone_relations.hpp"
#include "sim/storms/tracks/assembly.hpp"

namespace swsim::tracks {
namespace {

constexpr double hour_s = 3600;

/// How far the rows that have a value may speak for one that has none.
struct Reach {
  double between_s = 24 * hour_s;  ///< the longest gap that is interpolated
  double beyond_s = 12 * hour_s;   ///< the longest time for which one row's value is held
  /// A value is held only while the storm's strength differs by no more than these.
  double wind_change_m_s = HUGE_VAL;
  double pressure_change_pa = HUGE_VAL;
};

bool may_hold(const TrackPoint& known, const TrackPoint& point, const Reach& reach) {
  return std::abs(point.time_s - known.time_s) <= reach.beyond_s &&
         !std::isgreater(std::abs(point.max_wind_m_s - known.max_wind_m_s), reach.wind_change_m_s) &&
         !std::isgreater(std::abs(point.central_pressure_pa - known.central_pressure_pa),
                         reach.pressure_change_pa);
}

/// Fills the columns from `first` up to `end` of each row that is not `is_known`.
void fill_from_neighbours(std::vector<TrackPoint>& track, std::size_t first, std::size_t end,
                          const Reach& reach, const std::function<bool(TrackPoint&)>& is_known) {
  std::vector<TrackPoint> known;
  std::copy_if(track.begin(), track.end(), std::back_inserter(known), is_known);
  for (TrackPoint& point : track) {
    if (known.empty() || is_known(point)) {
      continue;
    }
    const auto next = std::ranges::upper_bound(known, point.time_s, {}, &TrackPoint::time_s);
    TrackPoint& before = next == known.begin() ? *next : *(next - 1);
    TrackPoint& after = next == known.end() ? before : *next;
    const double gap_s = after.time_s - before.time_s;
    double fraction = gap_s > 0 ? (point.time_s - before.time_s) / gap_s : 0;
    if (gap_s == 0 || gap_s > reach.between_s) {
      fraction = std::round(fraction);
      if (!may_hold(fraction == 0 ? before : after, point, reach)) {
        continue;
      }
    }
    for (std::size_t column = first; column < end; ++column) {
      value_in(point, column) = std::lerp(value_in(before, column), value_in(after, column), fraction);
    }
  }
}

void fill_column(std::vector<TrackPoint>& track, TrackColumn column, const Reach& reach) {
  fill_from_neighbours(track, column, column + 1, reach,
                       [&](TrackPoint& point) { return !std::isnan(value_in(point, column)); });
}

/// The extra rows of a best track, such as that of landfall, often lack the storm's size.
void fill_sizes(std::vector<TrackPoint>& track, const TrackUse& use) {
  fill_from_neighbours(track, outer_pressure_column, outer_radius_column + 1, {}, [&](TrackPoint& point) {
    return !use.fills_outer_isobar || (point.outer_pressure_pa > 0 && point.outer_radius_m > 0);
  });
  fill_from_neighbours(track, first_wind_radius_column, column_count,
                       {.between_s = 12 * hour_s, .beyond_s = 0}, [](TrackPoint& point) {
                         return point.wind_radii_m != TrackPoint{}.wind_radii_m ||
                                point.max_wind_m_s < isotachs_kt.front() * knot_m_s;
                       });
}

/// Counts the estimates of each kind in the rows that the run uses.
class EstimateLog {
 public:
  EstimateLog(const std::vector<TrackPoint>& track, const TrackUse& use)
      : first_(std::ranges::upper_bound(track.begin() + 1, track.end(), use.from_s, {}, &TrackPoint::time_s) -
               1),
        last_(std::ranges::lower_bound(track.begin(), track.end() - 1, use.to_s, {}, &TrackPoint::time_s)) {}

  void add(const TrackPoint& point, const std::string& what) {
    if (point.time_s >= first_->time_s && point.time_s <= last_->time_s) {
      ++counts_[what];
    }
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> notes;
    notes.reserve(counts_.size());
    for (const auto& [what, count] : counts_) {
      notes.push_back(fmt::format("forcing.cyclone: in {} of the {} rows that the run uses, {}", count,
                                  last_ - first_ + 1, what));
    }
    return notes;
  }

 private:
  std::vector<TrackPoint>::const_iterator first_;
  std::vector<TrackPoint>::const_iterator last_;
  std::map<std::string, int> counts_;
};

void fill_winds(std::vector<TrackPoint>& track, EstimateLog& log) {
  fill_column(track, wind_column, {.pressure_change_pa = 800});
  for (TrackPoint& point : track) {
    if (std::isnan(point.max_wind_m_s) && !std::isnan(point.central_pressure_pa)) {
      const double from_one_minute = ten_minute_factor(60) / ten_minute_factor(point.averaging_s);
      point.max_wind_m_s =
          std::min(std::round(typical_wind_m_s(point.central_pressure_pa) * from_one_minute / knot_m_s),
                   250.0) *
          knot_m_s;
      log.add(point, "the maximum wind is missing, and is estimated from the pressure (Knaff and Zehr 2007)");
    } else if (std::isnan(point.max_wind_m_s)) {
      log.add(point, "wind and pressure are both missing, so the wind is a rough estimate from distant rows");
    }
  }
  fill_column(track, wind_column, {.between_s = HUGE_VAL, .beyond_s = HUGE_VAL});
  if (std::isnan(track.front().max_wind_m_s)) {
    throw InputError(
        "no row of the track gives the max_wind or the central_pressure; give at least one of them");
  }
}

bool has_gales(const TrackPoint& point) {
  return mean_gale_radius_m(point) > 0 && one_minute_wind_m_s(point) > isotachs_kt.front() * knot_m_s;
}

void estimate_radius(TrackPoint& point, bool spherical, EstimateLog& log) {
  const double radius_m = usual_radius_m(point, spherical);
  point.max_wind_radius_m = 1000 * std::max(std::round(radius_m / 1000), 8.0);  // few eyes are smaller
  log.add(point, fmt::format("the radius of maximum wind is missing, and is estimated from {}. "
                             "forcing.cyclone.radius sets your own",
                             has_gales(point) ? "the radius of 34 kt (Chavas and Knaff 2022)"
                                              : "wind and latitude (Willoughby et al. 2006)"));
}

}  // namespace

double usual_radius_m(const TrackPoint& point, bool spherical) {
  constexpr double latitude_of_plane_deg = 20;
  const double latitude_deg = spherical ? point.centre.y : latitude_of_plane_deg;
  constexpr double mean_over_greatest_extent = 0.85;  // agencies give the greatest extent in each quadrant
  const double wind_m_s = one_minute_wind_m_s(point);
  return has_gales(point) ? radius_from_gales_m(
                                wind_m_s, mean_over_greatest_extent * mean_gale_radius_m(point), latitude_deg)
                          : typical_radius_m(wind_m_s, latitude_deg);
}

std::vector<std::string> fill_gaps(std::vector<TrackPoint>& track, const TrackUse& use) {
  EstimateLog log(track, use);
  fill_winds(track, log);
  fill_column(track, pressure_column, {.wind_change_m_s = 10.5 * knot_m_s});
  fill_column(track, radius_column, {.wind_change_m_s = 30.5 * knot_m_s});
  fill_sizes(track, use);
  for (TrackPoint& point : track) {
    if (std::isnan(point.central_pressure_pa)) {
      point.central_pressure_pa = 100 * std::round(typical_pressure_pa(one_minute_wind_m_s(point)) / 100);
      log.add(point, "the central pressure is missing, and is estimated from the wind (Knaff and Zehr 2007)");
    }
    if (std::isnan(point.max_wind_radius_m)) {
      estimate_radius(point, use.spherical, log);
    }
    if (use.profile == CycloneProfile::wind_radii && point.wind_radii_m == TrackPoint{}.wind_radii_m &&
        point.max_wind_m_s > isotachs_kt.front() * knot_m_s) {
      log.add(point, "the wind radii are missing, so the vortex is symmetric apart from its motion");
    }
  }
  return log.notes();
}

}  // namespace swsim::tracks
