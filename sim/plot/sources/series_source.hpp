// Time series of a run or of an ensemble's members, as the panels of a graph.
#pragma once

#include "sim/io/results/time_axis.hpp"
#include "sim/plot/plot.hpp"

namespace swsim::plot {

struct Curve {
  std::string label;
  std::vector<double> mean;
  std::vector<double> least{};  ///< these two are empty for a single run or member
  std::vector<double> most{};
  std::vector<double> own_times_s{};            ///< of observations, which are drawn as dots
  std::array<std::vector<double>, 2> likely{};  ///< the 10% and 90% quantiles of many members
};

struct Panel {
  std::string name;
  std::string units;
  std::vector<Curve> curves;
  std::string heading{};
};

struct SeriesSet {
  TimeAxis times;
  bool with_dates = false;  ///< otherwise the axis counts from the start
  std::string caption{};
  std::vector<Panel> panels{};
};

/// On ([member,] time[, station, section or mode]).
bool is_series(const OutputReader& file, const ResultVariable& variable);

/// A variable that is one, or `volume_budget`, which stands for all the sources of water.
bool has_series(const OutputReader& file, const std::string& name);

/// A panel for each of the request's variables; with none, those of energy, volume, the stations' surface and
/// the sections' flux that the file has.
SeriesSet read_series(const OutputReader& file, const Request& request);

}  // namespace swsim::plot
