#include "sim/fields/derived/roughness_drag.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/fields/subgrid/pixel_reader.hpp"

namespace swsim {
namespace {

/// Along each side of a cell. It is fixed, so that a finer relief gives about the same drag.
constexpr int roughness_samples = 4;
constexpr double roughness_wavenumber_per_m = 2 * std::numbers::pi / 10e3;

/// Of the depth within each cell, where land counts as 0.
Field depth_variance_m2(const Settings& settings, const Grid& grid) {
  const Field fine_m = pixel_reader(settings, grid, roughness_samples)({0, grid.nx, 0, grid.ny}).height_m;
  constexpr double weight = 1.0 / (roughness_samples * roughness_samples);
  Field means_m(grid.cell_count());
  Field variances_m2(grid.cell_count());
  std::size_t sample = 0;
  for (int j = 0; j < grid.ny * roughness_samples; ++j) {
    for (int i = 0; i < grid.nx * roughness_samples; ++i) {
      const std::size_t cell = grid.index(i / roughness_samples, j / roughness_samples);
      const double depth_m = std::max(-fine_m[sample++], 0.0);
      means_m[cell] += weight * depth_m;
      variances_m2[cell] += weight * depth_m * depth_m;
    }
  }
  std::ranges::transform(variances_m2, means_m, variances_m2.begin(), [](double mean_square, double mean) {
    return std::max(mean_square - mean * mean, 0.0);
  });
  return variances_m2;
}

}  // namespace

SharedSource RoughnessDrag::drag_for(const Settings& settings, const SharedBed& bed,
                                     const SharedSource& frequency) {
  const auto uniform = settings.fields.constant("physics.roughness_drag");
  if (uniform == 0) {
    return nullptr;
  }
  const SharedField variances_m2 =
      variances_.get(bed, [&] { return std::make_shared<const Field>(depth_variance_m2(settings, grid_)); });
  Field drag_m_s = uniform ? Field(grid_.cell_count(), *uniform) : *frequency->at(0);
  for (std::size_t cell = 0; cell < drag_m_s.size(); ++cell) {
    drag_m_s[cell] *= roughness_wavenumber_per_m / 2 * (*variances_m2)[cell];
  }
  return std::make_shared<const FieldSource>(std::move(drag_m_s));
}

}  // namespace swsim
