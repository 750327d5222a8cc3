// Pictures of a run's output.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace swsim::plot {

/// The options of `swsim plot`. What is empty takes a default that suits the file.
struct Request {
  std::filesystem::path input;
  std::filesystem::path output;        ///< .png, .gif, .pdf or .svg
  std::vector<std::string> variables;  ///< one for a map; a panel each for time series
  bool series = false;                 ///< the usual time series, where the default would be a map
  std::string time;                    ///< "first", "last", a date, or a span since the start
  std::optional<double> threshold;     ///< of an exceedance
  std::optional<double> quantile;
  std::optional<double> mode;       ///< of an EOF, from 1
  std::vector<double> range;        ///< of the colours: low, high
  std::vector<std::string> region;  ///< west, east, south, north
  bool arrows = false;
  bool drifters = false;
  std::string contours;               ///< a variable to draw as lines over the map
  std::vector<double> levels;         ///< of the contours
  std::vector<std::string> section;   ///< x0, y0, x1, y1
  bool no_markers = false;            ///< leaves the storm's track and the stations off a map
  std::vector<std::string> stations;  ///< each is a name, or several between commas
  std::string members;                ///< "lines" or "range"
  std::string time_axis;              ///< "dates" or "elapsed"
  std::optional<std::string> title;
  std::optional<double> magnification;  ///< pixels per point
  double frames_per_second = 8;
};

/// Draws the figure and writes it, replacing any earlier one. Returns a few words on what it shows.
std::string make_figure(const Request& request);

}  // namespace swsim::plot
