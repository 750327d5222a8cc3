#include "tests/solver/stirred.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/solver/reals.hpp"

namespace swsim::test {
namespace {

bool same_bits(const Field& first, const Field& second) {
  return first.size() == second.size() &&
         std::memcmp(first.data(), second.data(), first.size() * sizeof(double)) == 0;
}

}  // namespace

const char* const stirred_ocean = R"(
grid: {nx: 37, ny: 29, dx: 5 km, dy: 4 km, f0: 1e-4, beta: 2e-11}
bathymetry: {depth: 200 + 260 * sin(x / 21e3 + 0.3) * cos(y / 13e3 + 0.2), min_depth: 20}
layers: {upper_thickness: 40, density: [1024, 1029], min_thickness: 10}
physics: {viscosity: 300, linear_drag: 1e-3, quadratic_drag: 2.5e-3, interface_drag: 2e-4}
boundaries: {coast: no-slip, sponge_width: 3}
initial:
  eta1: 0.4 * sin(x / 17e3) * cos(y / 23e3)
  eta2: 34 * cos(x / 11e3 + 0.1) * cos(y / 19e3)
  u1: 0.6 * cos(y / 20e3)
  v1: 0.4 * sin(x / 25e3 + 2)
  u2: -0.1
  v2: 0.05 * cos(x / 9e3)
forcing:
  tau_x: 0.2 * sin(y / 30e3 + t / 500)
  cyclone: {track: [[0, 20e3, 30e3, 35, 970 hPa, 20 km], [1 h, 60e3, 50e3, 40, 960 hPa, 25 km]]}
  ramp: 200
  interval: 170
smoothing: {every: 230, variables: [eta1, eta2, velocity]}
time: {duration: 1 h, step: 10}
output: {variables: [eta1, eta1_max]}
)";

const Overrides flooding{"physics.wet_dry=true",
                         "physics.manning=0.02 + 0.01 * (depth < 5)",
                         "physics.smagorinsky=0.2",
                         "bathymetry={depth: 300 * (0.3 + sin(x / 21e3 + 0.3) * cos(y / 13e3 + 0.2))^3}",
                         "physics.max_flood_height=20",
                         "initial.eta1=2 * sin(x / 17e3) * cos(y / 23e3)",
                         "initial.eta2=50 * cos(x / 11e3 + 0.1) * cos(y / 19e3)",
                         "output.variables=[eta1_max, speed1_max, flood_depth_max, arrival_time]"};
const Overrides split_steps{"time.scheme=split", "time.step=100", "smoothing.every=700"};
const Overrides one_layer{"layers=null"};

Overrides operator+(Overrides first, const Overrides& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

Overrides grid_of(int nx, int ny) { return {fmt::format("grid.nx={}", nx), fmt::format("grid.ny={}", ny)}; }

Overrides sides_of(const std::string& along_x, const std::string& along_y) {
  Overrides sides{"boundaries.west=" + along_x, "boundaries.east=" + along_x, "boundaries.south=" + along_y,
                  "boundaries.north=" + along_y};
  if (along_x == "open" || along_y == "open") {
    sides.emplace_back("boundaries.outside={eta1: 0.3 * sin(t / 300), u1: 0.1, v2: 0.05 * cos(t / 300)}");
  }
  return sides;
}

Field array_in(const SavedState& state, const std::string& name) {
  return widened(state.at(std::ranges::find(state, name, &SavedArray::name) - state.begin()).values);
}

std::string differences(const SavedState& first, const SavedState& second) {
  std::string names;
  for (std::size_t n = 0; n < first.size(); ++n) {
    names += same_bits(widened(first[n].values), widened(second.at(n).values)) ? "" : " " + first[n].name;
  }
  return names;
}

}  // namespace swsim::test
