// Each term of the equations, in a flow with a known solution.
#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

const std::string uniform_sea = doubly_periodic + R"(
grid: {nx: 16, ny: 4, dx: 10 km}
bathymetry: {depth: 200}
)";

constexpr double drift_east_m_s = 0.4;
constexpr double drift_north_m_s = -0.2;

/// Without rotation, a vortex whose surface dips to balance its spin is carried along unchanged.
Settings drifting_vortex(int cells) {
  return sea(doubly_periodic + fmt::format(R"(
parameters: {{a: 5 km, spin: 0.3, x0: 26 km, y0: 35 km}}
grid: {{nx: {0}, ny: {0}, dx: {1}}}
bathymetry: {{depth: 100}}
initial:
  eta1: &dip -spin^2 / (2 * 9.81) * exp(-((x - x0)^2 + (y - y0)^2) / a^2)
  eta2: *dip
  u1: &u {2} - spin * (y - y0) / a * exp(-((x - x0)^2 + (y - y0)^2) / (2 * a^2))
  u2: *u
  v1: &v {3} + spin * (x - x0) / a * exp(-((x - x0)^2 + (y - y0)^2) / (2 * a^2))
  v2: *v
)",
                                           cells, 64e3 / cells, drift_east_m_s, drift_north_m_s));
}

double vortex_error(int cells) {
  Ocean ocean(drifting_vortex(cells));
  ocean.advance_to_time(7200);
  const auto& given = ocean.settings.parameters;
  const Field exact = at_centres(ocean.grid, [&](double x, double y) {
    const double east = (x - given.at("x0") - drift_east_m_s * ocean.time_s()) / given.at("a");
    const double north = (y - given.at("y0") - drift_north_m_s * ocean.time_s()) / given.at("a");
    return drift_north_m_s + given.at("spin") * east * std::exp(-(east * east + north * north) / 2);
  });
  return rms_of(difference(ocean.field(v2), exact));
}

}  // namespace

TEST_CASE("both seiches have the period 2L/c") {
  const std::string basin = "grid: {nx: 100, ny: 3, dx: 1 km}\nbathymetry: {depth: 200}\n";
  const Modes modes(sea(basin), 200);
  const Mode mode = GENERATE_COPY(modes.surface, modes.internal);
  Ocean ocean(sea(basin, {fmt::format("initial.eta1=1e-3 * cos(pi*x/Lx) / {}", mode.interface_over_surface),
                          "initial.eta2=1e-3 * cos(pi*x/Lx)"}));
  const double period_s = 2 * 100e3 / mode.speed_m_s;

  std::vector<double> crossings_s;
  double before = ocean.field(eta2).front();
  for (int sample = 1; sample <= 3 * 50; ++sample) {
    const double before_s = ocean.time_s();
    ocean.advance_to_time(sample * period_s / 50);
    const double now = ocean.field(eta2).front();
    if (before * now < 0) {
      crossings_s.push_back(std::lerp(before_s, ocean.time_s(), before / (before - now)));
    }
    before = now;
  }
  REQUIRE(crossings_s.size() == 6);
  CHECK_THAT(2 * slope_of(crossings_s), WithinRel(period_s, 1e-3));
}

TEST_CASE("the Ekman transport is the stress over rho f, to the right in the north") {
  const double f = GENERATE(1e-4, -1e-4);
  const double inertial_s = 2 * pi / std::abs(f);  // a ramp this long leaves no oscillation
  Ocean ocean(sea(uniform_sea, {fmt::format("grid.f0={}", f),
                                fmt::format("forcing={{tau_x: 0.1, tau_y: 0.05, ramp: {}}}", inertial_s)}));
  ocean.advance_to_time(1.3 * inertial_s);
  CHECK_THAT(mean_of(ocean.field(hu1)), WithinRel(0.05 / (upper_density * f), 1e-3));
  CHECK_THAT(mean_of(ocean.field(hv1)), WithinRel(-0.1 / (upper_density * f), 1e-3));
  CHECK(largest_size(ocean.field(speed2)) == 0);
}

TEST_CASE("the surface sinks under high pressure, and the interface feels nothing") {
  Ocean ocean(sea(R"(
grid: {nx: 16, ny: 12, dx: 1 km}
bathymetry: {depth: 100 + x / 500}
physics: {interface_drag: 2e-3}
forcing:
  pressure: 101325 + 1000 * cos(pi*x/Lx) * cos(pi*y/Ly)
  ramp: 1 day
)"));
  ocean.advance_to_time(4 * day_s);
  CHECK(misfit(ocean, eta1, [](double x, double y) {
          return -1000 * std::cos(pi * x / 16e3) * std::cos(pi * y / 12e3) / (upper_density * gravity);
        }) < 1e-3);
  CHECK(largest_size(ocean.field(eta2)) < 1e-3 * largest_size(ocean.field(eta1)));
}

TEST_CASE("a vortex drifts with a uniform current") {
  Ocean ocean(drifting_vortex(64));
  ocean.advance_to_time(8 * 3600);
  const Grid& grid = ocean.grid;
  for (const auto variable : {vorticity1, vorticity2}) {
    Field core = ocean.field(variable);
    std::ranges::transform(core, core.begin(), [](double spin) { return std::pow(std::max(spin, 0.0), 2); });
    const auto centroid = [&](const Field& place) {
      return std::inner_product(core.begin(), core.end(), place.begin(), 0.0) /
             std::reduce(core.begin(), core.end());
    };
    const double east_m = centroid(at_centres(grid, [](double x, double) { return x; }));
    const double north_m = centroid(at_centres(grid, [](double, double y) { return y; }));
    // Centred differences carry a vortex five cells in radius about 2% too slowly.
    CHECK_THAT((east_m - ocean.settings.parameters.at("x0")) / ocean.time_s(),
               WithinRel(drift_east_m_s, 0.03));
    CHECK_THAT((north_m - ocean.settings.parameters.at("y0")) / ocean.time_s(),
               WithinRel(drift_north_m_s, 0.03));
  }
}

TEST_CASE("the error of a drifting vortex is of second order in the spacing") {
  const double coarse = vortex_error(32);
  const double medium = vortex_error(64);
  const double fine = vortex_error(128);
  CHECK_THAT(std::log2(coarse / medium), WithinAbs(2, 0.1));
  CHECK_THAT(std::log2(medium / fine), WithinAbs(2, 0.1));
}

TEST_CASE("viscosity wears down the gravest shear that the coasts allow") {
  const auto [coast, phase] = GENERATE(table<std::string, double>({{"free-slip", pi / 2}, {"no-slip", 0}}));
  Ocean ocean(sea(fmt::format(R"(
grid: {{nx: 16, ny: 40, dx: 1 km}}
bathymetry: {{depth: 200}}
physics: {{viscosity: 2000}}
boundaries: {{west: periodic, east: periodic, coast: {}}}
initial: {{u1: 0.1 * sin(pi*y/Ly + {})}}
)",
                              coast, phase)));
  ocean.advance_to_time(day_s);
  const double l = pi / 40e3;
  const double left = std::exp(-2000 * l * l * ocean.time_s());
  CHECK(misfit(ocean, u1,
               [&, shift = phase](double, double y) { return 0.1 * left * std::sin(l * y + shift); }) < 2e-3);
}

TEST_CASE("the bed slows the lowest layer alone") {
  const auto [depth_m, on_bed, thickness_m] =
      GENERATE(table<double, std::string_view, double>({{200, speed2, 150}, {40, speed1, 40}}));
  constexpr double linear_m_s = 2e-4;
  constexpr double quadratic = 0.0025;
  Ocean ocean(
      sea(uniform_sea + "initial: {u1: 0.3, v1: 0.4, u2: 0.3, v2: 0.4}",
          {fmt::format("bathymetry.depth={}", depth_m), "time.step=20",  // drag is of first order in it
           fmt::format("physics={{linear_drag: {}, quadratic_drag: {}}}", linear_m_s, quadratic)}));
  ocean.advance_to_time(day_s);
  // h du/dt = -(r + C u) u
  const double left = std::exp(-linear_m_s * ocean.time_s() / thickness_m);
  CHECK_THAT(mean_of(ocean.field(on_bed)),
             WithinRel(0.5 * left / (1 + 0.5 * quadratic / linear_m_s * (1 - left)), 2e-3));
  if (on_bed == speed2) {
    CHECK_THAT(mean_of(ocean.field(speed1)), WithinRel(0.5, 1e-12));
  }
}

TEST_CASE("Smagorinsky's viscosity leaves a uniform flow between free-slip walls alone") {
  Ocean ocean(sea(R"(
grid: {nx: 8, ny: 5, dx: 10 km}
bathymetry: {depth: 20}
boundaries: {west: periodic, east: periodic}
physics: {smagorinsky: 0.2}
initial: {u1: 0.2}
)"));
  ocean.advance_to_time(3600);
  for (const double speed_m_s : ocean.field(u1)) {
    CHECK_THAT(speed_m_s, WithinRel(0.2, 1e-12));
  }
}

TEST_CASE("drag between the layers removes their shear and keeps their momentum") {
  Ocean ocean(sea(uniform_sea + "initial: {u1: 0.2}\nphysics: {interface_drag: 5e-4}"));
  ocean.advance_to_time(day_s);
  const double upper_m_s = mean_of(ocean.field(u1));
  const double lower_m_s = mean_of(ocean.field(u2));
  const double rate_per_s = 5e-4 * (1.0 / 50 + upper_density / lower_density / 150);
  CHECK_THAT(upper_m_s - lower_m_s, WithinRel(0.2 * std::exp(-rate_per_s * ocean.time_s()), 2e-3));
  CHECK_THAT(upper_density * 50 * upper_m_s + lower_density * 150 * lower_m_s,
             WithinRel(upper_density * 50 * 0.2, 1e-12));
}

}  // namespace swsim::test
