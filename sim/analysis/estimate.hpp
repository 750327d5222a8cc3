#pragma once

#include <cmath>

#include "sim/analysis/statistics/cell_statistics.hpp"

namespace swsim {

/// A modelled value: a run's own, or the mean of an ensemble's members with their scatter. NaN stands for
/// none.
struct Estimate {
  double mean = NAN;
  double spread = NAN;  ///< the standard deviation; this and the range only for an ensemble
  double least = NAN;
  double most = NAN;

  /// Of one value for each member, with NaN for those that have none. Surface heights need the ground's,
  /// which stands for the dry members.
  static Estimate of(std::vector<double> members, double ground_m = NAN) {
    fill_dry_members(members, WhenDry::on_ground, ground_m);
    CellSample sample;
    sample.assign(members);
    return members.size() == 1
               ? Estimate{sample.mean()}
               : Estimate{sample.mean(), sample.standard_deviation(), sample.minimum(), sample.maximum()};
  }

  Estimate raised(double by) const { return {mean + by, spread, least + by, most + by}; }
};

}  // namespace swsim
