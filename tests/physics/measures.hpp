// Numbers drawn from sampled curves and fields.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "sim/model/grid.hpp"

namespace swsim::test {

using std::numbers::pi;

inline double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

inline double rms_of(const std::vector<double>& values) {
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                   static_cast<double>(values.size()));
}

/// NaN, which marks land, is passed over. A field of nothing else gives NaN.
inline double largest_size(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), std::nan(""),
                         [](double largest, double value) { return std::fmax(largest, std::abs(value)); });
}

inline std::vector<double> difference(std::vector<double> a, const std::vector<double>& b) {
  std::ranges::transform(a, b, a.begin(), std::minus{});
  return a;
}

inline std::vector<double> row_of(const Field& field, const Grid& grid, int j) {
  const auto first = field.begin() + static_cast<std::ptrdiff_t>(grid.index(0, j));
  return {first, first + grid.nx};
}

/// `formula(x, y)` at each cell's centre.
template <typename Formula>
Field at_centres(const Grid& grid, Formula formula) {
  Field values;
  for (int j = 0; j < grid.ny; ++j) {
    for (int i = 0; i < grid.nx; ++i) {
      values.push_back(formula(grid.x_centre(i), grid.y_centre(j)));
    }
  }
  return values;
}

/// The fractional index at which the parabola through sample `n` and its neighbours turns.
inline double turning_point(const std::vector<double>& values, std::size_t n) {
  const double before = values.at(n - 1);
  const double after = values.at(n + 1);
  return static_cast<double>(n) + (before - after) / (2 * (before - 2 * values[n] + after));
}

/// The fractional index of the value that is largest in size.
inline double crest_of(const std::vector<double>& values) {
  const auto crest = std::ranges::max_element(values, {}, [](double value) { return std::abs(value); });
  return turning_point(values, crest - values.begin());
}

/// The least-squares rise of `values` from one sample to the next.
inline double slope_of(const std::vector<double>& values) {
  const double middle = static_cast<double>(values.size() - 1) / 2;
  double moment = 0;
  double spread = 0;
  for (std::size_t n = 0; n < values.size(); ++n) {
    const double offset = static_cast<double>(n) - middle;
    moment += offset * values[n];
    spread += offset * offset;
  }
  return moment / spread;
}

}  // namespace swsim::test
