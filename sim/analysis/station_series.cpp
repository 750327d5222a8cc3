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
  std::map<std::string, Position> given;
  for (const Station& station : settings ? settings->output.stations : std::vector<Station>{}) {
    given.emplace(station.name, station.position);
  }
  for (std::size_t n = 0; n < names_.size(); ++n) {
    cells_.push_back({x.at(n), y.at(n)});
    asked_.push_back(given.contains(names_[n]) ? given.at(names_[n]) : cells_.back());
    by_name_.emplace(lower_case(names_[n]), n);
    by_y_.emplace(asked_.back().y, n);
  }
  cell_size_m_ = settings ? Grid(*settings).dy_m() : 0;
}

std::optional<std::size_t> StationList::find(const Gauge& gauge, double reach_cells) const {
  // Two harbours may share a name, so a namesake must also be near, if the gauge has a position.
  constexpr double namesake_reach_m = 50e3;
  const auto apart_m = [&](std::size_t n) {
    return gauge.position ? distance_m(*gauge.position, asked_[n], on_sphere_) : NAN;
  };
  for (const std::string& name : {gauge.name, gauge.id}) {
    for (auto [one, end] = by_name_.equal_range(lower_case(name)); one != end; ++one) {
      if (!(apart_m(one->second) > std::max(namesake_reach_m, 2 * cell_size_m_))) {
        return one->second;
      }
    }
  }
  if (!gauge.position) {
    return std::nullopt;
  }
  std::optional<std::size_t> nearest;
  double nearest_m = reach_cells * cell_size_m_;
  const double reach_y = nearest_m / (on_sphere_ ? earth_radius_m * radians_per_degree : 1);
  const auto end = by_y_.upper_bound(gauge.position->y + reach_y);
  for (auto one = by_y_.lower_bound(gauge.position->y - reach_y); one != end; ++one) {
    if (apart_m(one->second) <= nearest_m) {
      nearest = one->second;
      nearest_m = apart_m(one->second);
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
