// Smoothing the running state. Most of these oceans take one step, so short that only the smoothing changes
// them.
#include <algorithm>
#include <cmath>

#include "sim/solver/convolution.hpp"
#include "tests/solver/stirred.hpp"
#include "tests/support/catch.hpp"

namespace swsim::test {
namespace {

using Variable = std::string_view;

constexpr const char* still_basin = R"(
grid: {nx: 32, ny: 32, dx: 1 km}
bathymetry: {depth: 300}
layers: {upper_thickness: 50, min_thickness: 10}
smoothing: {every: 1, variables: [eta1, eta2, velocity]}
time: {duration: 1}
compute: {precision: float64}
)";

Settings still_settings(const Overrides& overrides) {
  Settings settings = settings_of(still_basin, overrides);
  settings.time.step_s = 1e-12;
  settings.smoothing.value().every_s = 1e-12;
  return settings;
}

struct Change {
  Field before;
  Field after;
};

Change smoothed(const Overrides& overrides, Variable variable) {
  Ocean ocean(still_settings(overrides));
  Change change{ocean.field(variable), {}};
  ocean.driver.advance_to(1);
  change.after = ocean.field(variable);
  return change;
}

/// Over the cells where both exist.
double largest_gap(const Field& first, const Field& second, double factor = 1) {
  double gap = 0;
  for (std::size_t n = 0; n < first.size(); ++n) {
    gap = std::fmax(gap, std::abs(first[n] - factor * second[n]));
  }
  return gap;
}

}  // namespace

TEST_CASE("smoothing removes a checkerboard, and keeps 99.9% of a 16-cell wave") {
  const auto [key, variable] = GENERATE(
      table<std::string, Variable>({{"eta1", "eta1"}, {"eta2", "eta2"}, {"u1", "u1"}, {"v2", "v2"}}));
  CAPTURE(key);
  const Overrides torus = sides_of("periodic", "periodic");
  // A face takes the mean of its two cells, so a velocity can only be given stripes along its flow.
  const std::string stripes = key == "u1" ? "sin(pi * y / 1e3)" : "sin(pi * x / 1e3)";
  const std::string finest = key.starts_with("eta") ? stripes + " * sin(pi * y / 1e3)" : stripes;
  const Change checkerboard = smoothed(torus + Overrides{"initial." + key + "=" + finest}, variable);
  CHECK(largest_gap(checkerboard.before, checkerboard.after) > 0.99);
  CHECK(largest_gap(checkerboard.after, checkerboard.after, 0) < 1e-9);

  const Change wave =
      smoothed(torus + Overrides{"initial." + key + "=sin(2 * pi * (x + y) / 16e3)"}, variable);
  CHECK(largest_gap(wave.after, wave.after, 0) > 0.999 * largest_gap(wave.before, wave.before, 0));
  CHECK(largest_gap(wave.after, wave.before, std::pow(1 - std::pow(std::sin(std::numbers::pi / 16), 8), 2)) <
        1e-9);
}

TEST_CASE("between walls the interface moves by `strength` towards its reflected convolution") {
  const Change change = smoothed({"initial.eta2=5 * sin(x * y / 1e5)", "smoothing.strength=0.6"}, "eta2");
  Field expected = convolve(shared_device(), change.before, 32, 32, SmoothSpec{});
  for (std::size_t n = 0; n < expected.size(); ++n) {
    expected[n] = 0.4 * change.before[n] + 0.6 * expected[n];
  }
  CHECK(largest_gap(change.after, change.before) > 1);
  CHECK(largest_gap(change.after, expected) < 1e-9);
}

TEST_CASE("flow into a wall is mirrored with its sign changed, and flow along it as it is") {
  // Such modes are exact under those mirrors, and any other would spoil them beside the walls.
  const Change change = smoothed({"initial.u1=sin(12 * pi * x / Lx) * cos(20 * pi * y / Ly)"}, "hu1");
  const auto response = [](double mode) { return 1 - std::pow(std::sin(mode * std::numbers::pi / 64), 8); };
  CHECK(largest_gap(change.after, change.before) > 1);
  CHECK(largest_gap(change.after, change.before, response(12) * response(20)) < 1e-8);
}

TEST_CASE("smoothing keeps each layer's volume and least thickness, on a sphere and beside outcrops") {
  Ocean ocean(still_settings({"grid={lon: [0, 20], lat: [50, 75], resolution: 0.5}",
                              "bathymetry.depth=90 + 120 * sin(lon) * cos(lat)",
                              "initial={eta1: 0.5 * sin(lon * lat), eta2: 80 * sin(0.3 * lon * lat)}"}));
  const Diagnostics before = ocean.diagnostics();
  REQUIRE_THAT(before.min_thickness_m[1], WithinAbs(10, 1e-9));
  const Field upper_before = ocean.field("h1");
  ocean.driver.advance_to(1);
  const Diagnostics after = ocean.diagnostics();
  CHECK(after.potential_energy_j < 0.95 * before.potential_energy_j);
  CHECK_THAT(after.volume_m3[0], WithinRel(before.volume_m3[0], 1e-13));
  CHECK_THAT(after.volume_m3[1], WithinRel(before.volume_m3[1], 1e-13));
  CHECK(after.min_thickness_m[1] > 10 - 1e-9);
  // Where one layer fills the shallows, it may start thinner than the minimum, and then gets no thinner.
  const Field upper_after = ocean.field("h1");
  int thinned = 0;
  for (std::size_t n = 0; n < upper_after.size(); ++n) {
    thinned += upper_after[n] < std::min(upper_before[n], 10.0) - 1e-9 ? 1 : 0;
  }
  CHECK(thinned == 0);
}

TEST_CASE("velocity is smoothed, not transport: an even current over a rough bed stays") {
  const Change change =
      smoothed(sides_of("periodic", "periodic") +
                   Overrides{"bathymetry.depth=300 + 200 * sin(x * y / 1e6)", "initial.u2=0.3"},
               "u2");
  CHECK_THAT(change.before[40], WithinRel(0.3, 1e-12));
  CHECK(largest_gap(change.before, change.after) < 1e-9);
}

TEST_CASE("frequent smoothing of any variables feeds no wave") {
  const std::string variables =
      GENERATE("[eta2, velocity]", "[eta1]", "[velocity]", "[eta1, eta2, velocity]");
  const std::string depth = GENERATE("3000", "max(15, 1500 + 3000 * sin(x / 1.3e3) * sin(y / 2.1e3))");
  const int every = GENERATE(2, 7, 37);
  CAPTURE(variables, depth, every);
  Settings settings =
      settings_of(still_basin, {"smoothing.variables=" + variables, "bathymetry.depth=" + depth,
                                "initial.eta1=0.1 * exp(-((x - 10e3)^2 + (y - 15e3)^2) / 4e3^2)"});
  settings.time.step_s = Ocean(settings).step_s;
  settings.smoothing.value().every_s = every * settings.time.step_s.value();
  Ocean ocean(settings);
  const double first_j = ocean.diagnostics().potential_energy_j;
  ocean.driver.advance_to(3000);
  CHECK(ocean.diagnostics().potential_energy_j + ocean.diagnostics().kinetic_energy_j < first_j);
}

TEST_CASE("smoothing does not reach across one cell of land, or stir a lake at rest") {
  const Overrides two_seas{"bathymetry.depth='abs(x - 16.5e3) < 400 ? 0 : 150 + 120 * sin(x * y / 1e6)'",
                           "initial={eta1: 'x < 16e3 ? sin(x * y) : 0.25', eta2: 'x < 16e3 ? cos(x * y) : 0',"
                           " v1: 'x < 16e3 ? sin(x * y) : 0'}"};
  for (const auto* const variable : {"eta1", "eta2", "v1"}) {
    const auto [before, after] = smoothed(two_seas, variable);
    CHECK(largest_gap(before, after) > 0.1);
    int changed_in_the_east = 0;
    for (std::size_t n = 0; n < before.size(); ++n) {
      changed_in_the_east += n % 32 > 16 && std::abs(after[n] - before[n]) > 0 ? 1 : 0;
    }
    CHECK(changed_in_the_east == 0);
  }
}

}  // namespace swsim::test
