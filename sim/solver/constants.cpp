#include "sim/solver/constants.hpp"

#include <algorithm>

#include "sim/model/flooding.hpp"
#include "sim/model/layers.hpp"
#include "sim/model/stability.hpp"
#include "sim/model/tides.hpp"
#include "sim/solver/terms.hpp"

namespace swsim {
namespace {

static_assert(sizeof(records::Row) % (4 * sizeof(double)) == 0, "in float32 the device would pad a Row");

/// How much of each limit a step may use before it counts as too long.
struct Margins {
  double depth, currents, bound;
  double
      fronts;    ///< a front must fill each cell on its way, so the bound holds it to 2/3 of a stream's speed
  double films;  ///< currents are watched in layers of over this many dry thicknesses
};

/// An automatic step is shortened before anything is spoilt. A given one stops the run, so it must be too
/// long beyond doubt: the limit for currents is a cautious one, and a step just within that for depth allows
/// a ripple.
Margins margins_for(const Settings& settings) {
  return settings.time.step_s ? Margins{1.05, 1.4, 0.98, 0.98, 100} : Margins{1, 1, 0.85, 0.55, 10};
}

double advection_scale_s(const Settings& settings, double step_s) {
  return step_s / (margins_for(settings).currents * std::sqrt(stability_bound(settings)));
}

records::Row row_record(const Settings& settings, const Grid& grid, int j, TimeStep step) {
  const double step_s = step.length_s;
  const double viscosity_m2_s = settings.physics.viscosity_m2_s;
  const double dx = grid.dx_m(j);
  const double dy = grid.dy_m();
  const double dx_south = std::max(grid.dx_south_m(j), dx * 1e-6);  // the closed face at a pole has no width
  const double y = grid.y_centre(j) * (grid.spherical ? radians_per_degree : 1);
  const double south_open = j > 0 || grid.periodic_y ? 1 : 0;
  const double outflow_per_s = outflow_limit_per_s(settings, step_s);

  const double added_viscosity_m2_s = dx * dy / (16 * step_s);
  constexpr double bore_viscosity = 4;
  const Margins margins = margins_for(settings);
  const double stable_m =
      std::max(deepest_stable_m(settings, grid, j, {step_s / margins.depth, step.substeps}), 0.0);
  // 1 - 2x is at most (1 - x)², the share of its depth that currents leave to the step's waves.
  const double taken_m_s =
      stable_m * std::max(2 * advection_scale_s(settings, step_s),
                          settings.physics.wet_dry ? 1 / (margins.fronts * outflow_per_s) : 0);
  return {
      .quarter_width_m = {dy / 4, dx_south / 4},
      .per_spacing_m = {1 / dx, 1 / dy},
      .shear_viscosity_m2_s = {viscosity_m2_s * dx_south / dy, viscosity_m2_s * dy / dx_south},
      .coriolis_m2_s = grid.coriolis_per_s(j) * dx * dy / 4,
      .curvature_m = (grid.dx_south_m(j) - grid.dx_south_m(j + 1)) / 8,
      .stretch_viscosity_m2_s = {viscosity_m2_s * dy / dx, viscosity_m2_s * dx / dy},
      .per_area_m2 = {1 / (dx * dy), 1 / (dx_south * dy)},
      .dx_m = dx,
      .dy_m = dy,
      .coriolis_per_s = grid.coriolis_per_s(j),
      .y = y,
      .quarter_spare_m2_s = outflow_per_s * dx * dy / 4,
      .per_quarter_width_m = {4 / dy, 4 / dx_south},
      .added_viscosity_limit_m2_s = added_viscosity_m2_s,
      .bore_scale_s_m = {-bore_viscosity * dy / added_viscosity_m2_s,
                         -bore_viscosity * dx / added_viscosity_m2_s},
      .south_face_open = south_open,
      .slow_depth_m = slow_depth_m(settings, grid, j, step_s),
      .deepest_stable_m = stable_m,
      .deepest_stepped_m = std::max(deepest_stepped_m(settings, grid, j, step_s / margins.currents), 0.0),
      .depth_per_speed_s = {taken_m_s / dx, taken_m_s / dy},

      .face_aspect = {dy / dx, dx_south / dy},
      .sin_latitude = std::sin(y),
      .cos_latitude = std::cos(y),
  };
}

}  // namespace

records::Physics physics_record(const Settings& settings, TimeStep step, double flood_ceiling_m,
                                std::size_t relief_copy) {
  const double step_s = step.length_s;
  const PhysicsSettings& physics = settings.physics;
  const auto [upper_density, lower_density] = settings.layers.density_kg_m3;
  const double interface_gravity_m_s2 = reduced_gravity_m_s2(settings);
  const Margins margins = margins_for(settings);
  // Self-attraction weakens the slope that balances the weather, so weakening that alike leaves its surge as
  // it was.
  const double felt_weather =
      settings.tides && settings.tides->compensates_weather ? 1 - settings.tides->self_attraction : 1;
  const std::chrono::duration<double> arrival_origin =
      settings.time.start - settings.output.arrival_origin.value_or(settings.time.start);
  const auto& cyclone = settings.forcing.cyclone;
  const double ramp_s = settings.forcing.ramp_s;
  const double ramped_s = time_ramped_s(settings);
  const double substeps = step.made_substeps(settings.time);
  const double reach = substeps > 0 ? substeps / step.substeps : 1;
  const auto friction = [&](int which) {
    return kernel_friction(settings, which, settings.fields.constant(friction_keys.at(which)).value_or(0));
  };
  return {
      .upper_thickness_m = settings.layers.upper_thickness_m,
      .min_thickness_m = settings.layers.min_thickness_m,
      .gravity_m_s2 = wave_gravity_m_s2(settings),
      .surface_gravity_m_s2 = surface_gravity_m_s2(settings),
      .interface_gravity_m_s2 = interface_gravity_m_s2,
      .density_ratio = upper_density / lower_density,
      .per_density_m3_kg = felt_weather / upper_density,
      .viscosity_m2_s = physics.viscosity_m2_s,
      .interface_drag_m_s = physics.interface_drag_m_s,
      .smagorinsky_squared = physics.smagorinsky * physics.smagorinsky,
      .bed_friction = {friction(records::LINEAR_DRAG), friction(records::QUADRATIC_DRAG),
                       friction(records::MANNING_DRAG)},
      .no_slip = settings.boundaries.coast == Coast::no_slip ? 1.0 : 0.0,
      .barometer_m_pa = settings.boundaries.inverse_barometer
                            ? felt_weather / (upper_density * surface_gravity_m_s2(settings))
                            : 0,
      .step_s = step_s,
      .filter = settings.time.filter,
      .per_substeps = substeps > 0 ? 1 / substeps : 0,
      .reach = reach,
      .ramp_start = ramp_s > ramped_s ? ramped_s / ramp_s : 1,
      .ramp_per_s = 1 / std::max(ramp_s, 1e-9),
      .least_outside_ramp = settings.boundaries.ramp_outside ? 0.0 : 1.0,
      .background_m = settings.forcing.background.level_m,
      .outside_rise_m = settings.forcing.background.level_m - settings.forcing.background.in_outside_m,
      .later_rise_m = cyclone ? cyclone->later_rise_m : 0,
      // A minute on, so that no rounding lets it into the past that members share.
      .later_rise_from_s = cyclone ? cyclone->lead_0_s().value_or(0) + 60 : 0,
      .change_m = settings.forcing.background_change_m,
      .change_from_s = settings.forcing.background_change_after_s,
      .arrival_threshold_m = settings.output.arrival_threshold_m,
      .arrival_origin_s = arrival_origin.count(),
      .most_advection_per_s = margins.bound * outflow_limit_per_s(settings, step_s),
      .watched_thickness_m = margins.films * physics.dry_thickness_m,
      .advection_scale_s = advection_scale_s(settings, step_s),
      .front_surcharge = margins.bound / margins.fronts - 1,
      .calm_stream_m_s2 =
          wave_gravity_m_s2(settings) * std::pow(reach * (1 + stability_bound(settings)) - 1, 2),
      .dry_thickness_m = physics.dry_thickness_m,
      .deep_thickness_m = 100 * physics.dry_thickness_m,
      .stress_depth_m = physics.stress_depth_m,
      .per_stress_depth_m = 1 / physics.stress_depth_m,
      .per_calm_depth_m = 1 / physics.calm_depth_m,
      .per_interface_gravity_s2_m = 1 / interface_gravity_m_s2,
      .per_eight_steps_s = 1 / (8 * step_s),
      .flood_ceiling_m = flood_ceiling_m,
      .least_flood_m = least_flood_m(settings),
      .relief_copy = static_cast<double>(relief_copy),
  };
}

std::vector<records::Row> row_records(const Settings& settings, const Grid& grid, TimeStep step) {
  std::vector<records::Row> rows(grid.ny + 1);
  for (int j = 0; j < grid.ny; ++j) {
    rows[j] = row_record(settings, grid, j, step);
  }
  // The southern corners of the last lie on the northern wall, which a no-slip flow feels.
  rows.back().shear_viscosity_m2_s[records::X] =
      settings.physics.viscosity_m2_s * grid.dx_south_m(grid.ny) / grid.dy_m();
  return rows;
}

double kernel_friction(const Settings& settings, int which, double value) {
  return which == records::MANNING_DRAG ? settings.physics.gravity_m_s2 * value * value : value;
}

}  // namespace swsim
