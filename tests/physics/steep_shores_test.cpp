// Split steps where the bed is rough, and where the sea meets a cliff.
#include <random>

#include "tests/physics/sea.hpp"

namespace swsim::test {

TEST_CASE("wind sets up a flat beside deep water alike in both schemes") {
  const auto [sea_m, flat_m] = GENERATE(std::pair{200.0, 0.5}, std::pair{40.0, 1.5});
  const auto config = fmt::format(R"(
grid: {{nx: 12, ny: 3, dx: 15 km}}
bathymetry: {{depth: "x < 150e3 ? {} : x < 165e3 ? {} : -10"}}
physics: {{wet_dry: true, manning: 0.025, smagorinsky: 0.2}}
forcing: {{wind_u: 25, ramp: 2 days}}
)",
                                  sea_m, flat_m);
  Ocean plain(sea(config, {"layers=null"}));
  Ocean split(sea(config, {"layers=null", "time.scheme=split"}));
  for (const double days : {8.0, 8.3, 8.6}) {
    plain.advance_to_time(days * day_s);
    split.advance_to_time(days * day_s);
    CHECK_THAT(split.field(eta1)[10], WithinRel(plain.field(eta1)[10], 0.03));
  }
}

TEST_CASE("a current outside an open side puts no water on a cliff") {
  const auto scheme = GENERATE(as<std::string>{}, "time.scheme=leapfrog", "time.scheme=split");
  Ocean ocean(sea(R"(
grid: {nx: 24, ny: 12, dx: 10 km}
bathymetry: {depth: "y < 90e3 ? 200 : -60"}
physics: {wet_dry: true, manning: 0.025, smagorinsky: 0.2}
boundaries: {west: open, sponge_width: 8, outside: {v1: 0.2}}
forcing: {ramp: 6 h}
output: {variables: [eta1_max]}
)",
                  {"layers=null", scheme}));
  ocean.advance_to_time(day_s);
  CHECK(largest_size(ocean.field(eta1_max)) < 2);
}

TEST_CASE("very rough two-layer basins stay calm under wind, at the automatic split step") {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    std::mt19937 random(seed);
    const auto draw = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
    };
    // The formula gives each cell a depth of its own, from land to the abyss.
    const double deepest_m = draw(150, 4000);
    const double wavenumber_per_m = draw(1, 2);
    const double power = draw(1, 4);
    const double wind_m_s = draw(5, 25);
    const double direction = draw(0, 2 * pi);
    const auto config = fmt::format(R"(
grid: {{nx: 20, ny: 16, dx: {} km, f0: 7e-5}}
bathymetry: {{depth: "{} * abs(sin({} * x * y))^{} - 8"}}
physics: {{wet_dry: true, manning: 0.025, smagorinsky: 0.2, interface_drag: 1e-4}}
forcing: {{wind_u: {}, wind_v: {}, ramp: 12 h}}
)",
                                    4 + seed % 15, deepest_m, wavenumber_per_m, power,
                                    wind_m_s * std::cos(direction), wind_m_s * std::sin(direction));
    CAPTURE(seed, config);
    Ocean ocean(sea(config, {"time.scheme=split", "compute.precision=float32"}));
    ocean.advance_to_time(3 * day_s);
    CHECK(ocean.diagnostics().max_speed_m_s < 4);
    CHECK(ocean.diagnostics().eta_rms_m[0] < 1);
  }
}

}  // namespace swsim::test
