#include "sim/solver/relief.hpp"

#include <bit>

namespace swsim {
namespace {

using SectionParts = std::array<double, records::SECTION_PARTS>;

/// Of one cell, as its planes lie.
std::array<double, records::RELIEF_PLANES> relief_record(const Bed& bed, CellIndex cell, const Grid& grid) {
  using namespace records;
  std::array<double, RELIEF_PLANES> record{};
  if (const auto shape = bed.subgrid->cell(cell)) {
    const double depth_m = bed.depth_m[grid.index(cell)];
    for (int n = 0; n < TERRACES; ++n) {  // the least is exactly 0, which keeps a sea at rest
      record.at(BASE_PLANE + n) =
          (std::max(depth_m, 0.0) + shape->ground_m.at(n)) / shape->wet.at(n) - std::max(-depth_m, 0.0);
    }
    for (int n = 0; n < TERRACES - 1; ++n) {
      record.at(SLOPE_PLANE + n) = 1 / shape->wet.at(n) - 1;
    }
  }
  for (const int direction : {X, Y}) {
    std::ranges::copy(std::bit_cast<SectionParts>(bed.subgrid->face(cell, direction)),
                      &record.at(SECTION_PLANE + direction * SECTION_PARTS));
  }
  return record;
}

/// Of the planes from `plane` on, in one row.
Region planes_in_row(const Batch& batch, std::size_t copy, CellIndex first, int columns, int plane,
                     int planes) {
  const std::size_t value_bytes = bytes_in(batch.precision);
  const std::size_t line = copy * (batch.layout.ny + 1) + first.j;
  return {((line * records::RELIEF_PLANES + plane) * batch.layout.pitch + first.i) * value_bytes,
          columns * value_bytes, static_cast<std::size_t>(planes), batch.layout.pitch * value_bytes};
}

}  // namespace

void send_relief(const Batch& batch) {
  const Grid& grid = batch.grid;
  Field row(grid.index(0, records::RELIEF_PLANES));
  const auto beds = batch.relief_beds();
  for (std::size_t copy = 0; copy < beds.size(); ++copy) {
    for (int j = 0; j < batch.layout.ny; ++j) {
      for (int i = 0; i < grid.nx; ++i) {
        for (int plane = 0;
             const double value : relief_record(*beds[copy], {i, batch.slab.grid_row(j)}, grid)) {
          row[grid.index(i, plane++)] = value;
        }
      }
      batch.queue().write(batch.relief,
                          planes_in_row(batch, copy, {0, j}, grid.nx, 0, records::RELIEF_PLANES),
                          narrowed(row, batch.precision));
    }
  }
}

Gates::Gates(const Batch& batch) : batch_(batch) {
  for (const SharedBed& bed : batch.relief_beds()) {
    moves_.push_back(bed->subgrid->gate_moves);
  }
  made_.resize(moves_.size());
}

std::size_t Gates::moves_by(const std::vector<GateMove>& moves, Step step) const {
  return std::ranges::upper_bound(moves, step, {}, [this](const GateMove& move) { return step_of(move); }) -
         moves.begin();
}

Step Gates::next_event(Step step, Step target) const {
  for (const auto& moves : moves_) {
    if (const std::size_t next = moves_by(moves, step); next < moves.size()) {
      target = std::min(target, step_of(moves[next]));
    }
  }
  return target;
}

void Gates::move_to(Step step) {
  for (std::size_t copy = 0; copy < made_.size(); ++copy) {
    const std::size_t due = moves_by(moves_[copy], step);
    for (std::size_t n = made_[copy] > due ? 0 : made_[copy]; n < due; ++n) {
      const GateMove& move = moves_[copy][n];
      const int plane = records::SECTION_PLANE + move.direction * records::SECTION_PARTS;
      for (const CellIndex place : batch_.slab.places_of(move.cell)) {
        batch_.queue().write(batch_.relief,
                             planes_in_row(batch_, copy, place, 1, plane, records::SECTION_PARTS),
                             narrowed(std::bit_cast<SectionParts>(move.shape), batch_.precision));
      }
    }
    made_[copy] = due;
  }
}

}  // namespace swsim
