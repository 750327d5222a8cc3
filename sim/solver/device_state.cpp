#include "sim/solver/device_state.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/solver/observe/accumulator.hpp"
#include "sim/solver/observe/section_watch.hpp"
#include "sim/solver/observe/volume_watch.hpp"
#include "sim/solver/processes/process.hpp"

namespace swsim {
namespace {

std::vector<ArrayInfo> arrays_of(const std::vector<SnapshotVariable>& variables,
                                 const std::string& suffix = "") {
  std::vector<ArrayInfo> arrays;
  for (const auto& variable : variables) {
    const VariableInfo& info = info_of(variable);
    arrays.push_back({variable + suffix, std::string(info.long_name), std::string(info.units)});
  }
  return arrays;
}

}  // namespace

std::vector<StateGroup> state_groups(const Terms& terms, const Settings& settings) {
  const auto level =
      in_plane_order<SnapshotVariable>({"eta1", "eta2", "hu1", "hv1", "hu2", "hv2"}, terms.layers);
  std::vector<ArrayInfo> entrained;
  if (terms.layers == 2 && !terms.wet_dry) {
    entrained.push_back({"entrained", "thickness gained by the upper layer", "m"});
  }
  if (terms.entrainment) {
    entrained = {{"entrained", "thickness gained by the upper layer", "m"},
                 {"mixing_loss", "energy lost to entrainment, over the upper density", "m3 s-2"}};
  }
  std::vector<StateGroup> groups{{"previous", arrays_of(level, "_previous")},
                                 {"current", arrays_of(level)},
                                 {"accumulated", arrays_of(terms.accumulated), false, true},
                                 {"entrained", entrained, true, terms.entrainment},
                                 budget_state(terms),
                                 crossed_state(terms, settings)};
  for (const auto* const kind : accumulator_kinds(settings)) {
    std::ranges::copy(kind->state(settings), std::back_inserter(groups));
  }
  for (const auto* const kind : process_kinds(terms, settings)) {
    std::ranges::copy(kind->state(terms, settings), std::back_inserter(groups));
  }
  return groups;
}

StateSize::StateSize(const Settings& settings) {
  for (const StateGroup& group : state_groups(Terms(settings), settings)) {
    const std::size_t value_bytes = bytes_in(group.wide ? Precision::float64 : settings.compute.precision);
    const std::size_t planes = group.list_lengths.empty() ? group.arrays.size() : 0;
    bytes_a_cell += planes * value_bytes;
    most_bytes_a_cell = std::max(most_bytes_a_cell, planes * value_bytes);
    list_bytes += group.list_values() * value_bytes;
  }
}

DeviceState::DeviceState(const Batch& batch)
    : batch_(batch), groups_(state_groups(batch.terms, batch.settings())) {
  for (const StateGroup& group : groups_) {
    planes_[group.name] = allocate(group);
    if (batch.terms.adapts_step && !group.arrays.empty()) {
      marked_[group.name] = allocate(group);
    }
  }
}

Planes DeviceState::allocate(const StateGroup& group) const {
  const Precision precision = group.wide ? widest_precision(batch_.device.info()) : batch_.precision;
  return group.list_lengths.empty()
             ? batch_.allocate(static_cast<int>(group.arrays.size()), precision)
             : Planes{batch_.queue().allocate(batch_.size() * group.list_values() * bytes_in(precision)), 0,
                      precision};
}

void DeviceState::mark() {
  for (const auto& [name, copy] : marked_) {
    batch_.queue().copy(planes_.at(name).buffer, copy.buffer);
  }
}

void DeviceState::rewind() {
  for (const auto& [name, copy] : marked_) {
    batch_.queue().copy(copy.buffer, planes_.at(name).buffer);
  }
}

Region DeviceState::region_of_list(const StateGroup& group, std::size_t slot, int list) const {
  const std::size_t value_bytes = bytes_in(planes_.at(group.name).precision);
  const auto lengths = group.list_lengths.begin();
  return {(slot * group.list_values() + std::reduce(lengths, lengths + list)) * value_bytes,
          lengths[list] * value_bytes};
}

SavedState DeviceState::save(std::size_t slot) const {
  SavedState saved;
  for (const StateGroup& group : groups_) {
    const Planes& source = planes_.at(group.name);
    std::vector<RealArray> maps = batch_.read_all(source, slot);
    for (int plane = 0; const ArrayInfo& array : group.arrays) {
      saved.push_back({array, group.list_lengths.empty()
                                  ? std::move(maps[plane])
                                  : read_reals(batch_.queue(), source.buffer,
                                               region_of_list(group, slot, plane), source.precision)});
      ++plane;
    }
  }
  return saved;
}

std::vector<std::string> DeviceState::restore(std::size_t slot, const SavedState& saved) const {
  std::vector<std::string> beginning;
  for (const StateGroup& group : groups_) {
    for (int plane = 0; const ArrayInfo& array : group.arrays) {
      const auto found = std::ranges::find(saved, array.name, &SavedArray::name);
      if (found == saved.end() && group.may_begin_late) {
        beginning.push_back(array.name);
        ++plane;
        continue;
      }
      const Field values = found == saved.end() ? Field{} : widened(found->values);
      const bool is_list = !group.list_lengths.empty();
      if (values.size() != (is_list ? group.list_lengths[plane] : batch_.grid.cell_count())) {
        throw InputError("the checkpoint is damaged: it has no {} of the run's size", array.name);
      }
      if (const Planes& target = planes_.at(group.name); is_list) {
        batch_.queue().write(target.buffer, region_of_list(group, slot, plane),
                             narrowed(values, target.precision));
      } else {
        batch_.write(target, slot, plane, values);
      }
      ++plane;
    }
  }
  return beginning;
}

}  // namespace swsim
