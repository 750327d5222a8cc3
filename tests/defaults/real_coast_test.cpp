// What a real coast gains by default, and an idealised sea does not.
#include <algorithm>
#include <cmath>

#include "tests/defaults/brief_run.hpp"

namespace swsim::test {
namespace {

constexpr const char* storm = R"(
forcing:
  cyclone:
    track: [[0 h, -90, 27.2, 90 kt, 955 hPa, 40 km], [24 h, -90, 30.5, 90 kt, 955 hPa, 40 km]]
)";

/// The shore runs along 29 degrees north.
double shelf_m(int /*i*/, int j) { return j < 20 ? 2.0 * (j - 20) : 0.5 * (j - 19); }

struct Coast : BriefRun {
  Coast() { write_relief(shelf_m); }

  /// Whether the cell starts under water.
  bool is_wet(int i, int j) const {
    return OutputReader(folder / "run.nc").read("water_depth", {0}).at(std::size_t{1} * j * coast_nx + i) > 0;
  }
  void start(const std::string& options = "") {
    REQUIRE(launch(coast, "--overwrite --set time.duration=1min --set 'output.variables=[water_depth]' " +
                              options) == 0);
  }

  const std::string stormy = std::string(coast) + storm;
};

}  // namespace

TEST_CASE_METHOD(Coast, "a storm on a real coast floods, feels the bed, has open sides and maps its peaks") {
  const Settings settings = resolved(stormy);
  CHECK(settings.physics.wet_dry);
  CHECK(settings.fields.constant(input::manning) == 0.025);
  CHECK(settings.boundaries.sides() == std::array{Side::open, Side::open, Side::open, Side::wall});
  CHECK(std::ranges::count(settings.output.variables, "eta1_max") == 1);
  CHECK(std::ranges::count(settings.output.variables, "flood_depth_max") == 1);
  CHECK_THAT(contents_of(folder / "resolved.yaml"),
             mentions("flooding") && mentions("Manning 0.025") && mentions("open west/east/south"));
}

TEST_CASE_METHOD(Coast, "the same shelf as a formula gains no physics") {
  const Settings settings = resolved(stormy, "--set 'bathymetry={elevation: 20 * (lat - 29)}'");
  CHECK_FALSE(settings.physics.wet_dry);
  CHECK(settings.fields.constant(input::manning) == 0);
  CHECK_FALSE(settings.boundaries.any_open());
  CHECK(settings.forcing.ramp_s == 0);
}

TEST_CASE_METHOD(Coast, "a storm that is there from the start raises no false waves") {
  write_relief([](int i, int j) { return j < 14 ? -200 : shelf_m(i, j); });
  const auto highest_m = [&](const std::string& options) {
    REQUIRE(launch(std::string(coast) + R"(
forcing:
  cyclone: {track: [[0 h, -90, 27.7, 1 kt, 955 hPa, 40 km], [48 h, -90, 27.7, 1 kt, 955 hPa, 40 km]]}
)",
                   "--overwrite --set time.duration=2days " + options) == 0);
    return last("eta1_max");
  };
  const auto gentle_m = highest_m("--set forcing.ramp=1day");
  const auto worst_m = [&](const std::vector<double>& own_m) {
    double worst = 0;
    for (std::size_t cell = 0; cell < std::size_t{18} * coast_nx; ++cell) {
      worst = std::max(worst, std::abs(own_m[cell] - gentle_m[cell]));
    }
    return worst;
  };
  const double sudden_m = worst_m(highest_m("--set forcing.ramp=0"));
  CHECK(sudden_m > 0.1);
  CHECK(worst_m(highest_m("")) < sudden_m / 4);
}

TEST_CASE_METHOD(Coast, "a storm's ramp is short beside the time to landfall, and spares all else") {
  // Its northern winds reach the shore after 10.5 hours.
  const Settings settings = resolved(stormy);
  CHECK(settings.forcing.ramp_s == 11 * 3600 / 6.0);
  CHECK_FALSE(settings.boundaries.ramp_outside);
  CHECK(resolved(stormy, "--set time.duration=3h").forcing.ramp_s == 1800);
  CHECK(resolved(stormy, "--set forcing.cyclone.shift_y=170km").forcing.ramp_s == 0);
  CHECK(resolved(stormy, "--set initial.u1=0.1").forcing.ramp_s == 0);
}

TEST_CASE_METHOD(Coast, "a storm in a nest has a ramp of its own, if the parent has only a tide") {
  REQUIRE(
      launch(std::string(coast) + "tides: {constituents: [M2], boundary: {M2: {amplitude: 0.2, phase: 0}}}",
             "--set time.duration=2days --set output.every=30min", "parent") == 0);
  const Settings nest = resolved(stormy,
                                 "--set boundaries.parent=parent.nc --set time.start=2020-08-02 "
                                 "--set 'grid={lon: [-91.5, -88.5], lat: [27.5, 29.5], resolution: 0.1}'");
  CHECK(nest.forcing.ramp_s == 11 * 3600 / 6.0);
  CHECK(time_ramped_s(nest) == 0);
}

TEST_CASE_METHOD(Coast, "what the config gives is kept") {
  CHECK_FALSE(resolved(stormy, "--set bathymetry.min_depth=5").physics.wet_dry);
  CHECK_FALSE(resolved(stormy, "--set physics.wet_dry=false").physics.wet_dry);
  CHECK(resolved(stormy, "--set physics.linear_drag=0").fields.constant(input::manning) == 0);
  CHECK(resolved(stormy, "--set boundaries.west=wall").boundaries.sides() ==
        std::array{Side::wall, Side::open, Side::open, Side::wall});
  CHECK(resolved(stormy, "--set 'output.variables=[u1]'").output.variables.size() == 1);
}

TEST_CASE_METHOD(Coast, "a relief without land heights keeps a fixed coast, and a calm sea its walls") {
  write_relief([](int i, int j) { return std::min(shelf_m(i, j), 0.0); });
  const Settings settings = resolved(coast);
  CHECK_FALSE(settings.physics.wet_dry);
  CHECK_FALSE(settings.boundaries.any_open());
}

TEST_CASE_METHOD(Coast,
                 "a tide of heights alone gets level sides, a ramp, and an analysis that starts after it") {
  const std::string tidal = std::string(coast) + R"(
tides: {constituents: [M2], boundary: {M2: {amplitude: 1, phase: 0}}}
output: {harmonics: {}}
)";
  const Settings settings = resolved(tidal, "--set time.duration=10days");
  CHECK(settings.boundaries.sides() == std::array{Side::level, Side::level, Side::level, Side::wall});
  CHECK(settings.forcing.ramp_s == 2 * 86400);
  CHECK(settings.output.harmonics.value().after_s == settings.forcing.ramp_s);
  CHECK(settings.tides.value().self_attraction == 0);
}

TEST_CASE_METHOD(Coast, "water is the largest sea, what reaches the edge, and the lakes that are named") {
  write_relief([](int i, int j) {
    const bool hollow = j >= 23 && j < 26 && i % 10 >= 4 && i % 10 < 7;
    const bool second_sea = j >= 28 && i < 5;
    return hollow || second_sea ? -3 : shelf_m(i, j);
  });
  start();
  CHECK(is_wet(20, 5));
  CHECK(is_wet(2, 29));
  CHECK_FALSE(is_wet(5, 24));
  CHECK_FALSE(is_wet(15, 24));

  start("--set 'bathymetry.keep_lakes=[[-90.45, 29.45]]'");
  CHECK(is_wet(15, 24));
  CHECK_FALSE(is_wet(5, 24));

  start("--set bathymetry.keep_edge_seas=false");
  CHECK_FALSE(is_wet(2, 29));
}

TEST_CASE_METHOD(Coast, "a barrier laid across a bay's mouth leaves the bay full") {
  write_relief([](int i, int j) { return i >= 10 && i < 20 && j >= 20 && j < 26 ? -3 : shelf_m(i, j); });
  folder.write("barrier.asc",
               "ncols 12\nnrows 2\nxllcorner -91.1\nyllcorner 29\ncellsize 0.1\n"
               "5 5 5 5 5 5 5 5 5 5 5 5\n5 5 5 5 5 5 5 5 5 5 5 5\n");
  start("--set 'bathymetry.elevation=[{file: relief.asc}, {file: barrier.asc}]'");
  CHECK_FALSE(is_wet(15, 20));
  CHECK(is_wet(15, 24));
}

TEST_CASE_METHOD(Coast, "a station far from any water is refused") {
  write_relief([](int i, int j) { return j < 20 ? shelf_m(i, j) : 200; });
  CHECK(launch(stormy, "--set 'output.stations={Inland: [-90, 29.95]}'") == 2);
  CHECK_THAT(output, mentions("Inland"));
}

TEST_CASE_METHOD(Coast, "a threshold may be set on a peak that is chosen, but not on what is not written") {
  CHECK(launch(stormy + "ensemble: {members: 2, thresholds: {eta1_max: [1]}}", "--dry-run") == 0);
  CHECK(launch(stormy + "ensemble: {members: 2, thresholds: {pv1: [1]}}", "--dry-run") == 2);
  CHECK_THAT(output, mentions("add it to output.variables"));
}

TEST_CASE_METHOD(Coast, "a branch keeps the physics of its trunk, and opens its sides for a new storm") {
  REQUIRE(launch(coast, "--set time.duration=1min --set physics.manning=0", "calm") == 0);
  CHECK(resolved(coast, "--branch calm.nc").fields.constant(input::manning) == 0);
  CHECK(resolved(stormy, "--branch calm.nc").boundaries.any_open());
  REQUIRE(launch(stormy, "--set time.duration=1min --set boundaries.south=wall", "walled") == 0);
  CHECK(resolved(stormy, "--branch walled.nc").boundaries.south == Side::wall);
}

TEST_CASE_METHOD(Coast, "a resumed run keeps what was chosen for it") {
  const std::string tidal =
      std::string(coast) + "tides: {constituents: [M2], boundary: {M2: {amplitude: 1, phase: 0}}}";
  REQUIRE(launch(tidal, "--set time.duration=2h") == 0);
  CHECK(resolved(tidal, "--resume --set time.duration=8h").forcing.ramp_s == 1800);
  CHECK(resolved(tidal, "-o fresh.nc --set time.duration=8h").forcing.ramp_s == 7200);
}

}  // namespace swsim::test
