// The surface height at the stations of a run, or of every member of an ensemble.
#pragma once

#include "sim/analysis/matrix.hpp"
#include "sim/io/gauges/gauges.hpp"
#include "sim/io/results/time_axis.hpp"

namespace swsim {

inline constexpr const char* station_heights_name = "station_eta1";
inline constexpr const char* no_station_advice =
    "no station of the run has that name or position. Give the table a column `station` with a station's "
    "name, or give it positions and run with `output.stations: {file: ...}`";

/// Where a run's stations are, and which gauge each stands for.
class StationList {
 public:
  /// Of a file of time series or statistics. It may have no station.
  explicit StationList(const OutputReader& file);

  const std::vector<std::string>& names() const { return names_; }
  /// The centre of the cell that the run sampled.
  Position cell_centre(std::size_t station) const { return cells_[station]; }

  /// The station with the gauge's name or id, or else the nearest within `reach_cells`.
  std::optional<std::size_t> find(const Gauge& gauge, double reach_cells) const;

 private:
  std::vector<std::string> names_;
  std::vector<Position> cells_;
  std::vector<Position> asked_;                      ///< as the config gave them
  std::multimap<std::string, std::size_t> by_name_;  ///< in lower case
  std::multimap<double, std::size_t> by_y_;
  bool on_sphere_ = false;
  double cell_size_m_ = 0;  ///< 0 if the file has lost its config
};

/// Linear between the two times around `time_s`. NaN outside them, or if either has no value.
double interpolate_in_time(const std::vector<double>& times_s, std::span<const double> values, double time_s);

/// One station's series, with a row for each member. `all` has such rows too, by time and then by station.
Matrix series_of_station(const Matrix& all, std::size_t station, std::size_t station_count);

}  // namespace swsim
