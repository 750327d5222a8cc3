// A variable of an output file that lies on the horizontal grid.
#pragma once

#include "sim/io/output/output_reader.hpp"

namespace swsim {

/// Equal cells along one direction, in degrees or metres, from the west or the south.
struct CellAxis {
  double first_edge = 0;
  double spacing = 1;
  int count = 0;

  double edge(int index) const { return first_edge + index * spacing; }
  double centre(int index) const { return edge(index) + spacing / 2; }
  double last_edge() const { return edge(count); }
  /// The nearest cell, for a position outside.
  int cell_at(double position) const;
};

struct MapField {
  CellAxis x;
  CellAxis y;
  std::vector<double> values;  ///< south row first, NaN where there is none

  double at(int i, int j) const { return values[static_cast<std::size_t>(j) * x.count + i]; }
  double nearest(double at_x, double at_y) const { return at(x.cell_at(at_x), y.cell_at(at_y)); }
};

/// On ([time,] [level,] y, x), where a level is a threshold, a quantile or a mode.
bool is_map(const OutputReader& file, const ResultVariable& variable);

/// Also reads maps that were cropped, thinned, flipped or transposed. The file must outlive it.
class StoredMap {
 public:
  /// Throws InputError unless the variable is a map with evenly spaced coordinates.
  StoredMap(const OutputReader& file, const std::string& name);

  const ResultVariable& variable() const { return variable_; }
  const CellAxis& x() const { return x_; }
  const CellAxis& y() const { return y_; }
  bool on_sphere() const { return on_sphere_; }
  /// Empty where the variable has no such dimension.
  const std::string& time_dimension() const { return time_dimension_; }
  const std::string& level_dimension() const { return level_dimension_; }

  /// An index for which the variable has no dimension is ignored.
  MapField read(std::size_t record = 0, std::size_t level = 0) const;

 private:
  const OutputReader& file_;
  const ResultVariable& variable_;
  std::string time_dimension_;
  std::string level_dimension_;
  CellAxis x_;
  CellAxis y_;
  bool on_sphere_ = false;
  bool x_falls_ = false;
  bool y_falls_ = false;
  bool transposed_ = false;
};

/// A map that does not vary, such as `depth`, if the file has it.
std::optional<MapField> read_fixed_map(const OutputReader& file, const std::string& name);

/// The height of the bed above still water. A file with no `elevation` has its land at 0.
std::optional<MapField> read_bed_elevation(const OutputReader& file);

}  // namespace swsim
