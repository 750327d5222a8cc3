#include "sim/solver/open_sides.hpp"

#include <algorithm>
#include <cmath>

#include "sim/model/sponge.hpp"

namespace swsim {
namespace {

std::vector<CellIndex> zone_cells(const Batch& batch) {
  const CellBox interior = interior_block(batch.settings().boundaries, batch.grid);
  std::vector<CellIndex> cells;
  for (int j = 0; j < batch.grid.ny; ++j) {
    for (int i = 0; i < batch.grid.nx; ++i) {
      if (i < interior.west || i >= interior.east || j < interior.south || j >= interior.north) {
        cells.push_back({i, j});
      }
    }
  }
  return cells;
}

/// For each of `cells`, the mean of the field there and `behind` cells to the west and south.
void append_means(const Grid& grid, const Field& field, const std::vector<CellIndex>& cells, CellIndex behind,
                  Field& means) {
  for (const auto [i, j] : cells) {
    const std::size_t other =
        grid.index((i + grid.nx - behind.i) % grid.nx, (j + grid.ny - behind.j) % grid.ny);
    const double mean = (field[grid.index(i, j)] + field[other]) / 2;
    means.push_back(std::isfinite(mean) ? mean : 0);  // inputs need not be finite over land
  }
}

}  // namespace

Planes make_sponge(const Batch& batch) {
  Planes sponge = batch.allocate(records::SPONGE_PLANES);
  SharedBed last_bed;
  double last_gravity = 0;
  std::array<std::vector<SharedField>, records::SPONGE_PLANES> by_plane;
  std::array<SharedField, records::SPONGE_PLANES> shared;
  for (const Member& member : batch.members) {
    const SharedBed bed = member.inputs->bed();
    if (bed != last_bed || member.settings.physics.gravity_m_s2 != last_gravity) {
      auto rates = sponge_rates(member.settings, batch.grid, *bed);
      std::ranges::transform(rates, shared.begin(),
                             [](Field& rate) { return std::make_shared<const Field>(std::move(rate)); });
      last_bed = bed;
      last_gravity = member.settings.physics.gravity_m_s2;
    }
    for (int plane = 0; plane < sponge.count; ++plane) {
      by_plane.at(plane).push_back(shared.at(plane));
    }
  }
  for (int plane = 0; plane < sponge.count; ++plane) {
    batch.write_all(sponge, plane, by_plane.at(plane));
  }
  return sponge;
}

OutsideMaker::OutsideMaker(const Batch& batch)
    : batch_(batch),
      zone_(zone_cells(batch)),
      scatter_(batch.support_kernel("scatter_outside")),
      cells_(batch.queue().upload(zone_)),
      lists_(batch.queue().allocate(batch.size() * batch.terms.level_planes() * sizeof(int))) {}

// One transfer serves the whole batch, and a field that members share is in it once.
void OutsideMaker::make(double time_s, const Planes& frame) {
  const auto behind =
      in_plane_order<CellIndex>({{0, 0}, {0, 0}, {1, 0}, {0, 1}, {1, 0}, {0, 1}}, batch_.terms.layers);
  std::vector<SharedField> last_fields(frame.count);
  std::vector<int> last_lists(frame.count);
  std::vector<int> lists;
  Field values(zone_.size());  // list 0 is rest
  for (const Member& member : batch_.members) {
    const auto fields =
        in_plane_order(member.inputs->flow("boundaries.outside.", time_s), batch_.terms.layers);
    for (int plane = 0; plane < frame.count; ++plane) {
      if (const SharedField& field = fields.at(plane); field != last_fields.at(plane)) {
        last_lists.at(plane) = field ? static_cast<int>(values.size() / zone_.size()) : 0;
        if (field) {
          append_means(batch_.grid, *field, zone_, behind.at(plane), values);
        }
      }
    }
    last_fields = fields;
    lists.insert(lists.end(), last_lists.begin(), last_lists.end());
  }
  Queue& queue = batch_.queue();
  if (values.size() > value_capacity_) {
    value_capacity_ = values.size();
    values_ = queue.allocate(value_capacity_ * bytes_in(batch_.precision));
  }
  queue.write(lists_, lists);
  queue.write(values_, narrowed(values, batch_.precision));
  batch_.launch(scatter_, plane_launch(zone_.size(), frame.count, batch_.size()),
                {cells_, static_cast<int>(zone_.size()), lists_, values_, frame.buffer});
}

}  // namespace swsim
