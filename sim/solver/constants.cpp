#include "sim/solver/constants.hpp"

#include <algorithm>

#include "sim/model/stability.hpp"
#include "sim/model/tides.hpp"
#include "sim/solver/terms.hpp"

namespace swsim {
namespace {

static_assert(sizeof(records::Row) % (4 * sizeof(double)) == 0, "in float32 the device would pad a Row");

records::Row row_record(const Settings& settings, const Grid& grid, int j, TimeStep step) {
  const double step_s = step.length_s;
  const double viscosity_m2_s = settings.physics.viscosity_m2_s;
  const double dx = grid.dx_m(j);
  const double dy = grid.dy_m();
  const double dx_south = std::max(grid.dx_south_m(j), dx * 1e-6);  // the closed face at a pole has no width
  const double south_open = j > 0 || grid.periodic_y ? 1 : 0;
  const double outflow_per_s = outflow_limit_per_s(settings, step_s);
  const double across_south_m_s =
      south_open * outflow_per_s * dy / dx_south;  // for each metre of a cell's width
  const double added_viscosity_m2_s = dx * dy / (16 * step_s);
  constexpr double bore_viscosity = 4;
  constexpr double courant_margin = 1.05;  // so that a step just within the limit allows for a ripple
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
      .y = grid.y_centre(j) * (grid.spherical ? radians_per_degree : 1),
      .outflow_limit_m_s = {{outflow_per_s * dx, outflow_per_s * dx},
                            {across_south_m_s * grid.dx_m(std::max(j - 1, 0)), across_south_m_s * dx}},
      .added_viscosity_limit_m2_s = added_viscosity_m2_s,
      .bore_scale_s_m = {-bore_viscosity * dy / added_viscosity_m2_s,
                         -bore_viscosity * dx / added_viscosity_m2_s},
      .south_face_open = south_open,
      .deepest_stable_m =
          std::max(deepest_stable_m(settings, grid, j, {step_s / courant_margin, step.substeps}), 0.0),
      .slow_depth_m = slow_depth_m(settings, grid, j, step_s),
      .face_aspect = {dy / dx, dx_south / dy},
  };
}

}  // namespace

records::Physics physics_record(const Settings& settings, TimeStep step, double flood_ceiling_m) {
  const double step_s = step.length_s;
  const PhysicsSettings& physics = settings.physics;
  const auto [upper_density, lower_density] = settings.layers.density_kg_m3;
  const double interface_gravity_m_s2 = physics.gravity_m_s2 * (1 - upper_density / lower_density);
  const double ramp_s = settings.forcing.ramp_s;
  const std::chrono::duration<double> ramped =
      settings.time.start - settings.forcing.ramp_start.value_or(settings.time.start);
  const auto friction = [&](int which) {
    return kernel_friction(settings, which, settings.fields.constant(friction_keys.at(which)).value_or(0));
  };
  return {
      .upper_thickness_m = settings.layers.upper_thickness_m,
      .min_thickness_m = settings.layers.min_thickness_m,
      .gravity_m_s2 = physics.gravity_m_s2,
      .surface_gravity_m_s2 = surface_gravity_m_s2(settings),
      .interface_gravity_m_s2 = interface_gravity_m_s2,
      .density_ratio = upper_density / lower_density,
      .per_density_m3_kg = 1 / upper_density,
      .viscosity_m2_s = physics.viscosity_m2_s,
      .interface_drag_m_s = physics.interface_drag_m_s,
      .smagorinsky_squared = physics.smagorinsky * physics.smagorinsky,
      .bed_friction = {friction(records::LINEAR_DRAG), friction(records::QUADRATIC_DRAG),
                       friction(records::MANNING_DRAG)},
      .no_slip = settings.boundaries.coast == Coast::no_slip ? 1.0 : 0.0,
      .barometer_m_pa =
          settings.boundaries.inverse_barometer ? 1 / (upper_density * surface_gravity_m_s2(settings)) : 0,
      .step_s = step_s,
      .filter = settings.time.filter,
      .per_substeps = step.substeps > 0 ? 1.0 / step.substeps : 0,
      .ramp_start = ramp_s > ramped.count() ? ramped.count() / ramp_s : 1,
      .ramp_per_step = step_s / std::max(ramp_s, step_s),
      .least_outside_ramp = settings.boundaries.ramp_outside ? 0.0 : 1.0,
      .arrival_threshold_m = settings.output.arrival_threshold_m,
      .dry_thickness_m = physics.dry_thickness_m,
      .deep_thickness_m = 100 * physics.dry_thickness_m,
      .stress_depth_m = physics.stress_depth_m,
      .per_stress_depth_m = 1 / physics.stress_depth_m,
      .per_calm_depth_m = 1 / physics.calm_depth_m,
      .per_interface_gravity_s2_m = 1 / interface_gravity_m_s2,
      .per_eight_steps_s = 1 / (8 * step_s),
      .flood_ceiling_m = flood_ceiling_m,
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
