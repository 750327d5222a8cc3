#include "sim/analysis/bounded_update.hpp"

#include <cmath>

namespace swsim {

BoundedUpdate::BoundedUpdate(Matrix& values, const ValueTraits& traits, Ground ground, double inflation)
    : values_(values),
      traits_(traits),
      ground_(std::move(ground)),
      was_gap_(values.values.size()),
      anomalies_(values.rows, values.columns) {
  std::vector<double> sums(values.columns);
  std::vector<double> counts(values.columns);
  for (std::size_t n = 0; n < values.values.size(); ++n) {
    was_gap_[n] = std::isnan(values.values[n]);
    if (!was_gap_[n]) {
      sums[n % values.columns] += values.values[n];
      ++counts[n % values.columns];
    }
  }
  for (std::size_t n = 0; n < values.values.size(); ++n) {
    if (was_gap_[n]) {
      const std::size_t column = n % values.columns;
      values.values[n] =
          has_ground(column) ? ground_.heights_m[column] : sums[column] / std::fmax(counts[column], 1);
    }
  }
  const std::vector<double> means = column_means(values);
  for (std::size_t member = 0; member < values.rows; ++member) {
    for (std::size_t column = 0; column < values.columns; ++column) {
      const double anomaly = values(member, column) - means[column];
      anomalies_(member, column) = inflation * anomaly;
      values(member, column) += (inflation - 1) * anomaly;
    }
  }
}

bool BoundedUpdate::has_ground(std::size_t column) const {
  return traits_.surface_height && !std::isnan(ground_.heights_m[column]);
}

void BoundedUpdate::finish() {
  for (std::size_t member = 0; member < values_.rows; ++member) {
    for (std::size_t column = 0; column < values_.columns; ++column) {
      double& value = values_(member, column);
      bool is_gap = was_gap_[member * values_.columns + column];
      if (has_ground(column) && ground_.dry_thickness_m) {
        is_gap = value <= ground_.heights_m[column] + (is_gap ? *ground_.dry_thickness_m : 0);
      } else if (traits_.water_depth && ground_.dry_thickness_m) {
        value = value > *ground_.dry_thickness_m ? value : 0;
      } else if (has_ground(column) || traits_.non_negative) {
        value = std::fmax(value, has_ground(column) ? ground_.heights_m[column] : 0);
      }
      value = is_gap ? NAN : value;
    }
  }
}

}  // namespace swsim
