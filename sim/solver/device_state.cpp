#include "sim/solver/device_state.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/solver/accumulator.hpp"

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
  std::vector<StateGroup> groups{{"previous", arrays_of(level, "_previous")},
                                 {"current", arrays_of(level)},
                                 {"accumulated", arrays_of(terms.accumulated), false, true},
                                 {"entrained", entrained, true}};
  for (const auto* const kind : accumulator_kinds(settings)) {
    std::ranges::copy(kind->state(settings), std::back_inserter(groups));
  }
  return groups;
}

double saved_bytes_a_cell(const Settings& settings) {
  std::size_t bytes = 0;
  for (const StateGroup& group : state_groups(Terms(settings), settings)) {
    bytes += group.arrays.size() * bytes_in(group.wide ? Precision::float64 : settings.compute.precision);
  }
  return static_cast<double>(bytes);
}

DeviceState::DeviceState(const Batch& batch)
    : batch_(batch), groups_(state_groups(batch.terms, batch.settings())) {
  for (const StateGroup& group : groups_) {
    planes_[group.name] =
        batch.allocate(static_cast<int>(group.arrays.size()),
                       group.wide ? widest_precision(batch.device.info()) : batch.precision);
  }
}

SavedState DeviceState::save(std::size_t slot) const {
  SavedState saved;
  for (const StateGroup& group : groups_) {
    for (int plane = 0; const ArrayInfo& array : group.arrays) {
      saved.push_back({array, batch_.read(planes_.at(group.name), slot, plane++)});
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
      if (values.size() != batch_.grid.cell_count()) {
        throw InputError("the checkpoint is damaged: it has no {} on the run's grid", array.name);
      }
      batch_.write(planes_.at(group.name), slot, plane++, values);
    }
  }
  return beginning;
}

}  // namespace swsim
