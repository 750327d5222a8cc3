#pragma once

#include <array>
#include <cmath>

#include "sim/analysis/statistics/cell_statistics.hpp"

namespace swsim {

/// It takes this many members for the range that holds 80% of them to differ from that of all.
inline constexpr std::size_t least_for_quantiles = 10;

/// A modelled value: a run's own, or the mean of an ensemble's members with their scatter. NaN stands for
/// none.
struct Estimate {
  double mean = NAN;
  double spread = NAN;  ///< the standard deviation; this and the range only for an ensemble
  double least = NAN;
  double most = NAN;
  std::array<double, 2> likely{NAN, NAN};  ///< the 10% and 90% quantiles, of many members

  /// Of one value for each member, with NaN for those that have none. Surface heights need the ground's,
  /// which stands for the dry members.
  static Estimate of(std::vector<double> members, double ground_m = NAN) {
    fill_dry_members(members, WhenDry::on_ground, ground_m);
    CellSample sample;
    sample.assign(members);
    if (members.size() == 1) {
      return {sample.mean()};
    }
    Estimate found{sample.mean(), sample.standard_deviation(), sample.minimum(), sample.maximum()};
    if (members.size() >= least_for_quantiles) {
      found.likely = {sample.quantile(0.1, GapRank::unranked), sample.quantile(0.9, GapRank::unranked)};
    }
    return found;
  }

  Estimate raised(double by) const {
    return {mean + by, spread, least + by, most + by, {likely[0] + by, likely[1] + by}};
  }
};

}  // namespace swsim
