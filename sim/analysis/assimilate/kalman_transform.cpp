#include "sim/analysis/assimilate/kalman_transform.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/analysis/dense_algebra.hpp"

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

}  // namespace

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

// Orthogonal readings act independently, each as in a filter of one variable.
Matrix increment_weights(const ScaledReadings& readings) {
  const auto [anomalies, innovations] = orthogonalised(readings);
  const double degrees_of_freedom = anomalies.columns - 1.0;
  Matrix changes(anomalies.rows, anomalies.columns);
  for (std::size_t row = 0; row < anomalies.rows; ++row) {
    // The members' variance plus that of the error, which is 1.
    const double variance = dot_product(anomalies.row(row), anomalies.row(row)) / degrees_of_freedom + 1;
    const double shift = innovations[row] / variance;
    const double contraction = 1 / (variance + std::sqrt(variance));
    for (std::size_t member = 0; member < anomalies.columns; ++member) {
      changes(row, member) = (shift - contraction * anomalies(row, member)) / degrees_of_freedom;
    }
  }
  return matrix_product(transposed(anomalies), changes);
}

double localisation_weight(double distance, double radius) {
  const double r = 2 * distance / radius;
  if (r <= 1) {
    return 1 + r * r * (-5.0 / 3 + r * (5.0 / 8 + r * (0.5 - r / 4)));
  }
  return r >= 2 ? 0 : std::pow(2 - r, 4) * (r * r + 2 * r - 0.5) / (12 * r);
}

}  // namespace swsim
