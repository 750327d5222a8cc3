#include "tests/floods/lowland.hpp"

#include <cstring>
#include <random>

#include "sim/solver/reals.hpp"

namespace swsim::test {

Changes operator+(Changes first, const Changes& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

const char* const lowland_yaml = R"(
parameters: {n: 0.025}
grid: {nx: 12, ny: 24, dx: 200}
bathymetry: {elevation: -3.5, subgrid: 8}
layers: {upper_thickness: 20}
physics: {manning: n, dry_thickness: 0.01, infiltration: 0}
boundaries: {north: level, sponge_width: 4, outside: {eta1: 0}}
forcing: {rain: 0, tau_x: 0, interval: 60}
rivers: {river: {at: [10, 10], discharge: 0}}
time: {duration: 8 h}
output: {variables: [eta1, u1, v1, eta1_max, arrival_time], sections: {across: [[0, 2000], [1e5, 2000]]}}
)";

Settings lowland(const Changes& changes) { return settings_of(lowland_yaml, changes); }

Changes rough_basin(unsigned seed) {
  std::mt19937 random(seed);
  // The standard fixes the engine's numbers, but not those of its distributions.
  const auto between = [&random](double low, double high) { return low + (high - low) * random() / 0x1p32; };
  const std::array drawn{between(1, 6),      between(100, 600), between(100, 600), between(0, 1.5),
                         between(300, 2000), between(-1, 1),    between(900, 3000)};
  const auto [hills_m, across_m, along_m, noise_m, slot_m, slant, wall_m] = drawn;
  return {
      fmt::format("bathymetry.elevation='y > Ly - 400 ? 60 : hypot(x, y) < 700 ? -50 : "
                  "abs(x - {4} - {5} * y / 2) < 20 ? -8 : abs(y - {6} + {5} * x) < 20 ? 4 : "
                  "{0} * sin(x / {1} + {5}) * cos(y / {2}) + {3} * sin(x * x + 3 * y * y)'",
                  hills_m, across_m, along_m, noise_m, slot_m, slant, wall_m),
      fmt::format("bathymetry.subgrid={}", 3 + seed % 6),
      fmt::format("bathymetry.levees.dike.points=[[0, 900, 0.3], [{}, 2100, -0.5], [2400, 1200, 1]]", slot_m),
      "layers.upper_thickness=10", "grid.f0=1e-4"};
}

double volume_m3(const Ocean& ocean) {
  const auto [upper_m3, lower_m3] = ocean.diagnostics().volume_m3;
  return upper_m3 + lower_m3;
}

SeriesRow row_at(Ocean& ocean, double time_s) {
  ocean.advance_to_time(time_s);
  REQUIRE_FALSE(ocean.driver.failures().front());
  return ocean.driver.take_series_rows().front();
}

std::string differences(const SavedState& first, const SavedState& second) {
  std::string names;
  for (std::size_t n = 0; n < first.size(); ++n) {
    const Field one = widened(first[n].values);
    const Field other = widened(second.at(n).values);
    const bool is_same =
        one.size() == other.size() && std::memcmp(one.data(), other.data(), one.size() * sizeof(double)) == 0;
    names += is_same ? "" : " " + first[n].name;
  }
  return names;
}

int LowlandRun::launch(const Changes& changes, const std::string& options) {
  std::string command = "swsim lowland.yaml " + options;
  for (const std::string& change : changes) {
    command += " --set \"" + change + '"';
  }
  return run(command);
}

std::string LowlandRun::dry_run(const Changes& changes, int status) {
  const int ended = launch(changes, "--dry-run");
  CAPTURE(output);
  CHECK(ended == status);
  return output;
}

Field LowlandRun::last(const std::string& variable, const std::string& file) const {
  const OutputReader result(folder / file);
  return result.read(variable, {result.record_count() - 1});
}

}  // namespace swsim::test
