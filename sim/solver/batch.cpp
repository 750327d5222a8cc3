#include "sim/solver/batch.hpp"

#include <algorithm>
#include <utility>

#include "sim/model/sponge.hpp"

namespace swsim {
namespace {

records::Physics physics_record(const Settings& settings, double step_s) {
  const PhysicsSettings& physics = settings.physics;
  const auto [upper_density, lower_density] = settings.layers.density_kg_m3;
  const double ramp_s = settings.forcing.ramp_s;
  return {
      .upper_thickness_m = settings.layers.upper_thickness_m,
      .min_thickness_m = settings.layers.min_thickness_m,
      .gravity_m_s2 = physics.gravity_m_s2,
      .interface_gravity_m_s2 = physics.gravity_m_s2 * (1 - upper_density / lower_density),
      .density_ratio = upper_density / lower_density,
      .per_density_m3_kg = 1 / upper_density,
      .viscosity_m2_s = physics.viscosity_m2_s,
      .linear_drag_m_s = settings.fields.constant("physics.linear_drag").value_or(0),
      .quadratic_drag = settings.fields.constant("physics.quadratic_drag").value_or(0),
      .interface_drag_m_s = physics.interface_drag_m_s,
      .no_slip = settings.boundaries.coast == Coast::no_slip ? 1.0 : 0.0,
      .barometer_m_pa =
          settings.boundaries.inverse_barometer ? 1 / (upper_density * physics.gravity_m_s2) : 0,
      .step_s = step_s,
      .filter = settings.time.filter,
      .ramp_start = ramp_s > 0 ? 0.0 : 1.0,
      .ramp_per_step = step_s / std::max(ramp_s, step_s),
  };
}

records::Row row_record(const Grid& grid, int j, double viscosity_m2_s) {
  const double dx = grid.dx_m(j);
  const double dy = grid.dy_m();
  const double dx_south = std::max(grid.dx_south_m(j), dx * 1e-6);  // the closed face at a pole has no width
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
  };
}

/// Of the land beyond a wall. Its southern corners lie on the northern wall, which a no-slip flow feels.
records::Row land_row_record(const Grid& grid, double viscosity_m2_s) {
  records::Row row{};
  row.shear_viscosity_m2_s[records::X] = viscosity_m2_s * grid.dx_south_m(grid.ny) / grid.dy_m();
  return row;
}

}  // namespace

records::Layout layout_of(const Settings& settings, const Grid& grid) {
  constexpr int lane = records::WIDEST_LANE;
  const int pitch = (grid.nx + lane - 1) / lane * lane + lane;
  const CellBox interior = interior_block(settings.boundaries, grid);
  return {
      .nx = grid.nx,
      .ny = grid.ny,
      .pitch = pitch,
      .periodic_x = grid.periodic_x ? 1 : 0,
      .periodic_y = grid.periodic_y ? 1 : 0,
      .interior_west = interior.west,
      .interior_east = interior.east < grid.nx ? interior.east : pitch,
      .interior_south = interior.south,
      .interior_north = interior.north < grid.ny ? interior.north : grid.ny + 1,
  };
}

Batch::Batch(Device& on_device, const Discretisation& shared, std::vector<Member> all_members)
    : device(on_device),
      members(std::move(all_members)),
      step_s(shared.step_s),
      grid(shared.grid),
      precision(settings().compute.precision),
      terms(shared.terms),
      layout(layout_of(settings(), grid)),
      depth_(allocate(1)) {
  std::vector<records::Physics> physics;
  std::vector<records::Row> rows;
  std::vector<SharedField> depths;
  SharedBed last_bed;
  for (const Member& member : members) {
    physics.push_back(physics_record(member.settings, step_s));
    for (int j = 0; j < grid.ny; ++j) {
      rows.push_back(row_record(grid, j, member.settings.physics.viscosity_m2_s));
    }
    rows.push_back(land_row_record(grid, member.settings.physics.viscosity_m2_s));
    const SharedBed bed = member.inputs->bed();
    depths.push_back(std::exchange(last_bed, bed) == bed
                         ? depths.back()
                         : std::make_shared<const Field>(bed->rest_depths_m()));
  }
  physics_ = queue().upload(narrowed_records(physics, precision));
  rows_ = queue().upload(narrowed_records(rows, precision));
  write_all(depth_, 0, depths);
}

Planes Batch::allocate(int planes, Precision of_values) const {
  return {queue().allocate(size() * (grid.ny + 1) * planes * layout.pitch * bytes_in(of_values)), planes,
          of_values};
}

Region Batch::region_of(const Planes& planes, std::size_t slot, int plane, int south, int north) const {
  const std::size_t value_bytes = bytes_in(planes.precision);
  const std::size_t plane_bytes = layout.pitch * value_bytes;
  const std::size_t line = slot * (grid.ny + 1) + south;
  return {.offset = (line * planes.count + plane) * plane_bytes,
          .run_bytes = grid.nx * value_bytes,
          .runs = static_cast<std::size_t>(north - south),
          .stride = planes.count * plane_bytes};
}

void Batch::write(const Planes& target, std::size_t slot, int plane, std::span<const double> values) const {
  // In bands small enough that the allocator reuses their memory, instead of faulting in fresh pages.
  constexpr int band_values = 1 << 20;
  const int band_rows = std::max(1, band_values / grid.nx);
  for (int south = 0; south < grid.ny; south += band_rows) {
    const int north = std::min(south + band_rows, grid.ny);
    const auto part = values.subspan(grid.index(0, south), grid.index(0, north - south));
    queue().write(target.buffer, region_of(target, slot, plane, south, north),
                  narrowed(part, target.precision));
  }
}

void Batch::write_all(const Planes& target, int plane, const std::vector<SharedField>& fields) const {
  for (std::size_t slot = 0; slot < fields.size(); ++slot) {
    if (!fields[slot]) {
      continue;
    }
    if (slot > 0 && fields[slot] == fields[slot - 1]) {
      queue().copy(target.buffer, region_of(target, slot - 1, plane, 0, grid.ny),
                   region_of(target, slot, plane, 0, grid.ny).offset);
    } else {
      write(target, slot, plane, *fields[slot]);
    }
  }
}

RealArray Batch::read(const Planes& source, std::size_t slot, int plane) const {
  return read_reals(queue(), source.buffer, region_of(source, slot, plane, 0, grid.ny), source.precision);
}

Program Batch::program(const std::string& file, int lanes) const {
  return real_program(file, precision, lanes).define("RAGGED_SEAM", grid.periodic_x && grid.nx % lanes != 0);
}

Kernel Batch::support_kernel(const std::string& name) const {
  return queue().kernel(program("kernels/support.cl"), name);
}

void Batch::launch(const Kernel& kernel, const LaunchSize& range, const Arguments& rest) const {
  queue().launch(kernel, range, Arguments{layout, physics_, rows_, depth_.buffer} + rest);
}

void Batch::launch(const Kernel& kernel, const Arguments& rest) const {
  launch(kernel, plane_launch(grid.nx, grid.ny, size()), rest);
}

}  // namespace swsim
