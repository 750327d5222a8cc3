#include "sim/solver/batch.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "sim/model/flooding.hpp"
#include "sim/model/sponge.hpp"
#include "sim/solver/constants.hpp"
#include "sim/solver/relief.hpp"
#include "sim/solver/step/tuning.hpp"

namespace swsim {

int side_bits(const BoundarySettings& boundaries, bool (*is_wanted)(Side)) {
  int bits = 0;
  for (int bit = 1; const Side side : boundaries.sides()) {
    bits += is_wanted(side) ? bit : 0;
    bit *= 2;
  }
  return bits;
}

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
      .level_sides = side_bits(settings.boundaries, [](Side side) { return side == Side::level; }),
  };
}

Batch::Batch(Device& on_device, const Discretisation& shared, std::vector<Member> all_members)
    : device(on_device),
      members(std::move(all_members)),
      step_s(shared.step.length_s),
      substeps(shared.step.substeps),
      max_speed_m_s(shared.step.max_speed_m_s),
      grid(shared.grid),
      precision(settings().compute.precision),
      terms(shared.terms),
      layout(layout_of(settings(), grid)),
      halvings_(size()),
      depth_(allocate(1)) {
  std::vector<records::Physics> physics;
  std::vector<records::Row> rows;
  for (const Member& member : members) {
    flood_ceilings_m.push_back(terms.wet_dry ? flood_ceiling_m(member, grid) : 0);
    const SharedBed bed = member.inputs->bed();
    relief_copies_.push_back(std::ranges::find(relief_beds, bed) - relief_beds.begin());
    if (bed->subgrid && relief_copies_.back() == relief_beds.size()) {
      relief_beds.push_back(bed);
    }
    physics.push_back(
        physics_record(member.settings, shared.step, flood_ceilings_m.back(), relief_copies_.back()));
    std::ranges::copy(row_records(member.settings, grid, shared.step), std::back_inserter(rows));
  }
  physics_ = queue().upload(narrowed_records(physics, precision));
  rows_ = queue().upload(narrowed_records(rows, precision));

  if (!relief_beds.empty()) {
    relief = queue().allocate(relief_beds.size() * (grid.ny + 1) * records::RELIEF_PLANES * layout.pitch *
                              bytes_in(precision));
    send_relief(*this);
  }
  const auto bed_of = [](const Member& member) { return member.inputs->bed(); };
  write_all(depth_, 0, shared_among_members(bed_of, [&](const Member& member) {
              const SharedBed bed = bed_of(member);
              return std::make_shared<const Field>(terms.wet_dry ? bed->depth_m : bed->rest_depths_m());
            }));
}

void Batch::set_halvings(std::size_t slot, int count) {
  if (std::exchange(halvings_.at(slot), count) == count) {
    return;
  }
  const auto replace = [&](const Buffer& buffer, std::vector<std::byte> bytes) {
    const Region region{slot * bytes.size(), bytes.size()};
    queue().write(buffer, region, std::move(bytes));
  };
  const Settings& own = members[slot].settings;
  replace(physics_, narrowed_records(std::vector{physics_record(own, step_of(count), flood_ceilings_m[slot],
                                                                relief_copies_[slot])},
                                     precision));
  replace(rows_, narrowed_records(row_records(own, grid, step_of(count)), precision));
}

Planes Batch::allocate(int planes, Precision of_values) const {
  const std::size_t bytes = size() * (grid.ny + 1) * planes * layout.pitch * bytes_in(of_values);
  return {bytes > 0 ? queue().allocate(bytes) : Buffer{}, planes, of_values};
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

int Batch::device_lanes() const {
  return device.info().is_gpu ? 1 : complete_tuning({}, device.info(), {precision}).lanes;
}

Program Batch::program(const std::string& file, int lanes) const {
  return real_program(file, precision, lanes)
      .define("LAYERS", terms.layers)
      .define("WET_DRY", terms.wet_dry)
      .define("REDUCED_GRAVITY", terms.reduced_gravity)
      .define("HAS_RELIEF", terms.subgrid)
      .define("SUBGRID", terms.subgrid)
      .define("HAS_SOURCES", terms.has_sources())
      .define("RAGGED_SEAM", grid.periodic_x && grid.nx % lanes != 0);
}

void Batch::fix_layout_in(Program& program) const {
  if (device.info().is_gpu) {
    program.macros["FIXED_LAYOUT"] =
        fmt::format("{},{},{},{},{},{},{},{},{},{}", layout.nx, layout.ny, layout.pitch, layout.periodic_x,
                    layout.periodic_y, layout.interior_west, layout.interior_east, layout.interior_south,
                    layout.interior_north, layout.level_sides);
  }
}

Kernel Batch::support_kernel(const std::string& name) const {
  return queue().kernel(program("kernels/support.cl"), name);
}

void Batch::launch(const Kernel& kernel, const LaunchSize& range, const Arguments& rest) const {
  queue().launch(kernel, range, Arguments{layout, physics_, rows_, depth_.buffer, relief} + rest);
}

void Batch::launch(const Kernel& kernel, const Arguments& rest) const {
  launch(kernel, plane_launch(grid.nx, grid.ny, size()), rest);
}

}  // namespace swsim
