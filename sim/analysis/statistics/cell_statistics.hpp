// Statistics of one cell's values over the members.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "sim/analysis/dry_members.hpp"
#include "sim/io/results/meaning.hpp"

namespace swsim {

/// Each result is NaN where the members that have a value are too few.
class CellSample {
 public:
  /// One value for each member, with NaN for a member that has none. The rule may give the dry ones a value.
  void assign(std::span<const double> values, WhenDry rule = WhenDry::absent, double ground_m = NAN);

  /// These four are over the members that have a value. An extreme or a quantile of the surface is NaN where
  /// it falls on a dry member, as in that member's own file.
  double mean() const { return mean_; }
  /// Divides by their count less one.
  double standard_deviation() const;
  double minimum() const;
  double maximum() const;

  /// The share of all members that are above the threshold. A dry one never is.
  double share_above(double threshold) const;
  /// Linear between the two nearest ranks, as NumPy's default. NaN where it falls among members with no
  /// value.
  double quantile(double probability, GapRank gaps);

 private:
  double unless_dry(double value) const { return value == dry_surface_m_ ? NAN : value; }

  std::vector<double> given_;
  std::vector<double> present_;  ///< without gaps, and with the dry members that the rule counts
  double dry_surface_m_ = NAN;
  double mean_ = 0;
  bool sorted_ = false;
};

}  // namespace swsim
