#include "sim/model/stability.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace swsim {

StepLimit stability_limit(const Settings& settings, const Grid& grid, const Bed& bed) {
  // Solves (ωΔt)² + νk²Δt = (1 − γ)/(1 + γ) for the shortest surface wave, in the deepest cell of each row.
  const double room = (1 - settings.time.filter) / (1 + settings.time.filter);
  StepLimit limit{std::numeric_limits<double>::infinity(), {}};
  for (int j = 0; j < grid.ny; ++j) {
    const auto depth_at = [&](int i) { return bed.rest_depth_m(grid.index(i, j)); };
    int deepest = 0;
    for (int i = 1; i < grid.nx; ++i) {
      deepest = depth_at(i) > depth_at(deepest) ? i : deepest;
    }
    if (!bed.is_wet(grid.index(deepest, j))) {
      continue;
    }
    const double k2 = 4 * (std::pow(grid.dx_m(j), -2) + std::pow(grid.dy_m(), -2));
    const double omega2 =
        std::pow(grid.coriolis_per_s(j), 2) + settings.physics.gravity_m_s2 * depth_at(deepest) * k2;
    const double damping = settings.physics.viscosity_m2_s * k2;
    const double step_s = 2 * room / (damping + std::sqrt(damping * damping + 4 * omega2 * room));
    if (step_s < limit.step_s) {
      limit = {step_s, {deepest, j}};
    }
  }
  return limit;
}

}  // namespace swsim
