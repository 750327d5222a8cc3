#include "sim/analysis/station_series.hpp"

#include <algorithm>

#include "sim/analysis/distance.hpp"
#include "sim/analysis/run_settings.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {

StationList::StationList(const OutputReader& file) : on_sphere_(file.has("station_lon")) {
  if (!file.has(station_heights_name)) {
    return;
  }
  names_ = file.read_labels("station_name");
  const auto x = file.read(on_sphere_ ? "station_lon" : "station_x");
  const auto y = file.read(on_sphere_ ? "station_lat" : "station_y");
  const auto settings = settings_if_readable(file);
  const auto stations = settings ? settings->output.stations : std::vector<Station>{};
  for (std::size_t n = 0; n < names_.size(); ++n) {
    cells_.push_back({x.at(n), y.at(n)});
    const auto given = std::ranges::find(stations, names_[n], &Station::name);
    asked_.push_back(given == stations.end() ? cells_.back() : given->position);
  }
  cell_size_m_ = settings ? Grid(*settings).dy_m() : 0;
}

std::optional<std::size_t> StationList::find(const Gauge& gauge, double reach_cells) const {
  // Two harbours may share a name, so a namesake must also be near, if the gauge has a position.
  constexpr double namesake_reach_m = 50e3;
  std::optional<std::size_t> nearest;
  double nearest_m = reach_cells * cell_size_m_;
  for (std::size_t n = 0; n < names_.size(); ++n) {
    const double apart_m = gauge.position ? distance_m(*gauge.position, asked_[n], on_sphere_) : NAN;
    const bool is_namesake = is_one_of(lower_case(names_[n]), {lower_case(gauge.name), lower_case(gauge.id)});
    if (is_namesake && !(apart_m > std::max(namesake_reach_m, 2 * cell_size_m_))) {
      return n;
    }
    if (apart_m <= nearest_m) {
      nearest = n;
      nearest_m = apart_m;
    }
  }
  return nearest;
}

double interpolate_in_time(const std::vector<double>& times_s, std::span<const double> values,
                           double time_s) {
  const std::size_t next = std::ranges::lower_bound(times_s, time_s) - times_s.begin();
  if (next < times_s.size() && times_s[next] == time_s) {
    return values[next];
  }
  if (next == 0 || next == times_s.size()) {
    return NAN;
  }
  const double share = (time_s - times_s[next - 1]) / (times_s[next] - times_s[next - 1]);
  return values[next - 1] + share * (values[next] - values[next - 1]);
}

Matrix series_of_station(const Matrix& all, std::size_t station, std::size_t station_count) {
  Matrix series(all.rows, all.columns / station_count);
  for (std::size_t n = 0; n < series.values.size(); ++n) {
    series.values[n] = all.values[n * station_count + station];
  }
  return series;
}

}  // namespace swsim
