// Pictures of a run's output.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/reporter.hpp"
#include "sim/maps/map_choice.hpp"

namespace swsim::plot {

/// The options of `swsim plot`. The output ends in .png, .gif, .pdf or .svg.
struct Request : MapChoice {
  std::vector<std::string> variables;  ///< one for a map; a panel each for time series
  bool series = false;                 ///< the usual time series, where the default would be a map
  std::vector<double> range;           ///< of the colours: low, high
  std::vector<std::string> region;     ///< west, east, south, north
  bool arrows = false;
  bool drifters = false;
  bool tracks = false;                ///< of the storms of an ensemble's members
  std::string contours;               ///< a variable to draw as lines over the map
  std::vector<double> levels;         ///< of the contours
  std::vector<std::string> section;   ///< x0, y0, x1, y1
  bool no_markers = false;            ///< leaves tracks, stations, levees and the like off a map
  std::vector<std::string> stations;  ///< each is a name, or several between commas
  std::string members;                ///< "lines" or "range"
  std::string time_axis;              ///< "dates" or "elapsed"
  std::optional<std::string> title;
  std::optional<double> magnification;  ///< pixels per point
  double frames_per_second = 8;
};

/// Draws the figure and writes it, replacing any earlier one. Returns a few words on what it shows.
std::string make_figure(const Request& request, Reporter& reporter);

}  // namespace swsim::plot
