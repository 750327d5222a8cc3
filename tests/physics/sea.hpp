// What the tests of this folder share.
#pragma once

#include <fmt/core.h>

#include "tests/physics/measures.hpp"
#include "tests/physics/modes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ocean/ocean.hpp"

namespace swsim::test {

/// The snapshot variables that these tests look at.
inline constexpr std::string_view eta1_max = "eta1_max", eta1 = "eta1", eta2 = "eta2", h1 = "h1", h2 = "h2",
                                  u1 = "u1", u2 = "u2", v1 = "v1", v2 = "v2", speed1 = "speed1",
                                  speed2 = "speed2", vorticity1 = "vorticity1", vorticity2 = "vorticity2",
                                  pv1 = "pv1", pv2 = "pv2", tau_x = "tau_x", tau_y = "tau_y",
                                  pressure = "pressure", hu1 = "hu1", hu2 = "hu2", hv1 = "hv1", hv2 = "hv2";

inline constexpr double gravity = 9.81;
inline constexpr double upper_density = 1025;
inline constexpr double lower_density = 1028;
inline constexpr double day_s = 86400;

inline const std::string doubly_periodic =
    "boundaries: {west: periodic, east: periodic, south: periodic, north: periodic}\n";

/// Adds 50 m of upper layer, and float64 so that rounding hides no fault. Each override is
/// "dotted.key=value".
inline Settings sea(const std::string& yaml, const std::vector<std::string>& overrides = {}) {
  return settings_of(yaml + fmt::format(R"(
layers: {{upper_thickness: 50, density: [{}, {}]}}
compute: {{precision: float64}}
time: {{duration: 10 days}}
)",
                                        upper_density, lower_density),
                     overrides);
}

inline double energy_j(const Ocean& ocean) {
  const Diagnostics now = ocean.diagnostics();
  return now.kinetic_energy_j + now.potential_energy_j;
}

/// The largest departure of a variable from `formula(x, y)`, over the formula's largest size.
template <typename Formula>
double misfit(const Ocean& ocean, std::string_view variable, Formula formula) {
  const Field expected = at_centres(ocean.grid, formula);
  return largest_size(difference(ocean.field(variable), expected)) / largest_size(expected);
}

}  // namespace swsim::test
