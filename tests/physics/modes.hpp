// The linear theory of long waves in two layers over a flat bed.
#pragma once

#include <cmath>

#include "sim/model/settings/settings.hpp"

namespace swsim::test {

struct Mode {
  double speed_m_s;
  double interface_over_surface;  ///< eta2 / eta1, which is also the lower layer's share of the transport
};

inline double reduced_gravity_m_s2(const Settings& settings) {
  const auto& density = settings.layers.density_kg_m3;
  return settings.physics.gravity_m_s2 * (1 - density[0] / density[1]);
}

/// The roots of c⁴ − g D c² + g g' H₁ H₂ = 0.
struct Modes {
  Modes(const Settings& settings, double depth_m) {
    const double g = settings.physics.gravity_m_s2;
    const double upper_m = settings.layers.upper_thickness_m;
    const double product = g * reduced_gravity_m_s2(settings) * upper_m * (depth_m - upper_m);
    const double fast_squared = (g * depth_m + std::sqrt(g * depth_m * g * depth_m - 4 * product)) / 2;
    const auto mode = [&](double squared) { return Mode{std::sqrt(squared), 1 - g * upper_m / squared}; };
    surface = mode(fast_squared);
    internal = mode(product / fast_squared);
  }

  /// A stress on the upper layer raises the interface, through `mode`, as it would raise the surface of a
  /// single layer with that mode's speed, times this.
  double interface_response(const Mode& mode) const {
    const double other =
        surface.interface_over_surface + internal.interface_over_surface - mode.interface_over_surface;
    return mode.interface_over_surface * other / (other - mode.interface_over_surface);
  }

  Mode surface{};
  Mode internal{};
};

}  // namespace swsim::test
