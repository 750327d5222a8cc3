// One variable of a file, as a map needs it.
#pragma once

#include "sim/maps/result_map.hpp"
#include "sim/plot/drawing/geometry.hpp"
#include "sim/plot/plot.hpp"
#include "sim/plot/sources/legends.hpp"

namespace swsim::plot {

struct Currents {
  MapField u;
  MapField v;
};

/// One record of a variable.
struct MapFrame {
  MapField field;  ///< a variable on faces has cells of its own, one around each face
  MapField dry;    ///< on cell centres or pixels: 1 on dry land, NaN in a relief's gaps, and 0 elsewhere
  MapField sea;    ///< likewise: positive where there is water at rest
};

/// The part of an axis that a view shows, whole cells at its ends.
struct VisibleCells {
  VisibleCells(const CellAxis& axis, Interval shown);

  int first;
  int end;
};

class MapSource {
 public:
  /// The request picks the threshold, quantile or mode, the relief, and the run to take away.
  MapSource(const std::string& name, const Request& request, Reporter& reporter);
  /// On the cells, and at the first level.
  MapSource(const OutputReader& file, const std::string& name);

  const ResultMap& map() const { return *map_; }
  const OutputReader& file() const { return map_->run().file; }
  const std::string& name() const { return map_->subject().name; }
  const std::string& units() const { return units_.name; }
  const std::string& description() const { return description_; }
  const Meaning& meaning() const { return map_->subject().meaning; }
  /// 0 for the upper one.
  int layer() const { return tracer_layer_.value_or(meaning().layer()); }
  bool on_sphere() const { return map_->on_sphere(); }
  bool is_difference() const { return map_->other_run() != nullptr; }
  bool is_phase() const { return map_->subject().is_phase() && !is_difference(); }
  bool is_duration() const { return units() == "s"; }
  bool is_chance() const { return map_->subject().is_chance(); }

  /// Absent for a field that does not vary, such as the depth.
  const std::optional<TimeAxis>& time_axis() const { return map_->subject().times; }
  /// The date, the number of members of statistics, or a mode's share of the variance.
  std::string caption(std::size_t record) const;

  /// At rest, with 0 on land. It is 1 everywhere if the file has lost its `depth`.
  const MapField& depth() const { return depth_; }
  /// In x and y. A relief may cover less than the cells do.
  std::array<Interval, 2> extent() const;

  /// All cells, or the pixels in view, thinned to as many as the figure can show.
  MapFrame read(std::size_t record, const Viewport& view) const;
  /// Only for a map that lies on the cells.
  MapFrame read_cells(std::size_t record) const;

  /// Of the variable's layer; in statistics, their mean.
  Currents read_currents(std::size_t record) const;

 private:
  MapSource(std::shared_ptr<const ResultMap> map, double magnification);
  bool shows_dry_ground(double value) const;
  MapFrame read_pixels(std::size_t record, const Viewport& view) const;

  std::shared_ptr<const ResultMap> map_;
  double magnification_;
  ShownUnits units_;
  std::string description_;
  MapField depth_;
  std::optional<int> tracer_layer_;
  bool gaps_are_dry_ = false;
  bool zeros_are_dry_ = false;
  /// A figure has one view, and reads a record once for its scales and again to draw it.
  mutable std::optional<std::pair<std::size_t, MapFrame>> last_pixels_;
};

/// A snapshot variable itself, or in statistics its mean. Null if the file has no such map.
const ResultVariable* find_value_or_mean(const OutputReader& file, const std::string& source);

}  // namespace swsim::plot
