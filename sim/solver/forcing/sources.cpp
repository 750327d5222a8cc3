#include "sim/solver/forcing/sources.hpp"

namespace swsim {

Planes make_soil(const Batch& batch) {
  Planes soil = batch.allocate(batch.terms.infiltration ? records::SOIL_PLANES : 0);
  if (!soil.buffer) {
    return soil;
  }
  const auto rate_of = [](const Member& member) { return member.inputs->field(input::infiltration); };
  batch.write_all(soil, records::INFILTRATION_PLANE, batch.shared_among_members(rate_of, rate_of));
  const auto bed_of = [](const Member& member) { return member.inputs->bed(); };
  batch.write_all(
      soil, records::SEA_SHARE_PLANE, batch.shared_among_members(bed_of, [&](const Member& member) {
        const SharedBed bed = bed_of(member);
        Field shares(batch.grid.cell_count());
        for (std::size_t cell = 0; cell < shares.size(); ++cell) {
          shares[cell] = bed->is_wet(cell)
                             ? bed->shape(batch.grid.cell_at(cell), batch.grid).wet_share(bed->depth_m[cell])
                             : 0;
        }
        return std::make_shared<const Field>(std::move(shares));
      }));
  return soil;
}

RiverCells::RiverCells(const Batch& batch) : batch_(batch) {
  std::map<std::size_t, std::size_t> places;  // in the list, by the cell's index
  std::vector<CellIndex> cells;
  for (std::size_t river = 0; river < batch.settings().rivers.size(); ++river) {
    for (const auto& [cell, share] : cells_of(batch.settings().rivers[river], batch.grid)) {
      for (const CellIndex held : batch.slab.places_of(cell)) {
        const auto [place, is_new] = places.emplace(batch.grid.index(held), cells.size());
        if (is_new) {
          cells.push_back(held);
        }
        entries_.push_back({river, place->second, share / batch.grid.area_m2(cell.j)});
      }
    }
  }
  cell_count_ = cells.size();
  cells_ = batch.queue().upload(cells);
  values_ = batch.queue().allocate(batch.size() * cell_count_ * bytes_in(batch.precision));
}

bool RiverCells::varies() const {
  return !std::ranges::all_of(batch_.settings().rivers, [](const River& river) {
    return std::holds_alternative<double>(river.discharge);
  });
}

Field RiverCells::inflows_m_s(double time_s, const Weight& weight) const {
  Field inflows(batch_.size() * cell_count_);
  for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
    const Member& member = batch_.members[slot];
    Field m3_s;
    for (const Discharge& discharge : member.inputs->discharges()) {
      m3_s.push_back(weight ? weight(member, m3_s.size(), discharge(time_s)) : discharge(time_s));
    }
    for (const Entry& entry : entries_) {
      inflows[slot * cell_count_ + entry.cell] += m3_s[entry.river] * entry.share_per_m2;
    }
  }
  return inflows;
}

void RiverCells::scatter(const Field& values, const Planes& target, int plane) const {
  if (cell_count_ == 0) {  // a slab may have no river
    return;
  }
  batch_.queue().write(values_, narrowed(values, batch_.precision));
  batch_.launch(scatter_, {{cell_count_, 1, batch_.size()}, {32, 1, 1}},
                {cells_, static_cast<int>(cell_count_), values_, target.count, plane, target.buffer});
}

}  // namespace swsim
