#pragma once

#include <cmath>

#include "sim/model/grid.hpp"

namespace swsim {

/// `value` moved by whole periods to lie nearest to `place`. The default period suits longitudes and phases.
inline double wrapped_near(double value, double place, double period = 360) {
  return place + std::remainder(value - place, period);
}

/// On a sphere, along the great circle (the haversine formula).
inline double distance_m(Position from, Position to, bool on_sphere) {
  if (!on_sphere) {
    return std::hypot(to.x - from.x, to.y - from.y);
  }
  const auto haversine = [](double degrees) {
    return std::pow(std::sin(degrees * radians_per_degree / 2), 2);
  };
  const double cosines = std::cos(from.y * radians_per_degree) * std::cos(to.y * radians_per_degree);
  const double sum = haversine(to.y - from.y) + cosines * haversine(to.x - from.x);
  return 2 * earth_radius_m * std::asin(std::sqrt(std::fmin(sum, 1)));
}

}  // namespace swsim
