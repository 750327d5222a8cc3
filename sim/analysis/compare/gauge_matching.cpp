#include "sim/analysis/compare/gauge_matching.hpp"

#include <algorithm>

#include "sim/analysis/compare/map_sampler.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/analysis/station_series.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

/// Why a gauge cannot be compared. Empty if it can.
using Obstacle = std::string;

/// Takes the modelled values for each gauge from whichever of the run's files has them.
class GaugeMatcher {
 public:
  GaugeMatcher(const RunResults& run, const ComparisonRequest& request)
      : run_(run),
        stations_(run.any()),
        times_(run.any(), run.time_name()),
        period_s_(request.observed.period_s(times_)),
        whole_run_(request.observed.from.empty() && request.observed.until.empty()),
        offset_m_(request.observed.offset_m()),
        reach_m_(request.reach.empty()
                     ? std::nullopt
                     : std::optional(option_quantity(request.reach, "--within", Dimension::length))) {
    if (!stations_.names().empty()) {
      const ResultVariable& heights = run.any().variable(station_heights_name);
      if (heights.dimensions.back() != "station" || heights.shape.size() < 2 ||
          heights.shape.end()[-2] != times_.seconds().size()) {
        throw InputError("{}: {} has other dimensions than swsim gave it", run.any().path().string(),
                         heights.name);
      }
      heights_m_.values = run.any().read(station_heights_name);
      heights_m_.columns = times_.seconds().size() * stations_.names().size();
      heights_m_.rows = heights_m_.values.size() / heights_m_.columns;
      ground_m_ = heights_m_.rows > 1 ? ground_at_stations_m(run.any()) : Field{};
      member_errors_.resize(heights_m_.rows > 1 ? heights_m_.rows : 0);
      ground_m_.resize(stations_.names().size(), NAN);
      if (whole_run_ && run.any().has(station_peaks_name)) {
        peaks_m_ = Matrix(heights_m_.rows, stations_.names().size());
        run.any().read_into(peaks_m_.values, station_peaks_name, {}, {});
      }
    }
    if (run.snapshots && whole_run_ && MapSampler::can_read(*run.snapshots, "eta1_max")) {
      highest_.emplace(*run.snapshots, "eta1_max");
    }
    if (const auto settings = whole_run_ ? settings_if_readable(run.any()) : std::nullopt;
        settings && settings->output.peaks_after_s < period_s_.second) {
      peaks_after_s_ = std::max(peaks_after_s_, settings->output.peaks_after_s);
    }
  }

  const StationList& stations() const { return stations_; }
  const TimeAxis& times() const { return times_; }
  const std::vector<ErrorSums>& member_errors() const { return member_errors_; }

  Obstacle match_series(GaugeComparison& result) {
    auto& readings = result.gauge.readings;
    std::erase_if(readings,
                  [&](Reading one) { return one.time_s < period_s_.first || one.time_s > period_s_.second; });
    if (readings.empty()) {
      return fmt::format("no reading from {} to {}", date_text(times_.date_at(period_s_.first)),
                         date_text(times_.date_at(period_s_.second)));
    }
    const auto station = stations_.find(result.gauge, 1.5);
    if (!station) {
      return no_station_advice;
    }
    const StationSeries members = series_at(*station);
    result.source = stations_.names()[*station];
    result.times_s = times_.seconds();
    for (const double time_s : result.times_s) {
      result.series_m.push_back(estimate_of(heights_at(members, time_s), members.ground_m));
    }
    for (const auto& [time_s, level_m] : readings) {
      const Field heights_m = heights_at(members, time_s);
      if (const Estimate modelled = estimate_of(heights_m, members.ground_m); !std::isnan(modelled.mean)) {
        result.readings_m.push_back({level_m, modelled});
        score_members(heights_m, members.ground_m, level_m);
      }
    }
    // Both peaks are of the time for which the gauge worked, since many fail in a storm.
    take_peak(members, {readings.front().time_s, readings.back().time_s}, result);
    return result.readings_m.empty() ? "dry in the model at the time of every reading" : "";
  }

  Obstacle match_peak(GaugeComparison& result) {
    std::optional<Position> position = result.gauge.position;
    if (const auto station = stations_.find(result.gauge, highest_ ? 0.01 : 1.5)) {
      result.source = stations_.names()[*station];
      Field peaks_m = take_peak(series_at(*station), {peaks_after_s_, period_s_.second}, result);
      if (peaks_m_.rows > 0) {
        peaks_m = series_of_station(peaks_m_, *station, peaks_m_.columns).values;
        result.peak_m.modelled = estimate_of(peaks_m, ground_m_[*station]);
      }
      score_members(peaks_m, ground_m_[*station], result.peak_m.observed);
      position =
          std::isnan(result.peak_m.modelled.mean) && position ? position : stations_.cell_centre(*station);
    } else if (!highest_) {
      return whole_run_ ? "the run has neither a station there nor eta1_max in output.variables"
                        : "no station there, and eta1_max is not of the period between --from and --until";
    }
    take_observed_peak(result);
    if (!highest_) {
      return std::isnan(result.peak_m.modelled.mean) ? "dry in the model" : "";
    }
    // The map follows every step, and so also has a peak that falls between two points of the series.
    const bool has_series = !std::isnan(result.peak_m.modelled.mean);
    CellIndex cell;
    const Obstacle obstacle = locate(*highest_, position, cell, result);
    if (obstacle.empty() && !(highest_->at(cell).mean + offset_m_ < result.peak_m.modelled.mean)) {
      result.peak_m.modelled = highest_->at(cell).raised(offset_m_);
      result.source = has_series ? result.source : "eta1_max";
    }
    return has_series ? "" : obstacle;
  }

  Obstacle match_tides(GaugeComparison& result) {
    std::optional<Position> position = result.gauge.position;
    if (const auto station = stations_.find(result.gauge, 0.01)) {
      position = stations_.cell_centre(*station);
    }
    for (const auto& [given, observed] : result.gauge.tide_m) {
      const auto found = std::ranges::find(tides(), lower_case(given),
                                           [](const auto& maps) { return lower_case(maps.constituent); });
      if (found == tides_.end()) {
        continue;
      }
      CellIndex cell;
      if (Obstacle obstacle = locate(found->amplitude, position, cell, result); !obstacle.empty()) {
        return obstacle;
      }
      result.source = "harmonics";
      result.tides[found->constituent] = {
          observed,
          std::polar(found->amplitude.at(cell).mean, found->phase.at(cell).mean * radians_per_degree)};
    }
    return result.tides.empty() ? "none of its constituents is in output.harmonics" : "";
  }

 private:
  struct StationSeries {
    Matrix heights_m;  ///< a row for each member
    double ground_m;
  };

  struct TideMaps {
    std::string constituent;
    MapSampler amplitude;
    MapSampler phase;
  };

  const std::vector<TideMaps>& tides() {
    if (!tides_.empty()) {
      return tides_;
    }
    if (!run_.harmonics) {
      throw InputError(
          "tidal constants are compared with NAME.harmonics.nc, and there is none beside {}. Run with "
          "`output.harmonics: {{constituents: [M2]}}`",
          run_.any().path().string());
    }
    for (const ResultVariable& variable : run_.harmonics->variables()) {
      const auto words = split(variable.name, '_');
      if (words.size() >= 3 && words[0] == "eta1" && words[2] == "amplitude" &&
          (words.size() == 3 || words[3] == "mean")) {
        const std::string stem = fmt::format("eta1_{}_", words[1]);
        tides_.push_back({std::string(words[1]),
                          {*run_.harmonics, stem + "amplitude"},
                          {*run_.harmonics, stem + "phase"}});
      }
    }
    return tides_;
  }

  StationSeries series_at(std::size_t station) const {
    return {series_of_station(heights_m_, station, stations_.names().size()), ground_m_[station]};
  }

  Field heights_at(const StationSeries& members, double time_s) const {
    std::vector<double> values(members.heights_m.rows);
    for (std::size_t member = 0; member < members.heights_m.rows; ++member) {
      values[member] = interpolate_in_time(times_.seconds(), members.heights_m.row(member), time_s);
    }
    return values;
  }

  Estimate estimate_of(const Field& heights_m, double ground_m) const {
    return Estimate::of(heights_m, ground_m).raised(offset_m_);
  }

  void score_members(Field heights_m, double ground_m, double observed_m) {
    fill_dry_members(heights_m, WhenDry::on_ground, ground_m);
    for (std::size_t member = 0; member < member_errors_.size(); ++member) {
      member_errors_[member].add(heights_m[member] + offset_m_ - observed_m);
    }
  }

  static void take_observed_peak(GaugeComparison& result) {
    const Reading peak = std::ranges::max(result.gauge.readings, {}, &Reading::level_m);
    result.peak_m.observed = peak.level_m;
    result.observed_peak_time_s = peak.time_s;
  }

  /// An ensemble's peak is the mean of its members' peaks, which the peak of their mean would understate.
  /// Returns those.
  Field take_peak(const StationSeries& members, std::pair<double, double> period_s,
                  GaugeComparison& result) const {
    std::vector<double> candidates_s{period_s.first, period_s.second};
    std::ranges::copy_if(times_.seconds(), std::back_inserter(candidates_s),
                         [&](double time_s) { return time_s > period_s.first && time_s < period_s.second; });
    std::vector<double> peaks_m(members.heights_m.rows, NAN);
    std::vector<double> peak_times_s(members.heights_m.rows, NAN);
    for (std::size_t member = 0; member < members.heights_m.rows; ++member) {
      for (const double time_s : candidates_s) {
        const double level_m = interpolate_in_time(times_.seconds(), members.heights_m.row(member), time_s);
        if (!std::isnan(level_m) && !(level_m <= peaks_m[member])) {
          peaks_m[member] = level_m;
          peak_times_s[member] = time_s;
        }
      }
    }
    take_observed_peak(result);
    result.peak_m.modelled = estimate_of(peaks_m, members.ground_m);
    result.modelled_peak_time_s = Estimate::of(peak_times_s).mean;
    return peaks_m;
  }

  Obstacle locate(const MapSampler& map, std::optional<Position> position, CellIndex& cell,
                  GaugeComparison& result) const {
    if (!position) {
      return run_.on_sphere() ? "no lon and lat, and no station of that name"
                              : "no x and y, and no station of that name";
    }
    if (!map.covers(*position)) {
      return "outside the grid";
    }
    const double reach_m = reach_m_.value_or(2 * map.cell_size_m());
    const auto sample = map.nearest_value(*position, reach_m);
    if (!sample) {
      return fmt::format("no water in the model within {} (see --within)",
                         format_quantity(reach_m, Dimension::length));
    }
    cell = sample->cell;
    result.distance_m = sample->distance_m;
    return "";
  }

  const RunResults& run_;
  StationList stations_;
  TimeAxis times_;
  std::pair<double, double> period_s_;
  double peaks_after_s_ = period_s_.first;
  bool whole_run_;
  double offset_m_;
  std::optional<double> reach_m_;
  Matrix heights_m_;  ///< a row for each member, by time and then by station
  Matrix peaks_m_;    ///< likewise by station, if the whole run of an ensemble is compared
  Field ground_m_;    ///< under each station
  std::optional<MapSampler> highest_;
  std::vector<TideMaps> tides_;
  std::vector<ErrorSums> member_errors_;
};

}  // namespace

Comparison match_gauges(const RunResults& run, const ComparisonRequest& request, Reporter& reporter) {
  GaugeMatcher matcher(run, request);
  GaugeSet observed =
      request.observed.read(run.on_sphere(), matcher.stations().names(), matcher.times().start());
  request.observed.report_on(observed, matcher.times(), reporter);
  const Field numbers = run.any().has("member") ? run.any().read("member") : Field{0};
  Comparison comparison{observed.kind, run.any().text_attribute("title").value_or(""),
                        matcher.times().start(), numbers.size()};
  for (Gauge& gauge : observed.gauges) {
    GaugeComparison result{std::move(gauge)};
    Obstacle obstacle = "no observed value";
    if (!result.gauge.tide_m.empty()) {
      obstacle = matcher.match_tides(result);
    } else if (!result.gauge.readings.empty()) {
      obstacle =
          observed.kind == GaugeKind::series ? matcher.match_series(result) : matcher.match_peak(result);
    }
    if (obstacle.empty()) {
      comparison.gauges.push_back(std::move(result));
    } else {
      comparison.left_out[obstacle].push_back(result.gauge.name);
    }
  }
  for (std::size_t row = 0; row < std::min(numbers.size(), matcher.member_errors().size()); ++row) {
    if (const ErrorSums& errors = matcher.member_errors()[row]; errors.count > 0) {
      comparison.member_skills[static_cast<int>(numbers[row])] = errors.skill();
    }
  }
  return comparison;
}

}  // namespace swsim
