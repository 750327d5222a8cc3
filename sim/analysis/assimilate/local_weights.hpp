// The filter's weights at each place. With localisation, a place heeds only the gauges near it.
#pragma once

#include "sim/analysis/assimilate/gauge_readings.hpp"
#include "sim/model/grid.hpp"

namespace swsim {

class LocalWeights {
 public:
  LocalWeights(std::vector<GaugeReadings> gauges, std::optional<double> radius_m, const Grid& grid);

  /// From all gauges in full.
  const EnsembleTransform& global() const { return global_; }
  /// At a cell's centre. The result lasts until the next call.
  const EnsembleTransform& at(CellIndex cell);

  /// Weights vary smoothly, so maps need them only at every so many cells, the nodes, and blend them between
  /// (Yang et al. 2009). It is 0 without localisation.
  int node_spacing_cells() const { return node_spacing_cells_; }

  /// Makes room for other places, if memory is short. Call it on moving to other rows.
  void forget_if_full();

 private:
  EnsembleTransform transform_at(Position position) const;

  static constexpr std::size_t most_known_bytes = 512 << 20;

  std::vector<GaugeReadings> gauges_;
  std::optional<double> radius_m_;
  Grid grid_;
  EnsembleTransform global_;
  int node_spacing_cells_ = 0;
  std::map<std::pair<int, int>, EnsembleTransform> known_;
  std::size_t known_bytes_ = 0;
  EnsembleTransform latest_;  ///< one for which `known_` had no room
};

}  // namespace swsim
