// The arrays that a member needs to carry on with the same bits.
#pragma once

#include <map>

#include "sim/solver/batch.hpp"

namespace swsim {

/// Arrays that lie in one buffer, a plane each.
struct StateGroup {
  std::string name;
  std::vector<ArrayInfo> arrays;
  bool wide = false;            ///< in the device's widest precision, whatever the run's
  bool may_begin_late = false;  ///< its arrays may be missing from a checkpoint
};

/// The one list from which state is allocated, saved, restored and sized.
std::vector<StateGroup> state_groups(const Terms& terms, const Settings& settings);

/// Of one member's saved state, at most.
double saved_bytes_a_cell(const Settings& settings);

class DeviceState {
 public:
  explicit DeviceState(const Batch& batch);

  /// By the name of a group.
  Planes& operator[](const std::string& group) { return planes_.at(group); }
  const Planes& operator[](const std::string& group) const { return planes_.at(group); }

  SavedState save(std::size_t slot) const;
  /// Passes over saved arrays that this run has no use for. Returns the names of those that begin now, and
  /// throws InputError if any other is missing.
  std::vector<std::string> restore(std::size_t slot, const SavedState& saved) const;

 private:
  const Batch& batch_;
  std::vector<StateGroup> groups_;
  std::map<std::string, Planes> planes_;
};

}  // namespace swsim
