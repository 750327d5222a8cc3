#include "sim/analysis/moments.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace swsim {

Moments::Moments(std::size_t cells, std::vector<double> thresholds)
    : thresholds_(std::move(thresholds)),
      count_(cells),
      mean_(cells),
      squares_(cells),
      minimum_(cells, std::numeric_limits<double>::infinity()),
      maximum_(cells, -std::numeric_limits<double>::infinity()),
      above_(cells * thresholds_.size()) {}

std::size_t Moments::bytes_for(std::size_t cells, std::size_t thresholds) {
  return cells * (4 * sizeof(double) + (1 + thresholds) * sizeof(int));
}

/// Welford's (1962) update, which keeps a small spread about a large mean.
template <typename Real>
void Moments::add_values(const std::vector<Real>& values) {
  const std::size_t cells = count_.size();
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const double value = values[cell];
    if (value == fill_value) {
      continue;
    }
    const double departure = value - mean_[cell];
    mean_[cell] += departure / ++count_[cell];
    squares_[cell] += departure * (value - mean_[cell]);
    minimum_[cell] = std::min(minimum_[cell], value);
    maximum_[cell] = std::max(maximum_[cell], value);
    for (std::size_t level = 0; level < thresholds_.size() && value > thresholds_[level]; ++level) {
      ++above_[level * cells + cell];
    }
  }
}

void Moments::add(const RealArray& field) {
  std::visit([this](const auto& values) { add_values(values); }, field);
}

Field Moments::where_counted(Field values) const {
  std::ranges::transform(values, count_, values.begin(),
                         [](double value, int count) { return count > 0 ? value : fill_value; });
  return values;
}

Field Moments::standard_deviation() const {
  Field deviations(count_.size());
  std::ranges::transform(squares_, count_, deviations.begin(), [](double squares, int count) {
    return count > 1 ? std::sqrt(squares / (count - 1)) : fill_value;
  });
  return deviations;
}

Field Moments::exceedance() const {
  Field shares(above_.size());
  for (std::size_t n = 0; n < shares.size(); ++n) {
    const int count = count_[n % count_.size()];
    shares[n] = count > 0 ? static_cast<double>(above_[n]) / count : fill_value;
  }
  return shares;
}

}  // namespace swsim
