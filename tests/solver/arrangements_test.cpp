// Every way of laying the physics over a device gives the same bits.
#include <fmt/core.h>

#include <cmath>
#include <random>

#include "sim/core/errors.hpp"
#include "sim/solver/step/tiling.hpp"
#include "tests/solver/stirred.hpp"
#include "tests/support/catch.hpp"

namespace swsim::test {
namespace {

constexpr Step steps_compared = 41;

SavedState state_after(const Overrides& overrides, const Tuning& tuning = {}) {
  Ocean ocean(settings_of(stirred_ocean, overrides), tuning);
  ocean.driver.advance_to(steps_compared);
  REQUIRE_FALSE(ocean.driver.failures().front());
  REQUIRE(ocean.diagnostics().kinetic_energy_j > 0);
  return ocean.driver.save(0);
}

SavedState tiled_state(const Overrides& overrides) {
  return state_after(overrides + Overrides{"compute.kernel=tiled"});
}

}  // namespace

TEST_CASE("tiled and fused agree on odd sizes, for each kind of side") {
  const auto [nx, ny] = GENERATE(table<int, int>({{3, 3}, {1001, 7}, {37, 29}, {7, 131}, {32, 16}}));
  const auto [along_x, along_y] = GENERATE(table<std::string, std::string>(
      {{"wall", "wall"}, {"periodic", "periodic"}, {"wall", "periodic"}, {"open", "open"}}));
  CAPTURE(nx, ny, along_x, along_y);
  const auto overrides =
      grid_of(nx, ny) + sides_of(along_x, along_y) +
      Overrides{fmt::format("boundaries.sponge_width={}", std::min(3, std::min(nx, ny) / 3))};
  CHECK(differences(tiled_state(overrides), state_after(overrides)).empty());
}

TEST_CASE("tiled and fused agree in float64, in a channel with open ends") {
  const auto overrides = sides_of("periodic", "open") + Overrides{"compute.precision=float64"};
  CHECK(differences(tiled_state(overrides), state_after(overrides)).empty());
}

TEST_CASE("tiled and fused agree with flooding, with split steps and with one layer") {
  const auto variant = GENERATE(as<Overrides>{}, flooding, split_steps, flooding + split_steps, one_layer,
                                flooding + split_steps + one_layer + Overrides{"compute.precision=float64"});
  const auto [nx, ny] = GENERATE(table<int, int>({{37, 29}, {9, 7}, {151, 82}}));
  const auto overrides =
      variant + grid_of(nx, ny) + GENERATE(sides_of("periodic", "open"), sides_of("open", "periodic"));
  CAPTURE(overrides);
  CHECK(differences(tiled_state(overrides), state_after(overrides)).empty());
}

TEST_CASE("no tuning changes a bit of a split step over flooding ground") {
  const auto overrides = flooding + split_steps + grid_of(101, 70) + sides_of("open", "wall");
  const SavedState expected = tiled_state(overrides);
  CHECK(std::ranges::any_of(array_in(expected, "flood_depth_max"),
                            [](double depth_m) { return depth_m > 0.1 && depth_m < 1e3; }));
  std::vector<std::string> tunings{"arrangement=local,width=16,rounds=3,patch=3,patches=4",
                                   "arrangement=local,width=16,rounds=3,bands=4,rows=23"};
  if (const DeviceInfo& device = shared_device().info(); device.is_nvidia) {
    tunings.insert(tunings.end(), {"lanes=2,rounds=2,patch=4,patches=3", "rounds=14,patch=5,patches=16",
                                   "bands=16", "bands=16,rounds=15,rows=9", "bands=3"});
  } else if (!device.is_gpu) {
    tunings.emplace_back("lanes=4,width=5,rows=11,rounds=5,patch=3,patches=7");
  }
  for (const auto& tuning : tunings) {
    CAPTURE(tuning);
    CHECK(differences(expected, state_after(overrides, parse_tuning(tuning))).empty());
  }
}

TEST_CASE("a march through the substeps changes no bit, over several passes") {
  const bool is_nvidia = shared_device().info().is_nvidia;
  const auto check = [&](const Overrides& variant) {
    const auto overrides =
        split_steps +
        Overrides{"time.step=170",
                  "bathymetry.depth=2500 + 3000 * sin(x / 21e3 + 0.3) * cos(y / 13e3 + 0.2)"} +
        variant;
    const SavedState expected = tiled_state(overrides);
    for (const std::string rows : {"", ",rows=1", ",rows=200"}) {
      CAPTURE(overrides, rows);
      const std::string tuning = is_nvidia ? "bands=16" : "arrangement=local,width=16,bands=4";
      CHECK(differences(expected, state_after(overrides, parse_tuning(tuning + rows))).empty());
    }
  };
  SECTION("periodic") { check(grid_of(37, 29) + sides_of("periodic", "periodic")); }
  if (is_nvidia) {  // whose warps keep a zone in three ways
    SECTION("wide") {
      check(grid_of(301, 83) + sides_of("open", "open") + Overrides{"boundaries.sponge_width=16"});
    }
    SECTION("narrow") { check(grid_of(45, 70) + sides_of("open", "periodic")); }
    SECTION("float64") {
      check(grid_of(151, 82) + sides_of("open", "wall") + Overrides{"compute.precision=float64"});
    }
    SECTION("walls") { check(grid_of(211, 3) + sides_of("wall", "wall")); }
  }
}

TEST_CASE("tiled and fused agree at level sides, whose zone is one cell wide") {
  const auto overrides = sides_of("level", "level") + Overrides{"layers=", "initial={u1: 0.5, v1: -0.3}"};
  CHECK(differences(tiled_state(overrides), state_after(overrides)).empty());
}

TEST_CASE("tiled and fused agree with every optional term off") {
  const Overrides overrides{"physics={}", "forcing={}"};
  CHECK(differences(tiled_state(overrides), state_after(overrides)).empty());
}

TEST_CASE("tiles cover each wet cell once, and leave out wide land") {
  const Ocean ocean(settings_of(
      stirred_ocean, grid_of(200, 150) + Overrides{"bathymetry.depth=100 * (x < 300e3 || y < 100e3)"}));
  const Batch batch(shared_device(), ocean.discretisation(), {ocean.member}, 0);
  const Tuning tuning =
      complete_tuning(parse_tuning("arrangement=local"), shared_device().info(), {Precision::float32, 0});
  std::vector<int> visits(ocean.grid.cell_count());
  for (const auto& tile : cut_tiles(batch, {batch.slab.held}, step_tile_rule(tuning))) {
    for (int j = tile.south; j < tile.north; ++j) {
      for (int i = tile.west; i < tile.east; ++i) {
        ++visits[ocean.grid.index(i, j)];
      }
    }
  }
  CHECK(std::ranges::equal(
      visits, ocean.member.inputs->bed()->rest_depths_m(),
      [](int count, double depth_m) { return count == 1 || (count == 0 && depth_m == 0); }));
  CHECK(std::ranges::count(visits, 0) > 200 * 150 / 4);
}

TEST_CASE("no tuning changes a bit") {
  // On a sphere, where each row has metrics of its own.
  const auto overrides =
      sides_of("open", "wall") +
      Overrides{"grid={lon: [0, 7.5], lat: [50, 54.1], resolution: 0.1}",
                "bathymetry.depth=200 + 260 * sin(3 * lon) * cos(8 * lat)",
                "initial={eta2: 34 * cos(6 * lon) * cos(5 * lat), u1: 0.6 * cos(5 * lat), v2: 0.1}",
                "forcing.tau_x=0.2 * sin(lat + t / 500)",
                "forcing.cyclone.track=[[0, 3, 52, 35, 970 hPa, 20 km]]"};
  const SavedState expected = tiled_state(overrides);
  CHECK(std::ranges::any_of(array_in(expected, "entrained"), [](double gain_m) { return gain_m != 0; }));
  std::vector<std::string> tunings{"rows=1", "rows=6", "arrangement=local",
                                   "arrangement=local,lanes=2,steps=3,width=16,rows=9"};
  const DeviceInfo& device = shared_device().info();
  if (device.is_nvidia) {
    tunings.insert(tunings.end(), {"lanes=2,registers=168", "lanes=2,steps=3", "lanes=1,steps=8", "steps=1"});
  } else if (!device.is_gpu) {
    tunings.insert(tunings.end(), {"lanes=4,steps=3,width=5,rows=11", "lanes=8,steps=15,width=6"});
  }
  for (const auto& tuning : tunings) {
    CAPTURE(tuning);
    CHECK(differences(expected, state_after(overrides, parse_tuning(tuning))).empty());
  }
}

TEST_CASE("a tuning that cannot be read or run is refused") {
  CHECK_THROWS_WITH(parse_tuning("stairs=3"), mentions("stairs=3"));
  CHECK_THROWS_AS(parse_tuning("steps=99"), InputError);
  CHECK_THROWS_WITH(
      complete_tuning(parse_tuning("lanes=3"), shared_device().info(), {Precision::float32, 100}),
      mentions("SWSIM_TUNING"));
  // Slabs agree on their rounds, so none may take fewer by itself.
  CHECK_THROWS_AS(complete_tuning(parse_tuning("arrangement=local,bands=4,rounds=4"), shared_device().info(),
                                  {.precision = Precision::float32, .cells = 100, .split = true}),
                  InputError);
}

TEST_CASE("random small set-ups keep their volume, and the kernels agree") {
  std::mt19937 random(GENERATE(range(1, 13)));
  // The standard fixes the engine's numbers, but not those of its distributions.
  const auto between = [&random](double low, double high) { return low + (high - low) * random() / 0x1p32; };
  const auto side = [&] { return between(0, 1) < 0.5 ? "wall" : "periodic"; };
  const auto overrides =
      Overrides{grid_of(static_cast<int>(between(3, 70)), static_cast<int>(between(3, 40)))} +
      Overrides{sides_of(side(), side())} +
      Overrides{fmt::format("bathymetry.depth=300 + {} * sin(x / {}) * sin(y / {})", between(0, 700),
                            between(3e3, 40e3), between(3e3, 40e3)),
                fmt::format("layers.upper_thickness={}", between(25, 400)),
                fmt::format("physics.viscosity={}", between(1, 3000)),
                fmt::format("grid.f0={}", between(-1.4e-4, 1.4e-4)),
                fmt::format("time.filter={}", between(0, 0.1))};
  CAPTURE(overrides);
  Ocean ocean(settings_of(stirred_ocean, overrides));
  const auto volume_m3 = [&] { return ocean.diagnostics().volume_m3[0] + ocean.diagnostics().volume_m3[1]; };
  const double first_m3 = volume_m3();
  ocean.driver.advance_to(steps_compared);
  // Each step rounds a surface of under a metre, on water that is hundreds deep.
  CHECK_THAT(volume_m3(), WithinRel(first_m3, 1e-9));
  CHECK(differences(tiled_state(overrides), ocean.driver.save(0)).empty());
}

TEST_CASE("both kernels name the same first failure") {
  const Overrides overrides{"time.step=100"};
  std::vector<Failure> failures;
  for (const auto kernel : {KernelChoice::tiled, KernelChoice::fused}) {
    Settings settings = settings_of(stirred_ocean, overrides);
    settings.compute.kernel = kernel;
    Ocean ocean(settings);
    ocean.driver.advance_to(steps_compared);
    REQUIRE(ocean.driver.failures().front());
    failures.push_back(ocean.driver.failures().front().value());
  }
  CHECK(failures[0].cause == failures[1].cause);
  CHECK(failures[0].step == failures[1].step);
  CHECK(failures[0].cell == failures[1].cell);
}

}  // namespace swsim::test
