#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace swsim {

/// Dense, by rows.
struct Matrix {
  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), values(row_count * column_count) {}

  double& operator()(std::size_t row, std::size_t column) { return values[row * columns + column]; }
  double operator()(std::size_t row, std::size_t column) const { return values[row * columns + column]; }
  std::span<double> row(std::size_t index) { return std::span(values).subspan(index * columns, columns); }
  std::span<const double> row(std::size_t index) const {
    return std::span(values).subspan(index * columns, columns);
  }

  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<double> values;
};

/// Summing departures from the first row makes the mean of equal values exact.
inline std::vector<double> column_means(const Matrix& matrix) {
  std::vector<double> means(matrix.columns);
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    for (std::size_t column = 0; column < matrix.columns; ++column) {
      means[column] += matrix(row, column) - matrix(0, column);
    }
  }
  for (std::size_t column = 0; column < matrix.columns; ++column) {
    means[column] = matrix(0, column) + means[column] / static_cast<double>(matrix.rows);
  }
  return means;
}

}  // namespace swsim
