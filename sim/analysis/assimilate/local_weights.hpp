// The filter's weights at each place. With localisation, a place heeds only the gauges near it.
#pragma once

#include "sim/analysis/assimilate/gauge_readings.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

class LocalWeights {
 public:
  LocalWeights(std::vector<GaugeReadings> gauges, std::optional<double> radius_m, const Grid& grid);

  /// As increment_weights() gives them, from all gauges in full.
  const Matrix& global() const { return global_; }
  /// Empty where no gauge is in reach.
  Matrix at(Position position) const;

  /// Weights vary smoothly, so maps need them only at every so many cells, the nodes, and blend them between
  /// (Yang et al. 2009). It is 0 without localisation.
  int node_spacing_cells() const { return node_spacing_cells_; }
  Matrix at_node(CellIndex cell);

 private:
  std::vector<GaugeReadings> gauges_;
  std::optional<double> radius_m_;
  Grid grid_;
  Matrix global_;
  int node_spacing_cells_ = 0;
  std::map<std::pair<int, int>, Matrix> known_nodes_;
  std::size_t known_bytes_ = 0;
};

}  // namespace swsim
