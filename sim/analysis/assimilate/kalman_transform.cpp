#include "sim/analysis/assimilate/kalman_transform.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace swsim {
namespace {

double dot_product(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Matrix as_column(const std::vector<double>& values) {
  Matrix column(values.size(), 1);
  column.values = values;
  return column;
}

/// The products of one member's anomalies with those of each member, and with the innovations.
std::pair<std::vector<double>, double> products_with(const ScaledReadings& readings, std::size_t member) {
  Matrix own(readings.anomalies.rows, 1);
  for (std::size_t row = 0; row < own.rows; ++row) {
    own.values[row] = readings.anomalies(row, member);
  }
  return {transposed_product(readings.anomalies, own).values, dot_product(own.values, readings.innovations)};
}

/// Fewer readings with the same effect, but for anomalies whose squares sum to under `negligible`. This is a
/// pivoted Cholesky factor of YᵀY for the anomalies Y, so each reading that it keeps costs one pass over Y.
ScaledReadings principal_readings(const ScaledReadings& readings, double negligible) {
  const std::size_t members = readings.anomalies.columns;
  ScaledReadings strong{Matrix(0, members), {}};
  std::vector<double> left(members);  // each member's squares that the factor does not yet hold
  for (std::size_t row = 0; row < readings.anomalies.rows; ++row) {
    const auto values = readings.anomalies.row(row);
    if (dot_product(values, values) > negligible / 2 / readings.anomalies.rows) {
      strong.append(values, readings.innovations[row]);
      std::ranges::transform(left, values, left.begin(),
                             [](double sum, double one) { return sum + one * one; });
    }
  }
  const auto total_left = [&] { return std::reduce(left.begin(), left.end()); };
  const double enough = std::max(negligible / 2, 1e-14 * total_left());  // or mere rounding
  ScaledReadings kept{Matrix(0, members), {}};
  while (total_left() > enough && kept.anomalies.rows < std::min(members, strong.anomalies.rows)) {
    const std::size_t pivot = std::ranges::max_element(left) - left.begin();
    auto [row, innovation] = products_with(strong, pivot);
    const auto [held, held_innovation] = products_with(kept, pivot);
    const double scale = 1 / std::sqrt(left[pivot]);
    for (std::size_t member = 0; member < members; ++member) {
      row[member] = scale * (row[member] - held[member]);
      left[member] -= row[member] * row[member];
    }
    kept.append(row, scale * (innovation - held_innovation));
  }
  return kept;
}

/// Yᵀd, for the anomalies Y and the innovations d: how the readings pull on each member.
std::vector<double> pull_of(const ScaledReadings& readings) {
  return transposed_product(readings.anomalies, as_column(readings.innovations)).values;
}

}  // namespace

void ScaledReadings::append(std::span<const double> member_anomalies, double innovation) {
  anomalies.values.insert(anomalies.values.end(), member_anomalies.begin(), member_anomalies.end());
  anomalies.columns = member_anomalies.size();
  ++anomalies.rows;
  innovations.push_back(innovation);
}

void ScaledReadings::append(const ScaledReadings& other, double weight) {
  const auto scaled = [factor = std::sqrt(weight)](double value) { return factor * value; };
  std::ranges::transform(other.anomalies.values, std::back_inserter(anomalies.values), scaled);
  std::ranges::transform(other.innovations, std::back_inserter(innovations), scaled);
  anomalies.rows = innovations.size();
  anomalies.columns = other.anomalies.columns;
}

// This is the singular value decomposition of the anomalies, from whichever of their two squares is smaller.
ScaledReadings orthogonalised(const ScaledReadings& readings) {
  const Matrix& anomalies = readings.anomalies;
  const Matrix innovations = as_column(readings.innovations);
  const Matrix by_member = transposed(anomalies);
  if (anomalies.rows <= anomalies.columns) {
    const Matrix rotation = eigenpairs_of_symmetric(matrix_product(anomalies, by_member)).vectors;
    return {matrix_product(rotation, anomalies), matrix_product(rotation, innovations).values};
  }
  auto [squares, directions] = eigenpairs_of_symmetric(matrix_product(by_member, anomalies));
  std::vector<double> projected = matrix_product(directions, matrix_product(by_member, innovations)).values;
  for (std::size_t row = 0; row < directions.rows; ++row) {
    const double length =
        squares[row] > 1e-15 * squares[0] ? std::sqrt(squares[row]) : 0;  // or mere rounding
    std::ranges::for_each(directions.row(row), [length](double& value) { value *= length; });
    projected[row] = length > 0 ? projected[row] / length : 0;
  }
  return {directions, projected};
}

EnsembleTransform::EnsembleTransform(const ScaledReadings& readings, double negligible) {
  const std::size_t members = readings.anomalies.columns;
  const double degrees_of_freedom = members - 1.0;
  ScaledReadings kept =
      negligible > 0 ? principal_readings(readings, negligible * degrees_of_freedom) : readings;
  // The ignored readings hardly narrow the spread, but their pull on the mean is of first order, and is kept.
  std::vector<double> weak_pull = pull_of(readings);
  std::ranges::transform(weak_pull, pull_of(kept), weak_pull.begin(),
                         [&](double all, double strong) { return (all - strong) / degrees_of_freedom; });
  shift_ = as_column(weak_pull);

  // Orthogonal readings act independently, each as in a filter of one variable.
  kept = kept.innovations.empty() ? kept : orthogonalised(kept);
  contraction_ = std::move(kept.anomalies);
  for (std::size_t n = 0; n < contraction_.rows; ++n) {
    const auto row = contraction_.row(n);
    const double variance = dot_product(row, row) / degrees_of_freedom + 1;  // the members' plus the error's
    const double gain = (kept.innovations[n] - dot_product(row, weak_pull)) / variance / degrees_of_freedom;
    const double scale = 1 / std::sqrt((variance + std::sqrt(variance)) * degrees_of_freedom);
    for (std::size_t member = 0; member < members; ++member) {
      shift_.values[member] += gain * row[member];
      row[member] *= scale;
    }
  }
}

Matrix EnsembleTransform::increments(const Matrix& anomalies, const Multiply& multiply) const {
  Matrix changes(anomalies.rows, anomalies.columns);
  if (changes_nothing()) {
    return changes;
  }
  if (contraction_.rows > 0) {
    changes = multiply(contraction_, multiply(transposed(contraction_), anomalies));
  }
  const Matrix shifts = transposed_product(shift_, anomalies);
  for (std::size_t member = 0; member < changes.rows; ++member) {
    std::ranges::transform(shifts.values, changes.row(member), changes.row(member).begin(), std::minus{});
  }
  return changes;
}

double localisation_weight(double distance, double radius) {
  const double r = 2 * distance / radius;
  if (r <= 1) {
    return 1 + r * r * (-5.0 / 3 + r * (5.0 / 8 + r * (0.5 - r / 4)));
  }
  return r >= 2 ? 0 : std::pow(2 - r, 4) * (r * r + 2 * r - 0.5) / (12 * r);
}

}  // namespace swsim
