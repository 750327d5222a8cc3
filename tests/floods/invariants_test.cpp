// What holds on any relief: rest, volume, thickness, and the same bits from every kernel.
#include "sim/solver/step/tiling.hpp"
#include "tests/floods/lowland.hpp"

namespace swsim::test {
namespace {

const Changes leapfrog{"time.scheme=leapfrog"};
const Changes split{"time.scheme=split"};

const Changes wet_weather{"forcing.rain=2e-5 * (1 + sin(x / 700 + t / 300))", "forcing.tau_x=2",
                          "physics.infiltration=1e-5 * (x > 900)",
                          "rivers.river={at: [1500, 700], radius: 300, discharge: 80 * cos(t / 200)}"};

}  // namespace

TEST_CASE("a sea on rough pixels stays exactly at rest, on a plane and on a sphere") {
  const std::string hills =
      "bathymetry={elevation: 9 * sin(400 * lon) * cos(170 * lat) + sin(1e7 * lon * lat) - "
      "800 * lon, subgrid: 5}";
  const Changes sphere{"grid={lon: [0, 0.024], lat: [0, 0.048], resolution: 0.002}",
                       hills,
                       "bathymetry.levees.dike={points: [[0, 0.01], [0.024, 0.03]], crest: -0.3}",
                       "layers.upper_thickness=10",
                       "rivers.river.at=[0.001, 0.001]",
                       "output.sections.across=[[0, 0.02], [0.024, 0.02]]"};
  Ocean ocean(lowland(GENERATE_REF(rough_basin(1), rough_basin(2), sphere) + GENERATE(leapfrog, split)));
  const Diagnostics first = ocean.diagnostics();
  REQUIRE(first.volume_m3[1] > 0);
  const Diagnostics last = row_at(ocean, 300 * ocean.step_s).diagnostics;
  CHECK(last.max_speed_m_s == 0);
  CHECK(last.volume_m3 == first.volume_m3);
  CHECK(largest_size(ocean.field("eta1")) < 1e-6);
}

TEST_CASE("random basins keep their volume, and no thickness is negative") {
  const unsigned seed = GENERATE(range(1U, 13U));
  CAPTURE(seed);
  Ocean ocean(lowland(rough_basin(seed) + GENERATE(leapfrog, split) +
                      Changes{"initial.eta1=x / Lx - 0.5", "forcing.tau_x=3 * sin(t / 200)",
                              seed % 4 < 2 ? "parameters.n=0.025" : "parameters.n=0.005"}));
  const double first_m3 = volume_m3(ocean);
  for (int look = 1; look <= 10; ++look) {
    const Diagnostics now = row_at(ocean, look * 60 * ocean.step_s).diagnostics;
    CHECK(now.max_speed_m_s > 0.01);
    CHECK_THAT(volume_m3(ocean), WithinRel(first_m3, 2e-7));
    // The output hides a negative thickness, so this looks at the state.
    const SavedState state = ocean.driver.save(0);
    const Field eta_m = widened(std::ranges::find(state, "eta1", &SavedArray::name)->values);
    const Field rest_m = ocean.member.inputs->bed()->depth_m;
    CHECK(std::ranges::equal(eta_m, rest_m,
                             [](double eta, double depth) { return eta + std::max(depth, 0.0) > -1e-6; }));
  }
}

TEST_CASE("the budget lists each source, and closes") {
  const bool is_double = GENERATE(false, true);
  Ocean ocean(lowland(rough_basin(3) + wet_weather + (is_double ? leapfrog : GENERATE(leapfrog, split)) +
                      Changes{"boundaries.west=open", "boundaries.outside.eta1=0.5 * sin(t / 300)",
                              is_double ? "compute={precision: float64, kernel: tiled}" : "compute={}"}));
  const double first_m3 = volume_m3(ocean);
  row_at(ocean, 0);
  const VolumeBudget gains = row_at(ocean, 900).volumes;
  CHECK(gains.rain_m3 > 1e5);
  CHECK(gains.rivers_m3 < -1e3);
  CHECK(gains.infiltration_m3 < -1e3);
  CHECK(std::abs(gains.sides_m3) > 1e4);
  const double rounding_m3 = first_m3 * (is_double ? 1e-14 : 1e-7);
  CHECK_THAT(gains.rain_m3 + gains.rivers_m3 + gains.infiltration_m3 + gains.sides_m3,
             WithinAbs(volume_m3(ocean) - first_m3, rounding_m3));
  CHECK(std::abs(gains.residual_m3) < rounding_m3);
}

TEST_CASE("tiled and fused have the same bits where flat and uneven tiles meet") {
  // Two islands and a gate lie in a wide sea, whose cells are flat since they have a lower layer.
  const std::string relief =
      "bathymetry={elevation: 'max(-30 + sin(x / 900), 6 + sin(x * x + y * y) - "
      "min(hypot(x - 1500, y - 900), hypot(x - 60e3, y - Ly)) / 90)', subgrid: 3}";
  const Changes islands =
      wet_weather + GENERATE(leapfrog, split) +
      Changes{"grid={nx: 411, ny: 150, dx: 200, f0: 1e-4}",
              relief,
              "bathymetry.levees.gate={points: [[30e3, 14e3], [33e3, 16e3]], crest: 0.1, closed: [40, 130]}",
              "initial={eta1: 0.8 * sin(x / 1700) * cos(y / 2300), eta2: 3 * cos(x / 1100)}",
              "boundaries.west=open",
              "boundaries.outside.eta1=0.5 * sin(t / 100)"};
  const auto state_of = [&](const std::string& kernel, const std::string& tuning) {
    Ocean ocean(lowland(islands + Changes{"compute.kernel=" + kernel}), parse_tuning(tuning));
    row_at(ocean, 200);
    return ocean.driver.save(0);
  };
  const SavedState expected = state_of("tiled", "");
  CHECK(differences(expected, state_of("fused", "")).empty());
  CHECK(differences(expected, state_of("fused", "rows=7")).empty());
  if (shared_device().info().is_nvidia) {
    CHECK(differences(expected, state_of("fused", "bands=16")).empty());
  }

  const Ocean ocean(lowland(islands));
  const Batch batch(shared_device(), ocean.discretisation(), {ocean.member}, 0);
  const TileRule rule = step_tile_rule(complete_tuning({}, shared_device().info(), {Precision::float32, 0}));
  CHECK(std::ranges::none_of(cut_tiles_by_relief(batch, {{0, ocean.grid.ny}}, {rule, rule}, 12),
                             [](const auto& tiles) { return tiles.empty(); }));
}

}  // namespace swsim::test
