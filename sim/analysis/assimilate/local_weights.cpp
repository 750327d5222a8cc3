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
  global_ = EnsembleTransform(all);
  if (radius_m_) {
    constexpr double nodes_in_radius = 16;
    const double cell_m = std::max(grid.dy_m(), grid.dx_m(grid.ny / 2));
    node_spacing_cells_ = static_cast<int>(
        std::clamp<double>(*radius_m_ / nodes_in_radius / cell_m, 1, std::min(grid.nx, grid.ny)));
  }
}

EnsembleTransform LocalWeights::transform_at(Position position) const {
  ScaledReadings nearby;
  for (const GaugeReadings& gauge : gauges_) {
    const auto [x, y] = gauge.position;
    const Position copy{grid_.periodic_x ? wrapped_near(x, position.x, grid_.nx * grid_.spacing.x) : x,
                        grid_.periodic_y ? wrapped_near(y, position.y, grid_.ny * grid_.spacing.y) : y};
    if (const double weight =
            localisation_weight(distance_m(position, copy, grid_.spherical), radius_m_.value());
        weight > 0) {
      nearby.append(gauge.readings, weight);
    }
  }
  constexpr double negligible = 1e-3;  // less than the error of blending between nodes
  return nearby.innovations.empty() ? EnsembleTransform() : EnsembleTransform(nearby, negligible);
}

const EnsembleTransform& LocalWeights::at(CellIndex cell) {
  if (!radius_m_) {
    return global_;
  }
  if (const auto found = known_.find({cell.i, cell.j}); found != known_.end()) {
    return found->second;
  }
  latest_ = transform_at({grid_.x_centre(cell.i), grid_.y_centre(cell.j)});
  if (latest_.changes_nothing() || known_bytes_ >= most_known_bytes) {
    return latest_;
  }
  known_bytes_ += latest_.size() * sizeof(double);
  return known_[{cell.i, cell.j}] = std::move(latest_);
}

void LocalWeights::forget_if_full() {
  if (known_bytes_ >= most_known_bytes) {
    known_.clear();
    known_bytes_ = 0;
  }
}

}  // namespace swsim
