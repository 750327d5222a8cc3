// The `grid` section of a config.
#pragma once

#include <array>
#include <string>

namespace swsim {

/// A place: longitude and latitude in degrees on a sphere, eastings and northings in metres on a plane.
struct Position {
  double x = 0;
  double y = 0;
  bool operator==(const Position&) const = default;
};

struct PlaneSettings {
  int nx = 0;
  int ny = 0;
  double dx_m = 0;
  double dy_m = 0;
  double f0_per_s = 0;
  double beta_per_m_s = 0;
  Position origin_m{};  ///< where the south-west corner lies
  std::string crs{};    ///< empty if the plane has no place on the Earth
  bool operator==(const PlaneSettings&) const = default;
};

/// By its outer edges, each pair ascending and a whole number of cells apart.
struct SphereSettings {
  std::array<double, 2> lon_deg{};
  std::array<double, 2> lat_deg{};
  double resolution_deg = 0;
  bool operator==(const SphereSettings&) const = default;
};

}  // namespace swsim
