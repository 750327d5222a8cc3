// One variable of a file, as a map needs it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/io/results/result_file.hpp"
#include "sim/plot/geometry.hpp"
#include "sim/plot/time_axis.hpp"

namespace swsim::plot {

/// Equal cells along one direction, in degrees or metres.
struct CellAxis {
  Range edges;
  int count = 0;

  double spacing() const { return edges.span() / count; }
  double edge(int index) const { return edges.low + index * spacing(); }
  double centre(int index) const { return edge(index) + spacing() / 2; }
  int cell_at(double position) const;
};

struct Field {
  CellAxis x;
  CellAxis y;
  std::vector<double> values;  ///< south row first, NaN where there is none

  double at(int i, int j) const { return values[static_cast<std::size_t>(j) * x.count + i]; }
};

struct Currents {
  Field u;
  Field v;
};

bool is_map(const ResultFile& file, const ResultVariable& variable);

class MapSource {
 public:
  /// `threshold` picks a level of an exceedance; the default is its first. The file must outlive the source.
  MapSource(const ResultFile& file, const std::string& name, std::optional<double> threshold);

  const std::string& name() const { return variable_.name; }
  const std::string& units() const { return variable_.units; }
  const std::string& description() const { return description_; }
  bool on_sphere() const { return on_sphere_; }
  bool of_lower_layer() const;

  /// Absent for a field that does not vary, such as the depth.
  const std::optional<TimeAxis>& timeline() const { return timeline_; }
  /// The date, and for statistics the number of members. Empty for a field that does not vary.
  std::string caption(std::size_t record) const;

  /// On cell centres, whatever the variable is on.
  const Field& depth() const { return depth_; }
  bool is_land(int i, int j) const { return !(depth_.at(i, j) > 0); }

  /// With NaN on land. A variable on faces has cells of its own, one around each face.
  Field read(std::size_t record) const;

  /// Of the variable's layer; in statistics, their mean.
  Currents read_currents(std::size_t record) const;

 private:
  void choose_threshold(std::optional<double> threshold);
  Field read_field(const ResultVariable& variable, const std::vector<std::size_t>& leading) const;

  const ResultFile& file_;
  ResultVariable variable_;
  std::string description_;
  bool on_sphere_;
  std::optional<TimeAxis> timeline_;
  std::optional<std::size_t> level_;
  Field depth_;
};

}  // namespace swsim::plot
