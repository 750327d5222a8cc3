#include "sim/solver/batch.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/model/flooding.hpp"
#include "sim/model/sponge.hpp"
#include "sim/solver/constants.hpp"
#include "sim/solver/relief.hpp"
#include "sim/solver/slabs/exchange.hpp"
#include "sim/solver/step/tuning.hpp"

namespace swsim {

namespace {

records::Layout layout_of(const Settings& settings, const Grid& grid, const Slab& slab) {
  const CellBox interior = interior_block(settings.boundaries, grid);
  const CellBox free = free_block(settings.boundaries, grid);
  return {
      .nx = grid.nx,
      .ny = slab.held.count,
      .pitch = pitch_of(grid),
      .periodic_x = grid.periodic_x ? 1 : 0,
      .periodic_y = grid.periodic_y && slab.is_whole() ? 1 : 0,
      .interior_west = interior.west,
      .interior_east = interior.east < grid.nx ? interior.east : pitch_of(grid),
      .interior_south = interior.south > 0 ? std::max(interior.south - slab.held.first, 0) : 0,
      .interior_north = interior.north < grid.ny ? interior.north - slab.held.first : slab.held.count + 1,
      .free_west = free.west,
      .free_east = free.east,
      .free_south = free.south - slab.held.first,
      .free_north = free.north - slab.held.first,
      .level_sides = side_bits(
          settings.boundaries, [](Side side) { return side == Side::level; }, grid, slab),
      .own_south = slab.own_south,
      .own_north = slab.own_north,
  };
}

}  // namespace

int side_bits(const BoundarySettings& boundaries, bool (*is_wanted)(Side), const Grid& grid,
              const Slab& slab) {
  const std::array is_held{true, true, slab.held.first == 0, slab.held.first + slab.held.count == grid.ny};
  int bits = 0;
  for (int n = 0; const Side side : boundaries.sides()) {
    bits += is_wanted(side) && is_held.at(n) ? 1 << n : 0;
    ++n;
  }
  return bits;
}

int pitch_of(const Grid& grid) {
  constexpr int lane = records::WIDEST_LANE;
  return (grid.nx + lane - 1) / lane * lane + lane;
}

Batch::Batch(Device& on_device, const Discretisation& shared, std::vector<Member> all_members, int halo_rows)
    : device(on_device),
      members(std::move(all_members)),
      step_s(shared.step.length_s),
      substeps(shared.step.substeps),
      max_speed_m_s(shared.step.max_speed_m_s),
      grid(shared.grid),
      slab(grid, shared.slabs, halo_rows),
      precision(settings().compute.precision),
      terms(shared.terms),
      layout(layout_of(settings(), grid, slab)),
      halvings_(size()),
      depth_(allocate(1)) {
  std::vector<records::Physics> physics;
  std::vector<records::Row> rows;
  const auto beds = relief_beds();
  for (const Member& member : members) {
    flood_ceilings_m.push_back(terms.wet_dry ? flood_ceiling_m(member, grid) : 0);
    relief_copies_.push_back(std::ranges::find(beds, member.inputs->bed()) - beds.begin());
    physics.push_back(
        physics_record(member.settings, shared.step, flood_ceilings_m.back(), relief_copies_.back()));
    std::ranges::copy(held_row_records(member.settings, shared.step), std::back_inserter(rows));
  }
  physics_ = queue().upload(narrowed_records(physics, precision));
  rows_ = queue().upload(narrowed_records(rows, precision));

  if (!beds.empty()) {
    relief = queue().allocate(beds.size() * (layout.ny + 1) * records::RELIEF_PLANES * layout.pitch *
                              bytes_in(precision));
    send_relief(*this);
  }
  const auto bed_of = [](const Member& member) { return member.inputs->bed(); };
  write_all(depth_, 0, shared_among_members(bed_of, [&](const Member& member) {
              const SharedBed bed = bed_of(member);
              return std::make_shared<const Field>(terms.wet_dry ? bed->depth_m : bed->rest_depths_m());
            }));
}

std::vector<SharedBed> Batch::relief_beds() const {
  std::vector<SharedBed> beds;
  for (std::size_t slot = 0; terms.subgrid && slot < size(); ++slot) {
    if (const SharedBed bed = members[slot].inputs->bed();
        bed->subgrid && std::ranges::count(beds, bed) == 0) {
      beds.push_back(bed);
    }
  }
  return beds;
}

std::vector<records::Row> Batch::held_row_records(const Settings& of_member, TimeStep step) const {
  const auto all = row_records(of_member, grid, step);
  std::vector<records::Row> held(layout.ny + 1, all.back());
  for (int row = 0; row < layout.ny; ++row) {
    held[row] = all[slab.grid_row(row)];
  }
  return held;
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
  replace(rows_, narrowed_records(held_row_records(own, step_of(count)), precision));
}

Planes Batch::allocate(int planes, Precision of_values) const {
  const std::size_t bytes = size() * (layout.ny + 1) * planes * layout.pitch * bytes_in(of_values);
  return {bytes > 0 ? queue().allocate(bytes) : Buffer{}, planes, of_values};
}

Region Batch::region_of(const Planes& planes, std::size_t slot, int plane, RowSpan held_rows) const {
  const std::size_t value_bytes = bytes_in(planes.precision);
  const std::size_t plane_bytes = layout.pitch * value_bytes;
  const std::size_t line = slot * (layout.ny + 1) + held_rows.first;
  return {.offset = (line * planes.count + plane) * plane_bytes,
          .run_bytes = grid.nx * value_bytes,
          .runs = static_cast<std::size_t>(held_rows.count),
          .stride = planes.count * plane_bytes};
}

void Batch::write(const Planes& target, std::size_t slot, int plane, std::span<const double> values) const {
  // In bands small enough that the allocator reuses their memory, instead of faulting in fresh pages.
  constexpr int band_values = 1 << 20;
  const int band_rows = std::max(1, band_values / grid.nx);
  for (int row = 0; row < layout.ny;) {
    const int given_row = values.size() == grid.cell_count() ? slab.grid_row(row) : row;
    const int count = std::min({band_rows, layout.ny - row, grid.ny - given_row});
    queue().write(target.buffer, region_of(target, slot, plane, {row, count}),
                  narrowed(values.subspan(grid.index(0, given_row), grid.index(0, count)), target.precision));
    row += count;
  }
}

void Batch::write_all(const Planes& target, int plane, const std::vector<SharedField>& fields) const {
  for (std::size_t slot = 0; slot < fields.size(); ++slot) {
    if (!fields[slot]) {
      continue;
    }
    if (slot > 0 && fields[slot] == fields[slot - 1]) {
      queue().copy(target.buffer, region_of(target, slot - 1, plane, {0, layout.ny}),
                   region_of(target, slot, plane, {0, layout.ny}).offset);
    } else {
      write(target, slot, plane, *fields[slot]);
    }
  }
}

RealArray Batch::read(const Planes& source, std::size_t slot, int plane) const {
  return joined_map(*this, source.buffer, region_of(source, slot, plane, {slab.own_south, slab.own_rows()}),
                    source.precision);
}

std::vector<RealArray> Batch::read_all(const Planes& source, std::size_t slot) const {
  std::vector<RealArray> maps(source.count);
  if (maps.empty() || size() == 1 || !slab.is_whole()) {  // a lone grid may be too large to hold twice
    for (int plane = 0; plane < source.count; ++plane) {
      maps[plane] = read(source, slot, plane);
    }
    return maps;
  }
  const Region first = region_of(source, slot, 0, {0, grid.ny});
  const auto rows = queue().view(source.buffer, {first.offset, first.runs * first.stride});
  tbb::parallel_for(0, source.count, [&](int plane) {
    maps[plane] =
        reals_from(rows, {plane * first.stride / source.count, first.run_bytes, first.runs, first.stride},
                   source.precision);
  });
  return maps;
}

LaunchSize Batch::lane_range(int lanes) const {
  LaunchSize range = plane_launch((grid.nx + lanes - 1) / lanes, slab.held.count, size());
  if (device.info().is_nvidia) {  // tall groups start sooner, and find their neighbours in the cache
    range.group = {32, 4, 1};
  }
  return range;
}

LaunchSize Batch::own_lane_range(int lanes) const {
  LaunchSize range = lane_range(lanes);
  range.items[1] = slab.own_rows();
  range.first_row = slab.own_south;
  return range;
}

int Batch::device_lanes() const {
  if (device.info().is_gpu) {  // wider loads pay while the registers last
    return device.info().is_nvidia && precision == Precision::float32 && !terms.subgrid ? 2 : 1;
  }
  return complete_tuning({}, device.info(), {precision}).lanes;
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

Program Batch::fitted_program(const std::string& file, int lanes) const {
  Program fitted = program(file, lanes);
  if (device.info().is_gpu) {
    fitted.macros["FIXED_LAYOUT"] =
        fmt::to_string(fmt::join(std::bit_cast<std::array<int, sizeof layout / sizeof(int)>>(layout), ","));
  }
  return fitted;
}

Kernel Batch::support_kernel(const std::string& name) const {
  return queue().kernel(program("kernels/support.cl"), name);
}

void Batch::launch(const Kernel& kernel, const LaunchSize& range, const Arguments& rest,
                   const Arguments& last) const {
  queue().launch(kernel, range, {layout, physics_, rows_, depth_.buffer, relief}, rest, last);
}

void Batch::launch(const Kernel& kernel, const Arguments& rest) const { launch(kernel, lane_range(1), rest); }

}  // namespace swsim
