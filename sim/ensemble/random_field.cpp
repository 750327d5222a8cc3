#include "sim/ensemble/random_field.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/model/filter_weights.hpp"
#include "sim/solver/convolution.hpp"

namespace swsim {
namespace {

/// The noise is made on a periodic domain, so that filtering leaves every cell the same variance. Between
/// walls, that domain has extra cells, so that opposite walls are not correlated.
int noise_period(int cells, bool periodic, double length_cells) {
  return periodic ? cells : cells + static_cast<int>(std::ceil(std::min(3 * length_cells, 2.0 * cells)));
}

/// A Gaussian filter, wrapped around the period and scaled to keep the variance of white noise. Filtered
/// noise has the correlation of the filter convolved with itself, so sigma is half the correlation length.
AxisFilter correlating_filter(double length_cells, int period) {
  const double sigma_cells = std::min<double>(length_cells / 2, period);  // a wider one is no flatter
  const auto bell = axis_weights({.shape = FilterShape::gaussian, .sigma_cells = sigma_cells, .rows = {}});
  std::vector<double> weights(std::min<std::size_t>(bell.size(), period));
  const std::size_t turn = weights.size() - (bell.size() / 2 - weights.size() / 2) % weights.size();
  for (std::size_t n = 0; n < bell.size(); ++n) {
    weights[(n + turn) % weights.size()] += bell[n];
  }
  const double norm = std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0));
  std::ranges::for_each(weights, [norm](double& weight) { weight /= norm; });
  return {weights, EdgeRule::wrap};
}

double widest_cell_m(const Grid& grid) {
  double widest_m = 0;
  for (int j = 0; j < grid.ny; ++j) {
    widest_m = std::max(widest_m, grid.dx_m(j));
  }
  return widest_m;
}

}  // namespace

double longest_correlation_m(const Grid& grid) {
  return std::max(grid.nx * widest_cell_m(grid), grid.ny * grid.dy_m());
}

Field correlated_noise(Device& device, const Grid& grid, const RandomStream& stream, double length_m) {
  const double narrowest_m = std::min(grid.dx_m(0), grid.dx_m(grid.ny - 1));
  const int nx = noise_period(grid.nx, grid.periodic_x, length_m / narrowest_m);
  const int ny = noise_period(grid.ny, grid.periodic_y, length_m / grid.dy_m());
  Field noise = stream.normals(static_cast<std::size_t>(nx) * ny);
  const auto row = [&](int j) { return noise.begin() + static_cast<std::ptrdiff_t>(j) * nx; };
  const AxisFilter unchanged{{1.0}};

  // On a sphere, cells narrow towards the pole, so each band of rows of similar width has its own filter
  // along x. Filtering along y then smooths the joins between the bands.
  const auto cell_width_m = [&](int j) {
    const int nearest_edge = j - grid.ny < ny - j ? grid.ny - 1 : 0;
    return grid.dx_m(j < grid.ny ? j : nearest_edge);
  };
  constexpr double band_tolerance = 0.1;
  for (int first = 0, end = 0; first < ny; first = end) {
    while (end < ny && std::abs(cell_width_m(end) / cell_width_m(first) - 1) < band_tolerance) {
      ++end;
    }
    const auto along_x = correlating_filter(length_m / cell_width_m((first + end) / 2), nx);
    std::ranges::copy(convolve(device, Field(row(first), row(end)), nx, end - first, along_x, unchanged),
                      row(first));
  }
  noise = convolve(device, noise, nx, ny, unchanged, correlating_filter(length_m / grid.dy_m(), ny));

  Field cropped;
  cropped.reserve(grid.cell_count());
  for (int j = 0; j < grid.ny; ++j) {
    cropped.insert(cropped.end(), row(j), row(j) + grid.nx);
  }
  return cropped;
}

}  // namespace swsim
