#include "sim/model/stratification.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/core/errors.hpp"
#include "sim/model/grid.hpp"

namespace swsim {
namespace {

constexpr int mode_levels = 400;

/// In m/s², rising downward from 0. The coefficients of expansion are fits in temperature and depth.
Field buoyancy_deficits(const FittedProfile& profile, double gravity_m_s2) {
  constexpr double heat_capacity_j_kg_k = 3990;
  Field deficits{0};
  for (std::size_t n = 1; n < profile.levels.size(); ++n) {
    const auto& above = profile.levels[n - 1];
    const auto& below = profile.levels[n];
    const double z = (above.depth_m + below.depth_m) / 2;
    const double t = (above.temperature_c + below.temperature_c) / 2;
    const double alpha = 5.3e-5 + 1.28e-5 * t - 1.2e-7 * t * t + z * (2.7e-8 - 6.5e-10 * t);
    const double beta = 7.85e-4 - 2.2e-6 * t - 9e-9 * z;
    const double adiabatic_k =
        profile.is_potential_temperature
            ? 0
            : gravity_m_s2 * alpha * (t + 273.15) / heat_capacity_j_kg_k * (below.depth_m - above.depth_m);
    const double rise = beta * (below.salinity - above.salinity) -
                        alpha * (below.temperature_c - above.temperature_c - adiabatic_k);
    deficits.push_back(deficits.back() + gravity_m_s2 * std::max(rise, 0.0));
  }
  return deficits;
}

double value_at_depth(const FittedProfile& profile, const Field& values, double depth_m) {
  const auto& levels = profile.levels;
  const auto n = std::clamp<std::size_t>(
      std::ranges::upper_bound(levels, depth_m, {}, &FittedProfile::Level::depth_m) - levels.begin(), 1,
      levels.size() - 1);
  const double share = (depth_m - levels[n - 1].depth_m) / (levels[n].depth_m - levels[n - 1].depth_m);
  return std::lerp(values[n - 1], values[n], std::clamp(share, 0.0, 1.0));
}

/// The vertical velocity of the first mode at even depths, ends included, scaled so that its greatest is c².
/// It takes powers of the inverse of w'' = -N²w.
Field first_mode(const Field& jumps_m_s2, double spacing_m) {
  Field w(mode_levels + 1, 1);
  for (int power = 0; power < 50; ++power) {
    const double greatest = std::ranges::max(w);
    Field next(w.size());
    double slope = 0;
    for (int n = 1; n <= mode_levels; ++n) {
      slope -= jumps_m_s2[n - 1] * w[n - 1] / greatest;
      next[n] = next[n - 1] + slope * spacing_m;
    }
    for (int n = 0; n <= mode_levels; ++n) {
      w[n] = next[n] - next.back() * n / mode_levels;
    }
  }
  return w;
}

}  // namespace

double fit_layers(Settings& settings, double depth_m) {
  LayerSettings& layers = settings.layers;
  const FittedProfile& profile = layers.profile;
  const double gravity_m_s2 = settings.physics.gravity_m_s2;
  const Field deficits = buoyancy_deficits(profile, gravity_m_s2);
  const double spacing_m = depth_m / mode_levels;
  Field jumps_m_s2(mode_levels);
  for (int n = 1; n < mode_levels; ++n) {
    jumps_m_s2[n] = value_at_depth(profile, deficits, (n + 0.5) * spacing_m) -
                    value_at_depth(profile, deficits, (n - 0.5) * spacing_m);
  }
  if (std::ranges::max(jumps_m_s2) <= 0) {
    throw InputError(
        "layers.profile: its water does not get denser with depth, down to {:.4g} m. Check its columns, or "
        "leave out `layers` for a sea of one layer",
        depth_m);
  }
  const Field w = first_mode(jumps_m_s2, spacing_m);
  const double speed2_m2_s2 = std::ranges::max(w);
  if (!settings.given.contains("layers.upper_thickness")) {
    double mean_square = 0;
    for (int n = 0; n < mode_levels; ++n) {
      mean_square += std::pow(w[n + 1] - w[n], 2) / mode_levels;
    }
    layers.upper_thickness_m = depth_m / (1 + w[1] * w[1] / mean_square);
  } else if (layers.upper_thickness_m >= depth_m) {
    throw InputError("layers.upper_thickness: it is not less than the profile's depth, {:.4g} m", depth_m);
  }
  const double upper_m = layers.upper_thickness_m;
  const double jump_m_s2 =
      speed2_m2_s2 / upper_m * (layers.reduced_gravity ? 1 : depth_m / (depth_m - upper_m));
  const auto [top_m, t, salinity] = profile.levels.front();
  const double light =
      1028.14 - 0.0735 * t - 0.00469 * t * t + (0.802 - 0.002 * t) * (salinity - 35);  // Mamayev (1975)
  layers.density_kg_m3 = {light, light / (1 - jump_m_s2 / gravity_m_s2)};
  if (!settings.given.contains("layers.min_thickness")) {
    layers.min_thickness_m = std::min(10.0, upper_m / 10);
  }
  return std::sqrt(speed2_m2_s2);
}

}  // namespace swsim
