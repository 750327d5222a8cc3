// Time series of a run or of an ensemble's members, as the panels of a graph.
#pragma once

#include <string>
#include <vector>

#include "sim/io/results/result_file.hpp"
#include "sim/plot/time_axis.hpp"

namespace swsim::plot {

/// One value a time. For a single run the three are the same.
struct Curve {
  std::string label;
  std::vector<double> mean;
  std::vector<double> least;
  std::vector<double> most;
};

struct Panel {
  std::string name;
  std::string units;
  std::vector<Curve> curves;
};

struct SeriesSet {
  TimeAxis timeline;
  std::size_t members;  ///< 1 for a single run
  std::vector<Panel> panels;
};

/// On ([member,] time[, station]).
bool is_series(const ResultFile& file, const ResultVariable& variable);

/// A panel for each variable; with none, those of energy, volume drift and the stations' surface that the
/// file has. With no `stations`, all of them.
SeriesSet read_series(const ResultFile& file, std::vector<std::string> variables,
                      const std::vector<std::string>& stations);

}  // namespace swsim::plot
