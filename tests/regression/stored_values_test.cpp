// The program's answers against stored ones. docs/developing.md gives the reasons for the tolerances.
#include <fmt/core.h>

#include <cstdlib>
#include <iostream>

#include "tests/regression/summary.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {
namespace {

// Both precisions are compared with the stored float64 values, so each tolerance need only cover rounding.
constexpr double float64_tolerance = 1e-9;
constexpr double float32_tolerance = 3e-5;

struct StirredOcean {
  std::string name;
  std::string config;
  std::string options;

  std::filesystem::path stored_file() const {
    return source_folder() / "tests/regression/stored" / (name + ".txt");
  }

  Summary run(const std::string& precision, const std::string& more_options = "") const {
    UserShell shell;
    REQUIRE(shell.run(fmt::format("swsim '{}' --quiet -o run.nc --set compute.precision={} {} {}",
                                  (source_folder() / "tests/regression" / config).string(), precision,
                                  options, more_options)) == 0);
    return summarise(shell.folder / "run.nc", shell.folder / "run.diag.nc");
  }

  double departure(const std::string& precision, const std::string& more_options = "") const {
    Summary stored = read_summary(stored_file());
    if (precision == "float32") {  // gains and losses nearly cancel in it, which leaves four good digits
      stored.erase("entrained_volume");
    }
    const auto [variable, size] = largest_departure(run(precision, more_options), stored);
    std::cout << fmt::format("{:<15} {} departs by {:.1e} in {:<16} {}\n", name, precision, size, variable,
                             more_options);
    return size;
  }
};

StirredOcean walled_plane() { return {"plane_walls", "plane.yaml", ""}; }

StirredOcean flooding_shore() { return {"shore", "shore.yaml", ""}; }

std::vector<StirredOcean> stirred_oceans() {
  return {walled_plane(),
          {"plane_periodic", "plane.yaml",
           "--set 'boundaries={west: periodic, east: periodic, south: periodic, north: periodic}'"},
          {"plane_open", "plane.yaml",
           "--set 'boundaries={west: open, east: open, south: open, north: open, sponge_width: 3, "
           "outside: {eta1: 0.3 * sin(t / 300), u1: 0.1, v2: 0.05 * cos(t / 300)}}'"},
          {"sphere", "sphere.yaml", ""},
          {"plane_split", "plane.yaml", "--set time.scheme=split --set time.step=60"},
          flooding_shore(),
          {"shore_split", "shore.yaml", "--set time.scheme=split --set time.step=120"},
          {"shore_one_layer", "shore.yaml", "--set layers= --set initial.eta2= --set initial.v2="}};
}

}  // namespace

TEST_CASE("float64 runs give the stored values") {
  for (const StirredOcean& ocean : stirred_oceans()) {
    if (std::getenv("SWSIM_UPDATE_STORED") != nullptr) {
      write_summary(ocean.run("float64"), ocean.stored_file());
    }
    CAPTURE(ocean.name);
    CHECK(ocean.departure("float64") < float64_tolerance);
  }
}

TEST_CASE("float32 runs give the stored values") {
  for (const StirredOcean& ocean : stirred_oceans()) {
    CAPTURE(ocean.name);
    CHECK(ocean.departure("float32") < float32_tolerance);
  }
}

TEST_CASE("a change of 1% in any coefficient is beyond even the float32 tolerance") {
  const std::string change = GENERATE(
      "physics.gravity=9.9081", "layers.density.lower=1029.05", "grid.f0=1.01e-4", "grid.beta=4.04e-10",
      "physics.viscosity=303", "physics.linear_drag=1.01e-3", "physics.quadratic_drag=2.525e-3",
      "physics.interface_drag=1.01e-3", "layers.min_thickness=10.1", "time.filter=0.0101",
      "forcing.cyclone.wind_factor=1.01", "forcing.ramp=202", "smoothing.strength=0.99");
  CAPTURE(change);
  CHECK(walled_plane().departure("float32", "--set " + change) > float32_tolerance);
}

TEST_CASE("a change of 1% in a coefficient of flooding or of the tide is beyond it too") {
  const std::string change =
      GENERATE("physics.smagorinsky=0.202", "'physics.manning=0.0202 + 0.0101 * (depth < 5)'",
               "physics.calm_depth=1.01", "physics.stress_depth=10.1", "tides.self_attraction=0.0505",
               "tides.boundary.K1.amplitude=0.303");
  CAPTURE(change);
  CHECK(flooding_shore().departure("float32", "--set " + change) > float32_tolerance);
}

}  // namespace swsim::test
