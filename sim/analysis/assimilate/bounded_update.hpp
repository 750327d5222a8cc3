// Prepares results for a linear update, and makes them physical again afterwards.
#pragma once

#include "sim/analysis/dry_members.hpp"
#include "sim/analysis/matrix.hpp"
#include "sim/io/results/meaning.hpp"

namespace swsim {

/// The filter needs a number from every member. So a dry member has its surface on the ground and no current,
/// as in statistics, and any other gap takes the mean of the members that have a value.
class BoundedUpdate {
 public:
  struct Ground {
    std::vector<double> heights_m{};          ///< of each column; needed for surface heights only
    std::optional<double> dry_thickness_m{};  ///< absent where cells cannot dry
    WhenDry rule = WhenDry::absent;
  };

  /// `values` has a row for each member, and must outlive this. Fills its gaps and inflates its spread.
  BoundedUpdate(Matrix& values, const ValueTraits& traits, Ground ground, double inflation);

  /// Departures from the mean, before any increment is added to the values.
  const Matrix& anomalies() const { return anomalies_; }

  /// Raises negative depths to zero, and opens the gaps again. A surface under the ground becomes a gap too.
  void finish();

 private:
  bool has_ground(std::size_t column) const;
  double bounded(double value, std::size_t column, bool was_gap) const;

  Matrix& values_;
  ValueTraits traits_;
  Ground ground_;
  std::vector<bool> was_gap_;
  Matrix anomalies_;
};

}  // namespace swsim
