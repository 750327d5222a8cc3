// Reads a map of a run or an ensemble at the positions of gauges.
#pragma once

#include "sim/analysis/estimate.hpp"
#include "sim/io/results/stored_map.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

class MapSampler {
 public:
  /// Whether the file has this map, or in statistics its mean.
  static bool can_read(const OutputReader& file, const std::string& source);

  /// Reads the last record.
  MapSampler(const OutputReader& file, const std::string& source);

  bool covers(Position position) const;
  /// The height of a cell on the map, from south to north.
  double cell_size_m() const;

  struct Sample {
    CellIndex cell;
    double distance_m = 0;  ///< 0 for the cell that holds the position
  };
  /// The cell at the position or, if that has no value, the nearest within reach that has one.
  std::optional<Sample> nearest_value(Position position, double reach_m) const;

  Estimate at(CellIndex cell) const;

 private:
  /// With its longitude in the grid's convention.
  Position near_grid(Position position) const;

  bool on_sphere_ = false;
  std::optional<MapField> ground_;  ///< of an ensemble's surface heights, to stand for dry members
  std::vector<MapField> fields_;    ///< in the order of an Estimate's parts; a run has only the first
};

}  // namespace swsim
