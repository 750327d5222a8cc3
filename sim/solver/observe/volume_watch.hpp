// The host's side of the volume budget, which the steps add up in a run with sources.
#pragma once

#include "sim/model/series.hpp"
#include "sim/solver/device_state.hpp"

namespace swsim {

StateGroup budget_state(const Terms& terms);

class VolumeWatch {
 public:
  VolumeWatch(const Batch& batch, const DeviceState& state);

  /// Adds each slot's budget to its row. The first call opens the budget.
  void fill_in(std::vector<SeriesRow>& rows);
  /// As the member's step is halved.
  void halve(std::size_t slot) const;

  void save(std::size_t slot, SavedState& saved) const;
  void restore(std::size_t slot, const SavedState& saved);

 private:
  const Batch& batch_;
  const Planes& sums_;
  std::vector<std::string> entries_ = batch_.terms.budget_entries();
  Buffer rows_;
  Buffer totals_;
  std::vector<std::optional<double>> opening_m3_;  ///< by slot: the volume, less all that had entered
};

/// Adds up `lists` lists for each member, each with a wide value for each held row. `rows` has room for the
/// whole grid's, and the totals come by way of the buffer `totals`.
Field totals_of_rows(const Batch& batch, const Buffer& rows, std::size_t lists, const Buffer& totals);

/// As VolumeWatch::halve, for any running sums: `runs` pairs of means and leads, each `run` long, from the
/// value `first` on.
void halve_running_sums(const Batch& batch, std::size_t slot, const Buffer& sums, std::size_t first, int run,
                        std::size_t runs);

}  // namespace swsim
