#include "sim/solver/forcing/open_sides.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/model/sponge.hpp"
#include "sim/model/tides.hpp"

namespace swsim {

Planes make_sponge(const Batch& batch) {
  Planes sponge = batch.allocate(batch.terms.sponge_planes());
  for (int first = 0; first < sponge.count; first += records::RATE_PLANES) {
    const Relaxed what = first == 0 ? Relaxed::everything : Relaxed::internal_waves;
    const auto by_slot = batch.shared_among_members(
        [](const Member& member) {
          return std::tuple(member.inputs->bed(), member.settings.physics.gravity_m_s2,
                            member.settings.layers);
        },
        [&](const Member& member) {
          return std::make_shared<const std::array<Field, 3>>(
              sponge_rates(member.settings, batch.grid, *member.inputs->bed(), what));
        });
    for (int plane = 0; plane < records::RATE_PLANES; ++plane) {
      std::vector<SharedField> rates;
      rates.reserve(by_slot.size());
      for (const auto& all : by_slot) {
        rates.emplace_back(all, &all->at(plane));
      }
      batch.write_all(sponge, first + plane, rates);
    }
  }
  return sponge;
}

OutsideMaker::OutsideMaker(const Batch& batch)
    : batch_(batch),
      given_fields_vary_(std::ranges::any_of(
          batch.members, [](const Member& member) { return member.inputs->varies(FieldUse::outside); })),

      scatter_(batch.support_kernel("scatter_outside")),

      lists_(batch.queue().allocate(batch.size() * batch.terms.level_planes() * sizeof(int))) {
  for (std::size_t n = 0; const CellIndex cell : zone_cells(batch.settings().boundaries, batch.grid)) {
    std::ranges::copy(batch.slab.places_of(cell), std::back_inserter(zone_));
    in_whole_zone_.resize(zone_.size(), n++);
  }
  cells_ = batch.queue().upload(zone_);
  if (batch.terms.boundary_tide) {
    send_tides();
  }
}

void OutsideMaker::send_tides() {
  SharedTide last;
  int tides_sent = 0;
  std::vector<int> choices;
  Field values;
  for (const Member& member : batch_.members) {
    if (const SharedTide tide = member.inputs->boundary_tide(); std::exchange(last, tide) != tide) {
      for (const Flow<Field>& part : tide->parts) {
        for (const Field& plane : in_plane_order(part, batch_.terms.layers)) {
          std::ranges::transform(in_whole_zone_, std::back_inserter(values),
                                 [&](std::size_t n) { return plane[n]; });
        }
      }
      ++tides_sent;
    }
    choices.push_back(tides_sent - 1);
  }
  Queue& queue = batch_.queue();
  tides_ = queue.upload(narrowed(values, batch_.precision));
  tide_choices_ = queue.upload(choices);
  tide_weights_ = queue.allocate(last->parts.size() * bytes_in(batch_.precision));
}

// One transfer serves the whole batch, and a field that members share is in it once.
void OutsideMaker::send_given_fields(double time_s) {
  const auto behind =
      in_plane_order<CellIndex>({{0, 0}, {0, 0}, {1, 0}, {0, 1}, {1, 0}, {0, 1}}, batch_.terms.layers);
  const int planes = batch_.terms.level_planes();
  std::vector<SharedField> last_fields(planes);
  std::vector<int> last_lists(planes);
  std::vector<int> lists;
  Grid held = batch_.grid;
  held.ny = batch_.layout.ny;
  Field values(zone_.size());  // list 0 is rest
  for (const Member& member : batch_.members) {
    const auto fields = in_plane_order(member.inputs->flow(input::outside, time_s), batch_.terms.layers);
    for (int plane = 0; plane < planes; ++plane) {
      if (const SharedField& field = fields.at(plane); field != last_fields.at(plane)) {
        last_lists.at(plane) = field ? static_cast<int>(values.size() / zone_.size()) : 0;
        if (field) {
          const Field list = zone_values(*batch_.slab.held_part(field), held, zone_, behind.at(plane));
          values.insert(values.end(), list.begin(), list.end());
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
}

void OutsideMaker::make(double time_s, const Planes& frame) {
  if (zone_.empty()) {  // a slab may lie between the zones
    return;
  }
  if (!values_ || given_fields_vary_) {
    send_given_fields(time_s);
  }
  Field weights;
  if (tides_) {
    weights = boundary_tide_weights(batch_.settings(), time_s);
    batch_.queue().write(tide_weights_, narrowed(weights, batch_.precision));
  }
  batch_.launch(scatter_, plane_launch(zone_.size(), frame.count, batch_.size()),
                {cells_, static_cast<int>(zone_.size()), lists_, values_, tides_, tide_choices_,
                 tide_weights_, static_cast<int>(weights.size()), frame.buffer});
}

}  // namespace swsim
