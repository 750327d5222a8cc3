#include "sim/model/stability.hpp"

#include <algorithm>
#include <cmath>

#include "sim/model/flooding.hpp"

namespace swsim {
namespace {

/// Leapfrog is stable while (ωΔt)² + νk²Δt is under this.
double stability_bound(const Settings& settings) {
  return (1 - settings.time.filter) / (1 + settings.time.filter);
}

/// k² of the shortest wave in a row.
double wavenumber_squared(const Grid& grid, int j) {
  return 4 * (std::pow(grid.dx_m(j), -2) + std::pow(grid.dy_m(), -2));
}

double wave_limit_s(const Settings& settings, const Grid& grid, int j, double depth_m) {
  const double room = stability_bound(settings);
  const double k2 = wavenumber_squared(grid, j);
  const double omega2 = std::pow(grid.coriolis_per_s(j), 2) + settings.physics.gravity_m_s2 * depth_m * k2;
  const double damping = settings.physics.viscosity_m2_s * k2;
  return 2 * room / (damping + std::sqrt(damping * damping + 4 * omega2 * room));
}

}  // namespace

double StepLimit::automatic_s(const TimeSettings& time) const {
  return std::min(time.cfl * step_s, unthrottled_s);
}

void StepLimit::include(const StepLimit& other) {
  cell = other.step_s < step_s ? other.cell : cell;
  step_s = std::min(step_s, other.step_s);
  unthrottled_s = std::min(unthrottled_s, other.unthrottled_s);
}

StepLimit stability_limit(const Member& member, const Grid& grid) {
  const Settings& settings = member.settings;
  const bool floods = settings.physics.wet_dry;
  const SharedBed bed = member.inputs->bed();
  const InitialWater initial = floods ? initial_water(member) : InitialWater{};
  const auto depth_at = [&](int i, int j) {
    return floods ? bed->depth_m[grid.index(i, j)] : bed->rest_depth_m(grid.index(i, j));
  };
  const double highest_ground_m = floods ? flood_ceiling_m(member) : 0;

  StepLimit limit;
  for (int j = 0; j < grid.ny; ++j) {
    int i = 0;
    for (int other = 1; other < grid.nx; ++other) {
      i = depth_at(other, j) > depth_at(i, j) ? other : i;
    }
    if (depth_at(i, j) <= -highest_ground_m) {
      continue;
    }
    // Water that starts above its rest level may move to any row.
    const double depth_m =
        std::max({depth_at(i, j), std::min(depth_at(i, j) + initial.highest_m, initial.deepest_m), 0.0});
    StepLimit of_row{wave_limit_s(settings, grid, j, depth_m), {i, j}};
    if (floods) {
      of_row.unthrottled_s = outflow_limit_per_s(settings, 1) * std::min(grid.dx_m(j), grid.dy_m()) /
                             settings.time.max_speed_m_s;
    }
    limit.include(of_row);
  }
  return limit;
}

double deepest_stable_m(const Settings& settings, const Grid& grid, int j, double step_s) {
  const double k2 = wavenumber_squared(grid, j);
  const double omega2 =
      (stability_bound(settings) - settings.physics.viscosity_m2_s * k2 * step_s) / (step_s * step_s);
  return (omega2 - std::pow(grid.coriolis_per_s(j), 2)) / (settings.physics.gravity_m_s2 * k2);
}

double outflow_limit_per_s(const Settings& settings, double step_s) {
  // Four faces drain a cell for two steps, and the time filter may leave it only 1 - 2γ of its water.
  return (1 - 2 * settings.time.filter) / (8 * step_s);
}

}  // namespace swsim
