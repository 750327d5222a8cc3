#include "sim/model/filter_weights.hpp"

#include <cmath>
#include <numeric>

namespace swsim {
namespace {

/// Shapiro (1970): the identity less `order` passes of (−1/4, 1/2, −1/4), whose response is sin²(kΔ/2).
std::vector<double> shapiro_weights(int order) {
  std::vector<double> weights{-1.0};
  for (int pass = 0; pass < order; ++pass) {
    std::vector<double> wider(weights.size() + 2);
    for (std::size_t n = 0; n < weights.size(); ++n) {
      wider[n] -= weights[n] / 4;
      wider[n + 1] += weights[n] / 2;
      wider[n + 2] -= weights[n] / 4;
    }
    weights = wider;
  }
  weights[order] += 1;
  return weights;
}

std::vector<double> gaussian_weights(double sigma_cells) {
  const auto radius = static_cast<int>(std::floor(4 * sigma_cells + 0.5));
  std::vector<double> weights;
  for (int n = -radius; n <= radius; ++n) {
    weights.push_back(std::exp(-0.5 * std::pow(n / sigma_cells, 2)));
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) {
    weight /= total;
  }
  return weights;
}

}  // namespace

std::vector<double> axis_weights(const FilterSpec& filter) {
  switch (filter.shape) {
    case FilterShape::shapiro:
      return shapiro_weights(filter.order);
    case FilterShape::gaussian:
      return gaussian_weights(filter.sigma_cells);
    default:
      return filter.rows.at(0);
  }
}

}  // namespace swsim
