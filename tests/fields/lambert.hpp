// A map on which north is 25° from the y axis over the default Region, worked out apart from GDAL.
#pragma once

#include <cmath>

#include "tests/fields/region.hpp"

/// Lambert's conformal cone, touching a sphere at 30°N, about 86°W (Snyder 1987, section 15).
namespace swsim::test::lambert {

inline constexpr double cone = 0.5;
inline constexpr double radius_m = 6367470;  ///< that of GRIB's first edition
inline const std::string proj = "+proj=lcc +lat_1=30 +lat_0=30 +lon_0=-86 +R=6367470";

/// The file's points lie this far apart, from this south-western one.
inline constexpr double spacing_m = 50e3;
inline constexpr Position first_m{4300e3, -300e3};
inline constexpr int columns = 30;
inline constexpr int rows = 30;

inline Position lon_lat(double x_m, double y_m) {
  const double apex_m = radius_m * std::sqrt(3.0);
  const double from_apex = std::hypot(x_m, apex_m - y_m) / apex_m;
  return {-86 + std::atan2(x_m, apex_m - y_m) / cone / radians_per_degree,
          2 * std::atan(std::sqrt(3.0) / std::pow(from_apex, 1 / cone)) / radians_per_degree - 90};
}

/// The parts along the map's x and y of a wind of 10 m/s towards the east.
inline Position east_wind(Position place) {
  const double turn = cone * (place.x + 86) * radians_per_degree;
  return {10 * std::cos(turn), 10 * std::sin(turn)};
}

/// The largest departure of the Region's wind from that one.
inline double east_wind_error(Region& region) {
  const auto ocean = region.inputs();
  return std::max(region.error(ocean->field("forcing.wind_u"), [](double, double) { return 10; }),
                  region.error(ocean->field("forcing.wind_v"), [](double, double) { return 0; }));
}

}  // namespace swsim::test::lambert
