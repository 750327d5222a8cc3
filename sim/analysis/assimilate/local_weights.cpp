#include "sim/analysis/assimilate/local_weights.hpp"

#include <algorithm>

#include "sim/analysis/distance.hpp"

namespace swsim {

LocalWeights::LocalWeights(std::vector<GaugeReadings> gauges, std::optional<double> radius_m,
                           const Grid& grid)
    : gauges_(std::move(gauges)), radius_m_(radius_m), grid_(grid) {
  ScaledReadings all;
  for (GaugeReadings& gauge : gauges_) {
    gauge.readings = orthogonalised(gauge.readings);  // so that a long series costs no more than a short one
    all.append(gauge.readings);
  }
  global_ = increment_weights(all);
  if (radius_m_) {
    constexpr double nodes_in_radius = 16;
    const double cell_m = std::max(grid.dy_m(), grid.dx_m(grid.ny / 2));
    node_spacing_cells_ = static_cast<int>(
        std::clamp<double>(*radius_m_ / nodes_in_radius / cell_m, 1, std::min(grid.nx, grid.ny)));
  }
}

Matrix LocalWeights::at(Position position) const {
  if (!radius_m_) {
    return global_;
  }
  const auto nearest_copy = [](double gauge, double place, bool periodic, double period) {
    return periodic ? place + std::remainder(gauge - place, period) : gauge;
  };
  ScaledReadings nearby;
  for (const GaugeReadings& gauge : gauges_) {
    const Position copy{
        nearest_copy(gauge.position.x, position.x, grid_.periodic_x, grid_.nx * grid_.spacing.x),
        nearest_copy(gauge.position.y, position.y, grid_.periodic_y, grid_.ny * grid_.spacing.y)};
    if (const double weight = localisation_weight(distance_m(position, copy, grid_.spherical), *radius_m_);
        weight > 0) {
      nearby.append(gauge.readings, weight);
    }
  }
  return nearby.innovations.empty() ? Matrix() : increment_weights(nearby);
}

Matrix LocalWeights::at_node(CellIndex cell) {
  if (const auto found = known_nodes_.find({cell.i, cell.j}); found != known_nodes_.end()) {
    return found->second;
  }
  Matrix weights = at({grid_.x_centre(cell.i), grid_.y_centre(cell.j)});
  if (constexpr std::size_t most_bytes = 512 << 20; weights.rows > 0 && known_bytes_ < most_bytes) {
    known_bytes_ += weights.values.size() * sizeof(double);
    known_nodes_[{cell.i, cell.j}] = weights;
  }
  return weights;
}

}  // namespace swsim
