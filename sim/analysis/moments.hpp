#pragma once

#include <vector>

#include "sim/model/state.hpp"

namespace swsim {

/// Statistics of each cell over the fields added so far. A cell counts only the fields that have no
/// `fill_value` there, and its results are `fill_value` where those are too few.
class Moments {
 public:
  /// `thresholds` rise.
  Moments(std::size_t cells, std::vector<double> thresholds);
  static std::size_t bytes_for(std::size_t cells, std::size_t thresholds);

  void add(const RealArray& field);

  Field mean() const { return where_counted(mean_); }
  /// Divides by the count less one.
  Field standard_deviation() const;
  Field minimum() const { return where_counted(minimum_); }
  Field maximum() const { return where_counted(maximum_); }
  /// The share of fields that are above each threshold: by threshold, then by cell.
  Field exceedance() const;

 private:
  template <typename Real>
  void add_values(const std::vector<Real>& values);
  Field where_counted(Field values) const;

  std::vector<double> thresholds_;
  std::vector<int> count_;
  Field mean_;
  Field squares_;  ///< the sum of squared departures from the mean
  Field minimum_;
  Field maximum_;
  std::vector<int> above_;
};

}  // namespace swsim
