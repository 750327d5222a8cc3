// The arrays that a member needs to carry on with the same bits.
#pragma once

#include <map>
#include <numeric>

#include "sim/solver/batch.hpp"

namespace swsim {

/// Arrays that lie in one buffer: a plane each, or else lists, end to end for each member in turn.
struct StateGroup {
  std::string name;
  std::vector<ArrayInfo> arrays;
  bool wide = false;                        ///< in the device's widest precision, whatever the run's
  bool may_begin_late = false;              ///< its arrays may be missing from a checkpoint
  std::vector<std::size_t> list_lengths{};  ///< of each array, if they are lists

  /// Of all its lists together.
  std::size_t list_values() const { return std::reduce(list_lengths.begin(), list_lengths.end()); }
};

/// The one list from which state is allocated, saved, restored and sized.
std::vector<StateGroup> state_groups(const Terms& terms, const Settings& settings);

/// The size of one member's saved state, at most.
struct StateSize {
  explicit StateSize(const Settings& settings);
  double bytes(const Grid& grid) const {
    return static_cast<double>(bytes_a_cell * grid.cell_count() + list_bytes);
  }

  std::size_t bytes_a_cell = 0;
  std::size_t most_bytes_a_cell = 0;  ///< in any one buffer
  std::size_t list_bytes = 0;
};

class DeviceState {
 public:
  explicit DeviceState(const Batch& batch);

  /// By the name of a group. One that the run lacks has a null buffer.
  Planes& operator[](const std::string& group) { return planes_[group]; }
  const Planes& operator[](const std::string& group) const { return planes_.at(group); }

  /// Keeps a copy of everything on the device, to which `rewind` goes back.
  void mark();
  void rewind();

  SavedState save(std::size_t slot) const;
  /// Passes over saved arrays that this run has no use for. Returns the names of those that begin now, and
  /// throws InputError if any other is missing.
  std::vector<std::string> restore(std::size_t slot, const SavedState& saved) const;

 private:
  Planes allocate(const StateGroup& group) const;
  Region region_of_list(const StateGroup& group, std::size_t slot, int list) const;

  const Batch& batch_;
  std::vector<StateGroup> groups_;
  std::map<std::string, Planes> planes_;
  std::map<std::string, Planes> marked_;
};

}  // namespace swsim
