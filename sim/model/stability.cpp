#include "sim/model/stability.hpp"

#include <algorithm>
#include <cmath>

#include "sim/model/flooding.hpp"
#include "sim/model/layers.hpp"

namespace swsim {
namespace {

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

  const SharedBed bed = member.inputs->bed();
  const SharedField interface_m = member.inputs->field(input::initial.eta2);
  Field fastest(grid.ny);
  for (int j = 0; j < grid.ny; ++j) {
    const auto include = [&](double depth_m, double eta2_m) {
      if (const auto [upper_m, lower_m] = thickness_m(depth_m, 0, eta2_m, layers); lower_m > 0) {
        fastest[j] = std::max(
            fastest[j], reduced_gravity_m_s2(member.settings) * upper_m * lower_m / (upper_m + lower_m));
      }
    };
    const auto depths_m = std::span(bed->depth_m).subspan(grid.index(0, j), grid.nx);
    include(std::ranges::max(depths_m), 0);
    for (int i = 0; interface_m && i < grid.nx; ++i) {
      include(depths_m[i], (*interface_m)[grid.index(i, j)]);
    }
  }
  return fastest;
}

/// The currents that a step allows for at first, if the config does not say. Faster ones shorten it later.
double expected_speed_m_s(const Member& member, const Grid& grid, double deepest_m) {
  constexpr double strong_current_m_s = 4;
  constexpr double margin = 1.25;
  constexpr double front_margin = 2;  // the bound holds a front back sooner than a stream
  const double gravity_m_s2 = wave_gravity_m_s2(member.settings);
  // No current is much faster than the front of the deepest water, let loose.
  double speed_m_s = has_sources(member.settings)
                         ? strong_current_m_s
                         : std::min(strong_current_m_s, 2 * std::sqrt(gravity_m_s2 * deepest_m));
  if (member.settings.time.step_s) {  // a guess is no ground to refuse it
    return speed_m_s;
  }
  const Flow<SharedField> first = member.inputs->flow(input::initial);
  const SharedBed bed = member.inputs->bed();
  for (const SharedField& velocity : {first.u1, first.v1, first.u2, first.v2}) {
    for (std::size_t cell = 0; velocity && cell < grid.cell_count(); ++cell) {
      if (bed->depth_m[cell] + (first.eta1 ? (*first.eta1)[cell] : 0) > 0) {
        speed_m_s = std::max(speed_m_s, margin * std::abs((*velocity)[cell]));
      }
    }
  }
  return member.settings.physics.wet_dry
             ? std::max(speed_m_s, front_margin * dam_break_speed_m_s(member, grid))
             : speed_m_s;
}

/// A split step makes a face heavy where a layer is far thinner on one side. That is harmless at a shore, but
/// would hold back the collapse of a front that the first interface has in open water.
double front_limit_s(const Member& member, const Grid& grid) {
  constexpr double cliff = 4;
  const SharedBed bed = member.inputs->bed();
  const SharedField interface_m = member.inputs->field(input::initial.eta2);
  double limit_s = HUGE_VAL;
  for (std::size_t cell = 0; interface_m && cell < grid.cell_count(); ++cell) {
    const CellIndex at = grid.cell_at(cell);
    for (const CellIndex next : {grid.nearest_cell(at.i + 1, at.j), grid.nearest_cell(at.i, at.j + 1)}) {
      for (const std::size_t layer : {0, 1}) {
        const auto cliff_m = [&](double share_of_first) {
          const auto h_m = [&](std::size_t of) {
            return thickness_m(bed->depth_m[of], 0, share_of_first * (*interface_m)[of],
                               member.settings.layers)
                .at(layer);
          };
          const auto [thin_m, thick_m] = std::minmax({h_m(cell), h_m(grid.index(next))});
          return std::max((thin_m + thick_m) / 2 - cliff * thin_m, 0.0);
        };
        if (const double front_m = cliff_m(1); front_m > 0 && cliff_m(0) == 0) {  // half of it must be slow
          limit_s = std::min(limit_s, std::sqrt(2 * slow_depth_m(member.settings, grid, at.j, 1) / front_m));
        }
      }
    }
  }
  return limit_s;
}

/// The depth that sets the speed of waves at rest. Where a sub-grid leaves a cell partly dry, that is the
/// mean of its four flow areas over its wet share.
double wave_depth_m(const Bed& bed, CellIndex at, const Settings& settings, const Grid& grid) {
  const double depth_m = bed.depth_m[grid.index(at)];
  if (!bed.subgrid || depth_m <= settings.physics.dry_thickness_m) {
    return depth_m;
  }
  double areas_m = 0;
  for (const auto [east, north] : {CellIndex{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
    const CellIndex next = grid.nearest_cell(at.i + east, at.j + north);
    if (const double next_m = bed.depth_m[grid.index(next)];
        next != at && next_m > settings.physics.dry_thickness_m) {
      const FaceShape face = bed.subgrid->face(east + north > 0 ? next : at, std::abs(north));
      const double mean_m = (depth_m + next_m) / 2;
      areas_m += face.is_plain() ? mean_m : std::min(face.area_m(0), face.room * mean_m);
    }
  }
  return std::max(areas_m / (4 * bed.shape(at, grid).wet_share(depth_m)), depth_m);
}

/// Over rough ground, substepped waves resonate with leapfrog's computational mode when fΔt is much larger.
double rotation_limit_s(const Grid& grid, int j) { return 0.15 / std::abs(grid.coriolis_per_s(j)); }

/// Lagged viscosity feeds a substepped wave that turns three quarters of the way round in a leap. The filter
/// outweighs that in a short step, or in water so deep that only long waves turn so slowly.
double viscosity_limit_s(const Settings& settings, const Grid& grid, int j, double shallowest_m) {
  const double filter = std::clamp(settings.time.filter, 0.002, 0.1);
  const double k = std::sqrt(wavenumber_squared(grid, j));
  const double speed_m_s = settings.physics.viscosity_m2_s * k;
  return speed_m_s > filter * std::sqrt(wave_gravity_m_s2(settings) * std::max(shallowest_m, 0.0))
             ? 4 * filter / (speed_m_s * k)
             : HUGE_VAL;
}

/// Two for a river, where no sea sets their number.
int least_substeps(const Settings& settings) {
  return settings.bathymetry.needs_survey() || has_sources(settings) ? 2 : 1;
}

/// The diffusion of tracers is explicit, and comes at every step at most.
double diffusion_limit_s(const Settings& settings, const Grid& grid) {
  double limit_s = HUGE_VAL;
  for (const TracerSettings& tracer : settings.tracers) {
    limit_s = std::min(limit_s, longest_diffusion_s(tracer.diffusivity_m2_s, grid));
  }
  return limit_s;
}

/// Interface drag is explicit. With wet_dry it is capped, and the cap must not bite on a layer at rest.
double interface_drag_limit_s(const Settings& settings) {
  const LayerSettings& layers = settings.layers;
  const double thickness_m = settings.physics.wet_dry
                                 ? layers.upper_thickness_m / 8
                                 : std::max(layers.min_thickness_m, layers.upper_thickness_m / 100);
  return layers.count() == 2 ? thickness_m / settings.physics.interface_drag_m_s : INFINITY;
}

struct RowDepths {
  int deepest_i = 0;
  double deepest_m = -HUGE_VAL;
  double shallowest_m = HUGE_VAL;  ///< of the cells that water can reach
};

RowDepths row_depths(const auto& depth_at, int nx, int j, double highest_ground_m) {
  RowDepths row;
  for (int i = 0; i < nx; ++i) {
    const double depth_m = depth_at(i, j);
    if (depth_m > row.deepest_m) {
      row.deepest_i = i;
      row.deepest_m = depth_m;
    }
    if (depth_m > -highest_ground_m) {
      row.shallowest_m = std::min(row.shallowest_m, depth_m);
    }
  }
  return row;
}

}  // namespace

double stability_bound(const Settings& settings) {
  return (1 - settings.time.filter) / (1 + settings.time.filter);
}

// If they reach over the share r of the leap, the rest acts as a leapfrog step whose ωΔt is at most 1/r - 1.
// So r must exceed (1 + γ)/2, and the margin is for rotation and currents. A few cost little, and mean a
// shallow sea, whose currents matter most.
int TimeStep::made_substeps(const TimeSettings& time) const {
  constexpr int few = 12;
  const double least_reach = 0.6 + time.filter;
  return std::min(substeps, std::max(static_cast<int>(std::ceil(least_reach * substeps - 1e-6)), few));
}

double StepLimit::automatic_s(const TimeSettings& time) const {
  return std::min({time.cfl * step_s, unthrottled_s,
                   time.scheme == TimeScheme::split ? resolution.interval_s : HUGE_VAL});
}

TimeStep StepLimit::with_substeps(double length_s, const TimeSettings& time) const {
  if (time.scheme == TimeScheme::leapfrog) {
    return {length_s, 0, max_speed_m_s};
  }
  // A lower time.cfl shortens the substeps too, as a cure for water that gets much deeper than it began.
  const double courant = 0.9 * std::min(time.cfl / TimeSettings{}.cfl, 1.0);
  const double frequency_per_s = std::max(rest_frequency_per_s, 0.95 * first_frequency_per_s);
  return {length_s,
          static_cast<int>(
              std::clamp(std::ceil(length_s * std::sqrt(substep_damping) * frequency_per_s / courant),
                         1.0 * least_substeps, 1e6)),
          max_speed_m_s};
}

void StepLimit::include(const StepLimit& other) {
  cell = other.step_s < step_s ? other.cell : cell;
  step_s = std::min(step_s, other.step_s);
  unthrottled_s = std::min(unthrottled_s, other.unthrottled_s);
  max_speed_m_s = std::max(max_speed_m_s, other.max_speed_m_s);
  resolution.include(other.resolution);
  least_substeps = std::max(least_substeps, other.least_substeps);
  rest_frequency_per_s = std::max(rest_frequency_per_s, other.rest_frequency_per_s);
  first_frequency_per_s = std::max(first_frequency_per_s, other.first_frequency_per_s);
}

StepLimit stability_limit(const Member& member, const Grid& grid) {
  const Settings& settings = member.settings;
  const bool floods = settings.physics.wet_dry;
  const SharedBed bed = member.inputs->bed();
  const InitialWater initial = floods ? initial_water(member, grid) : InitialWater{};
  const auto depth_at = [&](int i, int j) {
    return floods ? wave_depth_m(*bed, {i, j}, settings, grid) : bed->rest_depth_m(grid.index(i, j));
  };
  const double highest_ground_m = floods ? flood_ceiling_m(member, grid) : 0;
  const bool split = settings.time.scheme == TimeScheme::split;
  const Field internal_m2_s2 = split ? internal_waves_m2_s2(member, grid) : Field{};

  StepLimit limit{.resolution = needed_resolution(member, grid), .least_substeps = least_substeps(settings)};
  if (split) {  // free waves gather their errors over many periods
    constexpr double steps_a_period = 120;
    limit.resolution.include({first_wave_period_s(member, grid) / steps_a_period, "the first waves"});
    limit.resolution.include({floods ? front_limit_s(member, grid) : HUGE_VAL, "the first front"});
  }
  if (floods || split) {
    limit.max_speed_m_s =
        settings.time.max_speed_m_s
            ? *settings.time.max_speed_m_s
            : expected_speed_m_s(member, grid, std::max(std::ranges::max(bed->depth_m), initial.deepest_m));
  }
  for (int j = 0; j < grid.ny; ++j) {
    const auto [i, deepest_m, shallowest_m] = row_depths(depth_at, grid.nx, j, highest_ground_m);
    if (deepest_m <= -highest_ground_m) {
      continue;
    }
    // Water that starts above its rest level may move to any row.
    const double depth_m =
        std::max({deepest_m, std::min(deepest_m + initial.highest_m, initial.deepest_m), 0.0});
    const double gravity_m_s2 = wave_gravity_m_s2(settings);
    StepLimit of_row{
        .step_s = split ? std::min({wave_limit_s(settings, grid, j, internal_m2_s2[j], limit.max_speed_m_s),
                                    rotation_limit_s(grid, j), interface_drag_limit_s(settings),
                                    viscosity_limit_s(settings, grid, j, shallowest_m)})
                        : wave_limit_s(settings, grid, j, gravity_m_s2 * depth_m, 0),
        .cell = {i, j},
        .rest_frequency_per_s =
            std::sqrt(gravity_m_s2 * std::max(deepest_m, 0.0) * wavenumber_squared(grid, j)),
        .first_frequency_per_s = std::sqrt(gravity_m_s2 * depth_m * wavenumber_squared(grid, j))};
    of_row.step_s = std::min(of_row.step_s, diffusion_limit_s(settings, grid));
    if (floods) {
      of_row.unthrottled_s = outflow_limit_per_s(settings, 1) /
                             (limit.max_speed_m_s * std::sqrt(wavenumber_squared(grid, j)) / 2);
    }
    limit.include(of_row);
  }
  return limit;
}

double longest_diffusion_s(double diffusivity_m2_s, const Grid& grid) {
  return std::pow(grid.narrowest_m(), 2) / (4 * diffusivity_m2_s);
}

double deepest_stable_m(const Settings& settings, const Grid& grid, int j, TimeStep step) {
  return step.substeps == 0
             ? deepest_stepped_m(settings, grid, j, step.length_s)
             : std::pow(step.substeps / step.length_s, 2) /
                   (substep_damping * wave_gravity_m_s2(settings) * wavenumber_squared(grid, j));
}

double deepest_stepped_m(const Settings& settings, const Grid& grid, int j, double step_s) {
  const double k2 = wavenumber_squared(grid, j);
  const double omega2 =
      (stability_bound(settings) - settings.physics.viscosity_m2_s * k2 * step_s) / (step_s * step_s) -
      std::pow(grid.coriolis_per_s(j), 2);
  const bool split = settings.time.scheme == TimeScheme::split;
  return omega2 / ((split ? reduced_gravity_m_s2(settings) : wave_gravity_m_s2(settings)) * k2);
}

double slow_depth_m(const Settings& settings, const Grid& grid, int j, double step_s) {
  return 0.25 / (wave_gravity_m_s2(settings) * wavenumber_squared(grid, j) * step_s * step_s);
}

double outflow_limit_per_s(const Settings& settings, double step_s) {
  // A cell is drained for two steps, and the time filter may leave it only 1 - 2γ of its water.
  return (1 - 2 * settings.time.filter) / (2 * step_s);
}

}  // namespace swsim
