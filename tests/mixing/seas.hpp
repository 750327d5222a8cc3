// The two set-ups that most tests here share, so that they share their kernels too.
#pragma once

#include <fmt/core.h>

#include <random>

#include "tests/defaults/brief_run.hpp"
#include "tests/physics/measures.hpp"
#include "tests/support/ocean/ocean.hpp"

namespace swsim::test {

/// Two layers over islands and shoals on a sphere, under a gale, with every kind of entrainment.
inline std::string rough_basin(unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
  };
  const auto waves = [&] {  // of unit variance, and periodic in longitude
    std::string sum = "0";
    for (int n = 1; n <= 4; ++n) {
      const double northward = between(-30, 30);
      sum += fmt::format(" + sin({}*pi*lon/0.4 + {}*lat + {})", n, northward, between(0, 2 * pi));
    }
    return "0.7*(" + sum + ")";
  };
  const double depth_m = between(10, 100);
  const double upper_m = depth_m * between(0.1, 0.5);
  const std::array shapes{waves(), waves(), waves(), waves(), waves(), waves()};
  return fmt::format(R"yaml(
grid: {{lon: [0, 0.8], lat: [20, 20.8], resolution: 0.05}}
bathymetry: {{depth: "{0}*(0.5 + 0.6*{2})", high_land: false}}
layers: {{upper_thickness: {1}}}
physics: {{wet_dry: true, manning: 0.025}}
boundaries: {{west: periodic, east: periodic}}
initial: {{eta1: "{3}", eta2: "{0}*0.2*{4}"}}
forcing: {{tau_x: "2*{5}", tau_y: "2*{6}"}}
mixing: {{richardson: 0.8, bottom_richardson: 0.8, stirring: 1.25, velocity: "1e-4*{7}", restoring_time: 1e6}}
tracers:
  even: {{initial: 0.7, diffusivity: 50}}
  speckle: {{initial: {{upper: "sin(9871*lon*lat) > 0", lower: "sin(7919*lon*lat) > 0"}}}}
  shore: {{initial: "depth < 0.2*{0}", diffusivity: 50, units: kg m-3}}
  dense: {{initial: {{upper: 0, lower: 1}}, buoyancy: -0.019}}
smoothing: {{every: 1 h, variables: [eta1, eta2, velocity]}}
time: {{duration: 12 h, scheme: split}}
output: {{sections: {{middle: [[0.8, 20.4], [0, 20.4]]}}}}
compute: {{kernel: tiled}}
)yaml",
                     depth_m, upper_m, shapes[0], shapes[1], shapes[2], shapes[3], shapes[4], shapes[5]);
}

/// One layer on a sub-grid: a tide floods a beach in the east, on which rain falls and a river runs down.
inline const std::string estuary = R"yaml(
grid: {nx: 48, ny: 8, dx: 500 m}
bathymetry: {depth: "5 - 6*(x/24e3)^4 + 0.3*sin(y/170)", subgrid: 2}
physics: {manning: 0.025, infiltration: 1 mm/h}
boundaries: {west: open, sponge_width: 6, outside: {eta1: 0.5*sin(t/3000)}}
forcing: {rain: 10 mm/h}
rivers: {creek: {at: [23.2 km, 2.2 km], discharge: 40, tracers: {river: 2}}}
tracers:
  river: {}
  rainwater: {rain: 1}
  salt: {initial: 35}
  temperature: {initial: 20, units: degC}
time: {duration: 6 h, scheme: split}
output:
  every: 30 min
  variables: [eta1, h1, u1, v1, river1, rainwater1, salt1, temperature1]
  sections: {mouth: [[8 km, 0], [8 km, 4 km]]}
compute: {kernel: tiled}
)yaml";

/// The volume integral of a tracer in one layer, over the cells that show it.
inline double content_of(const Field& thickness_m, const Field& values, const Grid& grid, int first_row = 0) {
  double sum = 0;
  for (std::size_t cell = grid.index(0, first_row); cell < values.size(); ++cell) {
    if (const double column = thickness_m[cell] * values[cell]; !std::isnan(column)) {
      sum += column * grid.area_m2(grid.cell_at(cell).j);
    }
  }
  return sum;
}

/// Over all places at which they exist.
inline double farthest_from(double value, const Field& values) {
  return largest_size(difference(values, Field(values.size(), value)));
}

}  // namespace swsim::test
