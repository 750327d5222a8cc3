#pragma once

#include "sim/model/state.hpp"

namespace swsim {

/// One member's energy budget over the open interval, from samples of its powers joined by straight lines.
class EnergyLedger {
 public:
  /// The first sample opens the first interval.
  void add_sample(double time_s, const Diagnostics& now);
  bool is_open() const { return entries_.newest.time_s >= 0; }
  double newest_time_s() const { return entries_.newest.time_s; }
  /// For what happens at an instant, such as smoothing.
  void add_loss(const Diagnostics& before, const Diagnostics& after);
  /// Gives the means up to the newest sample, which are 0 over no time, and opens the next interval.
  EnergyBudget close();

  SavedArray save() const;
  /// A checkpoint with no ledger leaves this one empty.
  void restore(const SavedState& saved);

 private:
  struct Mark {
    double time_s = -1;  ///< negative before the first sample
    double energy_j = 0;
    double zone_energy_j = 0;
  };
  struct Entries {
    Mark opening;
    Mark newest;
    Powers newest_w{};
    Powers work_j{};
    std::array<double, 2> mixing_loss_j{};  ///< so far, at the opening and at the newest sample
  } entries_;
};

}  // namespace swsim
