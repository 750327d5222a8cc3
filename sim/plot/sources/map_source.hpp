// One variable of a file, as a map needs it.
#pragma once

#include "sim/io/results/meaning.hpp"
#include "sim/io/results/stored_map.hpp"
#include "sim/io/results/time_axis.hpp"
#include "sim/plot/plot.hpp"

namespace swsim::plot {

struct Currents {
  MapField u;
  MapField v;
};

/// One record of a variable.
struct MapFrame {
  MapField field;  ///< a variable on faces has cells of its own, one around each face
  MapField dry;    ///< on cell centres: 1 on dry land, and 0 elsewhere
};

class MapSource {
 public:
  /// The request picks the threshold, quantile or mode; the default is the first. The file must outlive this.
  MapSource(const OutputReader& file, const std::string& name, const Request& request = {});

  const OutputReader& file() const { return file_; }
  const std::string& name() const { return map_.variable().name; }
  const std::string& units() const { return map_.variable().units; }
  const std::string& description() const { return description_; }
  const Meaning& meaning() const { return meaning_; }
  bool on_sphere() const { return map_.on_sphere(); }
  bool is_phase() const {
    return (units() == "degree" || units() == "degrees") &&
           meaning_.statistic != Statistic::standard_deviation;
  }

  bool is_duration() const { return units() == "s"; }
  bool is_chance() const {
    return meaning_.statistic == Statistic::exceedance || meaning_.statistic == Statistic::probability;
  }

  /// Absent for a field that does not vary, such as the depth.
  const std::optional<TimeAxis>& time_axis() const { return time_axis_; }
  /// The date, the number of members of statistics, or a mode's share of the variance.
  std::string caption(std::size_t record) const;

  /// At rest, with 0 on land. It is 1 everywhere if the file has lost its `depth`.
  const MapField& depth() const { return depth_; }

  MapFrame read(std::size_t record) const;

  /// Of the variable's layer; in statistics, their mean.
  Currents read_currents(std::size_t record) const;

 private:
  void choose_level(const Request& request);
  bool shows_dry_ground(double value) const;

  const OutputReader& file_;
  StoredMap map_;
  Meaning meaning_;
  std::string description_;
  std::optional<TimeAxis> time_axis_;
  std::size_t level_ = 0;
  MapField depth_;
  bool gaps_are_dry_ = false;
  bool zeros_are_dry_ = false;
};

/// A snapshot variable itself, or in statistics its mean. Null if the file has no such map.
const ResultVariable* find_value_or_mean(const OutputReader& file, const std::string& source);

}  // namespace swsim::plot
