#include "sim/solver/observe/probe.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "sim/solver/slabs/exchange.hpp"

namespace swsim {

Probe::Probe(const Batch& batch)
    : batch_(batch),
      derive_(batch.support_kernel("derive_field")),
      sample_(batch.support_kernel("sample_cells")),
      sample_variable_(batch.support_kernel("sample_variable")),
      fields_(batch.allocate(1).buffer) {}

std::pair<int, int> Probe::shape_of(std::string_view variable) const {
  const Staggering staggering = info_of(variable).staggering;
  return {batch_.grid.nx + (staggering == Staggering::west_face ? 1 : 0),
          batch_.layout.ny + (staggering == Staggering::south_face ? 1 : 0)};
}

void Probe::derive(std::string_view variable, const Arguments& sources) const {
  const VariableInfo& info = info_of(variable);
  const auto [width, height] = shape_of(variable);
  batch_.launch(derive_, plane_launch(width, height, batch_.size()),
                sources + Arguments{info.derivation, info.layer, info.part, width, height, fields_});
}

std::vector<RealArray> Probe::read(std::string_view variable) const {
  const auto [width, height] = shape_of(variable);
  const Slab& slab = batch_.slab;
  const std::size_t row_bytes = bytes_in(batch_.precision) * width;
  const int rows = slab.own_rows() + (slab.is_last() ? height - slab.held.count : 0);
  const std::size_t largest_map =
      std::size_t{1} * (batch_.grid.nx + 1) * (batch_.grid.ny + 1) * bytes_in(batch_.precision);
  // A GPU takes as long to begin a transfer as to send a small map.
  if (constexpr std::size_t small_bytes = 4 << 20;
      slab.is_whole() && (batch_.size() > 1 || largest_map < small_bytes)) {
    const auto all = batch_.queue().view(fields_, {0, batch_.size() * largest_map});
    std::vector<RealArray> maps(batch_.size());
    tbb::parallel_for(std::size_t{0}, maps.size(), [&, size = height * row_bytes](std::size_t slot) {
      maps[slot] = reals_from(all.subspan(slot * size, size), batch_.precision);
    });
    return maps;
  }
  std::vector<RealArray> fields;
  fields.reserve(batch_.size());
  for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
    fields.push_back(joined_map(
        batch_, fields_, {(slot * height + slab.own_south) * row_bytes, rows * row_bytes}, batch_.precision));
  }
  return fields;
}

Field Probe::sample_with(const Kernel& kernel, const Arguments& sources, std::size_t values_a_cell,
                         const std::vector<CellIndex>& cells) {
  if (cells.empty()) {
    return {};
  }
  Queue& queue = batch_.queue();
  const Slab& slab = batch_.slab;
  const std::size_t count = cells.size() / batch_.size();
  const std::size_t bytes_a_value = cells.size() * bytes_in(batch_.precision);
  if (cells != sampled_cells_) {  // allocating takes a GPU longer than sampling
    std::vector<CellIndex> places = cells;
    for (CellIndex& place : places) {  // for another slab's cell, any will do
      place.j = std::clamp(place.j - slab.held.first, slab.own_south, slab.own_north - 1);
    }
    cells_ = queue.upload(places);
    samples_ = queue.allocate(values_of_flow * bytes_a_value);
    sampled_cells_ = cells;
  }
  batch_.launch(kernel, {{count, 1, batch_.size()}, {32, 1, 1}},
                sources + Arguments{cells_, static_cast<int>(count), samples_});
  std::vector<Field> by_slab;
  for (const Bytes& part : slab.team.gather(bytes_from(
           widened(read_reals(queue, samples_, {0, values_a_cell * bytes_a_value}, batch_.precision))))) {
    by_slab.push_back(values_from<double>(part));
  }
  Field samples;
  for (std::size_t n = 0; slab.team.leads() && n < cells.size(); ++n) {
    const auto values =
        std::span(by_slab[slab.owner_of(cells[n].j)]).subspan(n * values_a_cell, values_a_cell);
    samples.insert(samples.end(), values.begin(), values.end());
  }
  return samples;
}

std::vector<Flow<double>> Probe::sample(const Planes& level, const std::vector<CellIndex>& cells) {
  const Field values = sample_with(sample_, {level.buffer}, values_of_flow, cells);
  std::vector<Flow<double>> flows;
  flows.reserve(cells.size());
  for (std::size_t first = 0; first < values.size(); first += values_of_flow) {
    const double* const at = &values[first];
    flows.push_back({.eta1 = at[0], .eta2 = at[3], .u1 = at[1], .v1 = at[2], .u2 = at[4], .v2 = at[5]});
  }
  return flows;
}

Field Probe::sample(std::string_view variable, const Arguments& sources,
                    const std::vector<CellIndex>& cells) {
  const VariableInfo& info = info_of(variable);
  return sample_with(sample_variable_, sources + Arguments{info.derivation, info.layer, info.part}, 1, cells);
}

std::vector<RealArray> Probe::streamfunctions(const Arguments& sources) const {
  const auto transport = [&](int direction) {
    derive(total_transports()[direction].name, sources);
    return read(total_transports()[direction].name);
  };
  const auto eastward = transport(0);
  const auto northward = transport(1);
  std::vector<RealArray> maps;
  for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
    Field map = streamfunctions_.of(slot, widened(eastward[slot]), widened(northward[slot]));
    std::ranges::replace_if(
        map, [](double value) { return std::isnan(value); }, fill_value);
    maps.emplace_back(std::move(map));
  }
  return maps;
}

}  // namespace swsim
