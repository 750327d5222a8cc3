#include "sim/model/stability.hpp"

#include <algorithm>
#include <cmath>

#include "sim/model/flooding.hpp"
#include "sim/model/layers.hpp"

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

/// The substeps' damping raises the square of a wave's frequency by this factor, as far as stability goes.
constexpr double substep_damping = 1.2;

/// For waves of the given speed, carried by a current.
double wave_limit_s(const Settings& settings, const Grid& grid, int j, double wave_m2_s2,
                    double current_m_s) {
  const double room = stability_bound(settings);
  const double k2 = wavenumber_squared(grid, j);
  const double omega =
      std::sqrt(std::pow(grid.coriolis_per_s(j), 2) + wave_m2_s2 * k2) + current_m_s * std::sqrt(k2) / 2;
  const double damping = settings.physics.viscosity_m2_s * k2;
  return 2 * room / (damping + std::sqrt(damping * damping + 4 * omega * omega * room));
}

/// The square of the fastest internal wave's speed in each row, at rest or in the first state.
Field internal_waves_m2_s2(const Member& member, const Grid& grid) {
  const LayerSettings& layers = member.settings.layers;
  const double reduced_gravity_m_s2 =
      member.settings.physics.gravity_m_s2 * (1 - layers.density_kg_m3[0] / layers.density_kg_m3[1]);
  const SharedBed bed = member.inputs->bed();
  const SharedField interface_m = member.inputs->field("initial.eta2");
  Field fastest(grid.ny);
  for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
    for (const double eta2_m : {0.0, interface_m ? (*interface_m)[cell] : 0}) {
      if (const auto [upper_m, lower_m] = thickness_m(bed->depth_m[cell], 0, eta2_m, layers); lower_m > 0) {
        fastest[cell / grid.nx] =
            std::max(fastest[cell / grid.nx], reduced_gravity_m_s2 * upper_m * lower_m / (upper_m + lower_m));
      }
    }
  }
  return fastest;
}

/// Over rough ground, substepped waves resonate with leapfrog's computational mode when fΔt is much larger.
double rotation_limit_s(const Grid& grid, int j) { return 0.15 / std::abs(grid.coriolis_per_s(j)); }

/// Interface drag is explicit. With wet_dry it is capped, and the cap must not bite on a layer at rest.
double interface_drag_limit_s(const Settings& settings) {
  const LayerSettings& layers = settings.layers;
  const double thickness_m = settings.physics.wet_dry
                                 ? layers.upper_thickness_m / 8
                                 : std::max(layers.min_thickness_m, layers.upper_thickness_m / 100);
  return layers.count() == 2 ? thickness_m / settings.physics.interface_drag_m_s : INFINITY;
}

}  // namespace

double StepLimit::automatic_s(const TimeSettings& time) const {
  return std::min({time.cfl * step_s, unthrottled_s, storm_s});
}

TimeStep StepLimit::with_substeps(double length_s, const TimeSettings& time) const {
  if (time.scheme == TimeScheme::leapfrog) {
    return {length_s};
  }
  // A lower time.cfl shortens the substeps too, as a cure for water that gets much deeper than it began.
  const double courant = 0.9 * std::min(time.cfl / TimeSettings{}.cfl, 1.0);
  const double frequency_per_s = std::max(rest_frequency_per_s, 0.95 * first_frequency_per_s);
  return {length_s,
          static_cast<int>(std::clamp(
              std::ceil(length_s * std::sqrt(substep_damping) * frequency_per_s / courant), 1.0, 1e6))};
}

void StepLimit::include(const StepLimit& other) {
  cell = other.step_s < step_s ? other.cell : cell;
  step_s = std::min(step_s, other.step_s);
  unthrottled_s = std::min(unthrottled_s, other.unthrottled_s);
  rest_frequency_per_s = std::max(rest_frequency_per_s, other.rest_frequency_per_s);
  first_frequency_per_s = std::max(first_frequency_per_s, other.first_frequency_per_s);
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
  const bool split = settings.time.scheme == TimeScheme::split;
  const Field internal_m2_s2 = split ? internal_waves_m2_s2(member, grid) : Field{};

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
    const double gravity_m_s2 = settings.physics.gravity_m_s2;
    StepLimit of_row{
        .step_s =
            split ? std::min({wave_limit_s(settings, grid, j, internal_m2_s2[j], settings.time.max_speed_m_s),
                              rotation_limit_s(grid, j), interface_drag_limit_s(settings)})
                  : wave_limit_s(settings, grid, j, gravity_m_s2 * depth_m, 0),
        .cell = {i, j},
        .rest_frequency_per_s =
            std::sqrt(gravity_m_s2 * std::max(depth_at(i, j), 0.0) * wavenumber_squared(grid, j)),
        .first_frequency_per_s = std::sqrt(gravity_m_s2 * depth_m * wavenumber_squared(grid, j))};
    if (floods) {
      of_row.unthrottled_s = outflow_limit_per_s(settings, 1) * std::min(grid.dx_m(j), grid.dy_m()) /
                             settings.time.max_speed_m_s;
    }
    limit.include(of_row);
  }
  return limit;
}

double deepest_stable_m(const Settings& settings, const Grid& grid, int j, TimeStep step) {
  const double k2 = wavenumber_squared(grid, j);
  const double step_s = step.length_s;
  const double omega2 =
      step.substeps > 0
          ? std::pow(step.substeps / step_s, 2) / substep_damping
          : (stability_bound(settings) - settings.physics.viscosity_m2_s * k2 * step_s) / (step_s * step_s) -
                std::pow(grid.coriolis_per_s(j), 2);
  return omega2 / (settings.physics.gravity_m_s2 * k2);
}

double slow_depth_m(const Settings& settings, const Grid& grid, int j, double step_s) {
  return 0.25 / (settings.physics.gravity_m_s2 * wavenumber_squared(grid, j) * step_s * step_s);
}

double outflow_limit_per_s(const Settings& settings, double step_s) {
  // Four faces drain a cell for two steps, and the time filter may leave it only 1 - 2γ of its water.
  return (1 - 2 * settings.time.filter) / (8 * step_s);
}

}  // namespace swsim
