#include "sim/solver/open_sides.hpp"

#include <algorithm>
#include <cmath>

namespace swsim {
namespace {

/// Blocks that cover all cells outside the calm one, each once. Some may be empty.
std::array<Block, 4> zone_blocks(const Batch& batch) {
  const Grid& grid = batch.grid;
  Block calm = calm_block(batch.settings().boundaries, grid);
  calm.east = std::max(calm.east, calm.west);
  calm.north = std::max(calm.north, calm.south);
  return {{{0, grid.nx, 0, calm.south},
           {0, grid.nx, calm.north, grid.ny},
           {0, calm.west, calm.south, calm.north},
           {calm.east, grid.nx, calm.south, calm.north}}};
}

/// In each cell of `block`, the mean of the field there and `behind` cells to the west and south.
Field block_means(const Grid& grid, const SharedField& field, const Block& block, CellIndex behind) {
  Field means;
  for (int j = block.south; j < block.north; ++j) {
    const int row_behind = (j + grid.ny - behind.j) % grid.ny;
    for (int i = block.west; i < block.east; ++i) {
      const std::size_t other = grid.index((i + grid.nx - behind.i) % grid.nx, row_behind);
      const double mean = field ? ((*field)[grid.index(i, j)] + (*field)[other]) / 2 : 0;
      means.push_back(std::isfinite(mean) ? mean : 0);  // inputs need not be finite over land
    }
  }
  return means;
}

}  // namespace

Planes make_sponge(const Batch& batch) {
  Planes sponge = batch.allocate(records::SPONGE_PLANES);
  SharedField last_depth;
  double last_gravity = 0;
  std::array<std::vector<SharedField>, records::SPONGE_PLANES> by_plane;
  std::array<SharedField, records::SPONGE_PLANES> shared;
  for (const Member& member : batch.members) {
    const SharedField depth = member.inputs->depth();
    if (depth != last_depth || member.settings.physics.gravity_m_s2 != last_gravity) {
      auto rates = sponge_rates(member.settings, batch.grid, *depth);
      std::ranges::transform(rates, shared.begin(),
                             [](Field& rate) { return std::make_shared<const Field>(std::move(rate)); });
      last_depth = depth;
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

void make_outside_frame(const Batch& batch, double time_s, const Planes& frame) {
  constexpr std::array<CellIndex, records::LEVEL_PLANES> behind{
      {{0, 0}, {0, 0}, {1, 0}, {1, 0}, {0, 1}, {0, 1}}};
  const auto given = in_plane_order(batch.settings().boundaries.outside);
  for (std::size_t slot = 0; slot < batch.size(); ++slot) {
    const auto fields = in_plane_order(batch.members[slot].inputs->outside(time_s));
    for (int plane = 0; plane < frame.count; ++plane) {
      if (!given.at(plane)) {
        continue;
      }
      for (const Block& block : zone_blocks(batch)) {
        batch.write(frame, slot, plane, block,
                    block_means(batch.grid, fields.at(plane), block, behind.at(plane)));
      }
    }
  }
}

}  // namespace swsim
