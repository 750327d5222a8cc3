// A seiche in a channel, whose surface is known at all times, for the tests of commands that read results.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "tests/support/user_shell.hpp"

namespace swsim::test {

/// 40 cells of 1 km, and beyond them two of land. Long waves travel at 10 m/s, so the period is 8000 s.
struct ChannelShell : UserShell {
  ChannelShell() {
    folder.write("channel.yaml", R"(
parameters: {first: 0.02, second: 0}
grid: {nx: 42, ny: 4, dx: 1 km}
bathymetry: {depth: "x < 40000 ? 10 : 0"}
layers: {upper_thickness: 20}
physics: {gravity: 10}
initial: {eta1: first * cos(pi * x / 40000) + second * cos(2 * pi * x / 40000)}
time: {start: 2020-01-01, duration: 6000 s, step: 10 s}
output:
  every: 500 s
  diagnostics_every: 100 s
  variables: [eta1, eta1_max, h1]
  stations: {West: [500, 1500], Middle: [20500, 1500], East: [39500, 1500]}
)");
  }

  static double surface_m(double x_m, double time_s, double first_m = 0.02, double second_m = 0) {
    const auto mode = [&](int n) {
      return std::cos(n * std::numbers::pi * x_m / 40000) * std::cos(n * std::numbers::pi * time_s / 4000);
    };
    return first_m * mode(1) + second_m * mode(2);
  }
};

}  // namespace swsim::test
