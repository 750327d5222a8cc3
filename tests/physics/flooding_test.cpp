// Wetting and drying: what it must keep, and how it meets friction, open sides and smoothing.
#include <random>

#include "sim/solver/reals.hpp"
#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

/// Of either layer in the newest level as it is stored, without the rounding away of films that output does.
double least_thickness_m(const Ocean& ocean) {
  const SavedState state = ocean.driver.save(0);
  const auto array = [&](std::string_view name) {
    return widened(std::ranges::find(state, name, &SavedArray::name)->values);
  };
  const Field surface_m = array("eta1");
  const Field interface_m = array("eta2");
  const Field& depth_m = ocean.member.inputs->bed()->depth_m;
  double least_m = HUGE_VAL;
  for (std::size_t n = 0; n < depth_m.size(); ++n) {
    const double upper_m = std::clamp(depth_m[n], 0.0, ocean.settings.layers.upper_thickness_m);
    const double lower_m = std::max(depth_m[n], 0.0) - upper_m;
    least_m = std::min({least_m, upper_m + surface_m[n] - interface_m[n], lower_m + interface_m[n]});
  }
  return least_m;
}

const std::string beach = R"(
grid: {nx: 64, ny: 3, dx: 500 m, dy: 50 km}
bathymetry: {depth: 8 - x / 3000}
physics: {wet_dry: true, manning: 0.025}
)";

}  // namespace

TEST_CASE("random rough set-ups keep each layer's volume, and no thickness goes negative") {
  const int seed = GENERATE(range(0, 40));
  std::mt19937 random(seed);
  // The standard fixes the engine's numbers, but not those of its distributions.
  const auto between = [&random](double low, double high) {
    return low * std::pow(high / low, random() / 0x1p32);
  };
  const double scale_m = between(2, 3000);
  const double dx_m = scale_m * between(20, 2000);
  const double contrast = between(1e-3, 0.05);
  const double wave_m_s = std::sqrt(gravity * scale_m);
  const auto rough = [&](double size) {
    const auto wave = [&](const char* axis) { return fmt::format("{} * {}", between(0.1, 3) / dx_m, axis); };
    return fmt::format("{} * (sin({} + {}) + sin({}) * cos({} + 1))", size, wave("x"), wave("y"), wave("x"),
                       wave("y"));
  };
  const std::string config = fmt::format(
      R"(
grid: {{nx: 32, ny: 21, dx: {}, dy: {}, f0: {}}}
bathymetry: {{depth: {} + {}}}
layers: {{upper_thickness: {}, density: [1000, {}]}}
physics: {{wet_dry: true, dry_thickness: {}, manning: 0.025, interface_drag: {}, max_flood_height: {}}}
boundaries: {{west: {side}, east: {side}}}
initial: {{eta1: {}, eta2: {}, u1: {}, v2: {}}}
forcing: {{tau_x: {}}}
smoothing: {{every: {}, variables: [eta1, eta2, velocity]}}
time: {{duration: 1 year, cfl: 0.6, scheme: {}, max_speed: {}}}
compute: {{precision: float64}}
)",
      dx_m, dx_m * between(0.5, 2), between(1e-3, 0.03) * wave_m_s / dx_m, scale_m * between(0.2, 1.5),
      rough(scale_m * between(0.2, 1)), scale_m * between(0.03, 1), 1000 / (1 - contrast),
      std::min(0.01, scale_m / 1e4), 1e-5 * wave_m_s, 10 * scale_m,
      rough(scale_m * between(0.001, seed % 2 == 0 ? 0.5 : 0.02)), rough(scale_m * between(0.03, 0.6)),
      rough(wave_m_s * std::sqrt(contrast) / 3), rough(wave_m_s * std::sqrt(contrast) / 3),
      rough(std::min(3.0, 30 * gravity * scale_m * scale_m / dx_m)), 20 * dx_m / wave_m_s,
      seed % 2 == 0 ? "leapfrog" : "split", 2 * wave_m_s * std::sqrt(contrast),
      fmt::arg("side", seed % 4 < 2 ? "wall" : "periodic"));
  CAPTURE(config);
  Ocean ocean(settings_of(config));
  const Diagnostics first = ocean.diagnostics();
  for (Step step = 100; step <= 600; step += 100) {
    ocean.driver.advance_to(step);
    REQUIRE_FALSE(ocean.driver.failures().front());
    CHECK(least_thickness_m(ocean) > -1e-14 * scale_m);
  }
  for (const int layer : {0, 1}) {
    CHECK_THAT(ocean.diagnostics().volume_m3.at(layer),
               WithinAbs(first.volume_m3.at(layer), 1e-12 * (first.volume_m3[0] + first.volume_m3[1])));
  }
}

TEST_CASE("a sheet of water runs down a slope at Manning's speed, whatever the roughness of each place") {
  Ocean ocean(sea(R"(
grid: {nx: 48, ny: 3, dx: 20 km}
bathymetry: {depth: x / 1000 - 1000}
physics: {wet_dry: true, manning: "x < Lx / 2 ? 0.02 : 0.04"}
initial: {eta1: 0.5 - depth}
)",
                  {"time.max_speed=11"}));
  ocean.driver.advance_to(10);
  const Field speed_m_s = ocean.field(u1);
  for (const auto& [i, roughness] : {std::pair{12, 0.02}, {36, 0.04}}) {
    CHECK_THAT(speed_m_s[i], WithinRel(std::pow(0.5, 2.0 / 3) * std::sqrt(1e-3) / roughness, 1e-3));
  }
}

TEST_CASE("a rise outside floods a beach up to its own level, and the beach drains again") {
  Ocean ocean(
      sea(beach + "boundaries: {west: open, sponge_width: 8, outside: {eta1: 't < 2 * 86400 ? 1.5 * min(t / "
                  "40e3, 1) : 0'}}",
          {GENERATE(as<std::string>{}, "time.scheme=leapfrog", "time.scheme=split"), "time.max_speed=1"}));
  CHECK(ocean.diagnostics().flooded_area_m2 == 0);
  ocean.advance_to_time(1.9 * day_s);
  const double cell_m2 = 500 * 150e3;
  CHECK(ocean.diagnostics().flooded_area_m2 == 9 * cell_m2);  // from 24 to 28.5 km
  CHECK(ocean.diagnostics().wet_area_m2 == 57 * cell_m2);
  CHECK_THAT(ocean.field(eta1)[50], WithinAbs(1.5, 1e-3));
  CHECK(std::isnan(ocean.field(eta1)[60]));
  CHECK(ocean.field("water_depth")[60] == 0);

  ocean.advance_to_time(6 * day_s);
  CHECK(ocean.diagnostics().flooded_area_m2 == 0);
  const Field deepest_m = ocean.field("flood_depth_max");
  CHECK(std::isnan(deepest_m[47]));
  CHECK_THAT(deepest_m[50], WithinAbs(1.5 - (25250 / 3000.0 - 8), 0.05));
  CHECK(deepest_m[60] == 0);
}

TEST_CASE("low ground behind a dike starts dry, and the sea level moves the shore") {
  const auto depths_m = [](const std::string& setting) {
    return Ocean(sea(beach, {"bathymetry.depth='x < 20e3 ? 4 - x / 4000 : -3 + 5 * (x > 25e3)'",
                             "bathymetry.keep_edge_seas=false", setting}))
        .field("water_depth");
  };
  CHECK(depths_m("bathymetry.keep_lakes=true")[55] == 2);
  CHECK(depths_m("bathymetry.keep_lakes=false")[55] == 0);
  CHECK(depths_m("bathymetry.sea_level=0")[34] == 0);
  CHECK_THAT(depths_m("bathymetry.sea_level=1")[34], WithinAbs(5 - 17250 / 4000.0, 1e-12));
}

TEST_CASE("land behind a dike stays dry under a raised first surface, and water arrives there by its depth") {
  const auto behind_dike = [](double surface_m) {
    return sea(beach, {"bathymetry.depth='x < 20e3 ? 4 : x < 21e3 ? -1 : x < 30e3 ? 2 : -0.1'",
                       "bathymetry.keep_lakes=false", "bathymetry.keep_edge_seas=false",
                       fmt::format("initial.eta1='x < 20e3 || x > 30e3 ? {} : 0'", surface_m),
                       "output.arrival_threshold=0.5", "output.variables=[flood_depth_max, arrival_time]"});
  };
  CHECK(Ocean(behind_dike(0.3)).field("water_depth")[62] == 0);

  Ocean ocean(behind_dike(1.2));
  ocean.advance_to_time(day_s / 8);
  const double deepest_m = ocean.field("flood_depth_max")[43];
  CHECK((deepest_m > 0.02 && deepest_m < 0.5));
  CHECK(std::isnan(ocean.field("arrival_time")[43]));
  CHECK(ocean.field("arrival_time")[20] == 0);
}

TEST_CASE("too long a step is a failure, though the bound keeps every value finite") {
  Ocean ocean(sea(beach, {"initial.eta1=0.1 * sin(x / 200)", "time.step=35"}));
  ocean.driver.advance_to(200);
  REQUIRE(ocean.driver.failures().front());
  CHECK(ocean.driver.failures().front().value().cause == FailureCause::step_too_long);
}

TEST_CASE("Smagorinsky's viscosity drains a shear flow at the rate of its law") {
  constexpr double spacing_m = 1000;
  constexpr double k = 2 * pi / (64 * spacing_m);
  Ocean ocean(sea(doubly_periodic + R"(
grid: {nx: 4, ny: 64, dx: 1 km}
bathymetry: {depth: 10}
physics: {smagorinsky: 0.5}
initial: {u1: sin(2 * pi * y / Ly)}
)"));
  const double first_j = energy_j(ocean);
  ocean.driver.advance_to(200);
  // The loss is (CΔ)² |du/dy|³, and the mean of |cos|³ is 4/3π.
  const double loss_per_s = std::pow(0.5 * spacing_m, 2) * k * k * k * 4 / (3 * pi) * 4;
  CHECK_THAT(1 - energy_j(ocean) / first_j, WithinRel(loss_per_s * ocean.time_s(), 0.01));
}

TEST_CASE("extremes follow a wave that passes between two outputs") {
  Ocean ocean(sea(R"(
grid: {nx: 200, ny: 3, dx: 2 km}
bathymetry: {depth: 4000}
initial: {eta1: 2 * exp(-(x / 30e3)^2)}
output: {variables: [eta1_max, speed1_max, arrival_time], arrival_threshold: 0.5}
)",
                  {"layers=null"}));
  ocean.advance_to_time(1500);
  constexpr int i = 89;
  const double wave_m_s = std::sqrt(gravity * 4000);
  CHECK_THAT(ocean.field(eta1_max)[i], WithinRel(1.0, 0.01));
  CHECK_THAT(ocean.field("speed1_max")[i], WithinRel(wave_m_s / 4000, 0.01));
  CHECK_THAT(ocean.field("arrival_time")[i],
             WithinRel((179e3 - 30e3 * std::sqrt(std::log(2))) / wave_m_s, 0.01));
  CHECK(std::isnan(ocean.field("arrival_time")[195]));
}

}  // namespace swsim::test
