#include "sim/analysis/assimilate/bounded_update.hpp"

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
      const double usual = ground_.rule == WhenDry::still ? 0 : sums[column] / std::fmax(counts[column], 1);
      values.values[n] = has_ground(column) ? ground_.heights_m[column] : usual;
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

double BoundedUpdate::bounded(double value, std::size_t column, bool was_gap) const {
  const auto& dry_m = ground_.dry_thickness_m;
  if (has_ground(column) && dry_m) {
    return value <= ground_.heights_m[column] + (was_gap ? *dry_m : 0) ? NAN : value;
  }
  if (was_gap) {
    return NAN;
  }
  if (traits_.water_depth && dry_m) {
    return value > *dry_m ? value : 0;
  }
  if (has_ground(column)) {
    return std::fmax(value, ground_.heights_m[column]);
  }
  return traits_.non_negative ? std::fmax(value, 0) : value;
}

void BoundedUpdate::finish() {
  for (std::size_t n = 0; n < values_.values.size(); ++n) {
    values_.values[n] = bounded(values_.values[n], n % values_.columns, was_gap_[n]);
  }
}

}  // namespace swsim
