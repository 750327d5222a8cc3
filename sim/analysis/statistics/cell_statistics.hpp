// Statistics of one cell's values over the members.
#pragma once

#include <span>
#include <vector>

#include "sim/io/results/meaning.hpp"

namespace swsim {

/// Each result is NaN where the members that have a value are too few.
class CellSample {
 public:
  /// One value for each member, with NaN for a member that has none, as where it is dry.
  void assign(std::span<const double> values);

  /// These four are over the members that have a value.
  double mean() const { return mean_; }
  /// Divides by their count less one.
  double standard_deviation() const;
  double minimum() const;
  double maximum() const;

  /// The share of all members, with a value or not, that are above the threshold.
  double share_above(double threshold) const;
  /// Linear between the two nearest ranks, as NumPy's default. NaN where it falls among members with no
  /// value.
  double quantile(double probability, GapRank gaps);

 private:
  std::vector<double> present_;
  std::size_t members_ = 0;
  double mean_ = 0;
  bool sorted_ = false;
};

}  // namespace swsim
