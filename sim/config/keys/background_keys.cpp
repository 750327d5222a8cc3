// `forcing.background_level`: a number, or the mean residual of tide gauges before the storm.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/model/places.hpp"

namespace swsim::config {
namespace {

constexpr double residual_period_s = 86400;
constexpr Measure background_measure{Dimension::length, {-1000, 1000}};

bool feels_storm(const Gauge& gauge, Position eye, const Grid& grid) {
  constexpr double reach_m = 1e6;
  if (!gauge.position) {
    return distance_from_region_m(eye, grid) < reach_m;
  }
  const auto unit_m = grid.metres_per_unit(gauge.position->y);
  const double east = eye.x - gauge.position->x;
  return std::hypot((grid.spherical ? std::remainder(east, 360) : east) * unit_m.x,
                    (eye.y - gauge.position->y) * unit_m.y) < reach_m;
}

/// Since the start. A forecast wants the newest readings, but none with the storm's own surge in them, which
/// the run makes again.
double end_of_readings_s(const std::vector<Gauge>& gauges, const Settings& settings, const Grid& grid) {
  const auto& cyclone = settings.forcing.cyclone;
  const auto lead_0_s = cyclone ? cyclone->lead_0_s() : std::nullopt;
  if (!cyclone || !lead_0_s) {
    return 0;
  }
  const auto near = std::ranges::find_if(cyclone->track, [&](const TrackPoint& row) {
    return std::ranges::any_of(gauges,
                               [&](const Gauge& gauge) { return feels_storm(gauge, row.centre, grid); });
  });
  return near == cyclone->track.end() ? *lead_0_s
                                      : std::min(std::max(near->time_s + cyclone->delay_s, 0.0), *lead_0_s);
}

/// Of the day up to `end_s`. Levels that still hold the tide must cover it, so that the tide averages out.
std::optional<double> mean_of_day_m(const Gauge& gauge, double end_s, bool holds_tide) {
  constexpr double longest_gap_s = 2 * 3600;
  double sum_m = 0;
  int count = 0;
  double gap_s = 0;
  double last_s = end_s - residual_period_s;
  for (const auto& [time_s, level_m] : gauge.readings) {
    if (time_s >= end_s - residual_period_s && time_s < end_s) {
      sum_m += level_m;
      ++count;
      gap_s = std::max(gap_s, time_s - last_s);
      last_s = time_s;
    }
  }
  const bool has_gap = std::max(gap_s, end_s - last_s) > longest_gap_s;
  return count == 0 || (holds_tide && has_gap) ? std::nullopt : std::optional(sum_m / count);
}

void require_sea_level_datum(const GaugeSet& set, const GaugeRequest& request) {
  if (!set.datum.empty() && !holds_any(lower_case(set.datum), {"msl", "mean sea", "mtl"})) {
    throw InputError(
        "{} has no predicted tide, and its levels stand on {}. Give the height of still water above that as "
        "`offset`, or name the tide as `minus`",
        request.file.string(), excerpt(set.datum));
  }
}

void take_level_from_gauges(const GaugeRequest& request, std::optional<double> offset_m,
                            const Settings& settings, BackgroundLevel& background) {
  const Grid grid(settings);
  GaugeSet set = read_gauges(request);
  if (set.kind != GaugeKind::series) {
    throw InputError("{} holds no series of water levels", request.file.string());
  }
  if (!set.are_residuals && !offset_m) {
    require_sea_level_datum(set, request);
  }
  std::erase_if(set.gauges,
                [&](const Gauge& gauge) { return gauge.position && !lies_in_grid(*gauge.position, grid); });
  const double end_s = end_of_readings_s(set.gauges, settings, grid);
  const Date end = settings.time.start + std::chrono::seconds(std::llround(end_s));
  Field means_m;
  for (const Gauge& gauge : set.gauges) {
    if (const auto mean_m =
            mean_of_day_m(gauge, set.dated ? static_cast<double>(end.time_since_epoch().count()) : end_s,
                          !set.are_residuals)) {
      means_m.push_back(*mean_m);
    }
  }
  if (means_m.empty()) {
    throw InputError("no gauge of {} lies on the grid and has readings {} the day before {}",
                     request.file.string(), set.are_residuals ? "in" : "throughout", format_date(end));
  }
  background.level_m = std::reduce(means_m.begin(), means_m.end()) / static_cast<double>(means_m.size()) -
                       offset_m.value_or(0);
  check_range(background.level_m, background_measure);
  background.gauges = request.file;
  background.note =
      fmt::format("a background level of {:.3f} m from {} gauge{} in the day before {}", background.level_m,
                  means_m.size(), means_m.size() == 1 ? "" : "s", format_date(end));
}

}  // namespace

Value background_level(BackgroundLevel& background) {
  Value value = number(background.level_m, background_measure);
  value.type = "length, or {gauges: path}";
  value.read = [&background, read_level = value.read](const Node& node, const Place& place) {
    if (!node.is_map()) {
      read_level(node, place);
      return;
    }
    GaugeRequest request{.file = {}, .on_sphere = on_sphere(place.settings), .subtracts_tide = true};
    std::optional<double> offset_m;
    section({{"gauges", input_path(request.file), "series of water levels", required},
             {"variable", free_text(request.variable), ""},
             {"minus", free_text(request.subtracted), ""},
             {"offset", number_or_auto(offset_m, background_measure), ""},
             {"zone", free_text(request.zone), ""},
             {"units", free_text(request.units), ""}})
        .read(node, place);
    if (place.problems.clear_of({place.key, "grid", "time.start", "forcing.cyclone"})) {
      take_level_from_gauges(request, offset_m, place.settings, background);
    }
  };
  return value;
}

}  // namespace swsim::config
