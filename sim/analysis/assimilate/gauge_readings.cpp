#include "sim/analysis/assimilate/gauge_readings.hpp"

#include <fmt/format.h>

#include "sim/analysis/estimate.hpp"
#include "sim/analysis/station_series.hpp"
#include "sim/analysis/statistics/member_series.hpp"

namespace swsim {
namespace {

class ReadingChooser {
 public:
  ReadingChooser(const AssimilationRequest& request, const TimeAxis& times, Reporter& reporter)
      : request_(request),
        times_(times),
        reporter_(reporter),
        period_s_(request.observed.period_s(times)),
        offset_m_(request.observed.offset_m()),
        error_m_(option_quantity(request.error, "--error", Dimension::length)),
        every_s_(request.every.empty() ? 0 : option_quantity(request.every, "--every", Dimension::time)) {
    if (every_s_ < 0) {
      throw InputError("--every must not be negative");
    }
    if (error_m_ < 1e-9) {
      throw InputError("--error must be above 0: it is the standard deviation of a reading's error");
    }
  }

  /// `members` holds the series at the gauge's station.
  ScaledReadings choose(const Gauge& gauge, const Matrix& members) const {
    ScaledReadings chosen;
    std::vector<std::string> outliers;
    double next_s = period_s_.second;
    // Thinning starts from the latest reading, which tells the most about what comes next.
    for (const auto& reading : std::vector(gauge.readings.rbegin(), gauge.readings.rend())) {
      if (reading.time_s > next_s || reading.time_s < period_s_.first) {
        continue;
      }
      Matrix row(1, members.rows);
      for (std::size_t member = 0; member < members.rows; ++member) {
        row.values[member] =
            interpolate_in_time(times_.seconds(), members.row(member), reading.time_s) + offset_m_;
      }
      const Estimate prior = Estimate::of(row.values);
      const double innovation_m = reading.level_m - prior.mean;
      if (!(std::abs(innovation_m) <=
            request_.outlier_deviations * std::hypot(error_m_, request_.inflation * prior.spread))) {
        outliers.push_back(fmt::format("{:.3g} m at {} (members: {:.3g} m)", reading.level_m,
                                       date_text(times_.date_at(reading.time_s)), prior.mean));
        continue;
      }
      std::ranges::for_each(
          row.values, [&](double& value) { value = request_.inflation * (value - prior.mean) / error_m_; });
      chosen.append(row.values, innovation_m / error_m_);
      next_s = reading.time_s - every_s_;
    }
    warn_of_dropped(gauge, outliers);
    return chosen;
  }

 private:
  void warn_of_dropped(const Gauge& gauge, std::vector<std::string> outliers) const {
    std::ranges::reverse(outliers);
    constexpr std::size_t most_listed = 4;
    if (!outliers.empty()) {
      reporter_.warn(fmt::format(
          "{}: dropped {} reading{} over {:g} standard deviations from the members: {}", gauge.name,
          outliers.size(), outliers.size() == 1 ? "" : "s", request_.outlier_deviations,
          outliers.size() <= most_listed ? fmt::to_string(fmt::join(outliers, "; "))
                                         : fmt::format("from {} to {}", outliers.front(), outliers.back())));
    }
  }

  const AssimilationRequest& request_;
  const TimeAxis& times_;
  Reporter& reporter_;
  std::pair<double, double> period_s_;
  double offset_m_;
  double error_m_;
  double every_s_;
};

}  // namespace

std::vector<GaugeReadings> choose_readings(const AssimilationRequest& request,
                                           const MemberInventory& inventory,
                                           const std::vector<double>& ground_m, Reporter& reporter) {
  const OutputReader first(series_file_of(inventory, inventory.used.front()));
  const StationList stations(first);
  const TimeAxis times(inventory.settings.time.start, inventory.series_times.times_s());
  const GaugeSet observed = request.observed.read(first.has("station_lon"), stations.names(), times.start());
  if (observed.kind != GaugeKind::series) {
    throw InputError(
        "{} holds no series. Assimilation takes readings with their times, as in station,time,water_level",
        request.observed.file.string());
  }
  request.observed.report_on(observed, times, reporter);
  const ReadingChooser chooser(request, times, reporter);
  const Matrix heights_m = read_member_series(inventory, station_heights_name);

  std::vector<GaugeReadings> gauges;
  std::map<std::string, std::vector<std::string>> left_out;
  for (const Gauge& gauge : observed.gauges) {
    const auto station = stations.find(gauge, 1.5);
    if (!station) {
      left_out[no_station_advice].push_back(gauge.name);
      continue;
    }
    Matrix members = series_of_station(heights_m, *station, stations.names().size());
    std::ranges::replace_if(
        members.values, [](double level_m) { return std::isnan(level_m); }, ground_m[*station]);
    if (ScaledReadings chosen = chooser.choose(gauge, members); chosen.innovations.empty()) {
      left_out["no usable reading in the period"].push_back(gauge.name);
    } else {
      gauges.push_back({gauge.name, stations.cell_centre(*station), *station, std::move(chosen)});
    }
  }
  for (const auto& [reason, names] : left_out) {
    reporter.warn(fmt::format("left out {}: {}", named_gauges(names), reason));
  }
  if (gauges.empty()) {
    throw InputError("no reading in {} can be used", request.observed.file.string());
  }
  return gauges;
}

}  // namespace swsim
