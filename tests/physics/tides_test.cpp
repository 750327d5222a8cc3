// Tides against theory: their astronomy, the potential, and what enters through a side.
#include <complex>

#include "sim/model/constituents.hpp"
#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

using Harmonic = std::complex<double>;

Harmonic lagging(double amplitude, double phase_deg) { return std::polar(amplitude, -phase_deg * pi / 180); }

/// Amplitude * exp(-i phase) in each cell, over the next period of a sea that holds one constituent.
std::vector<Harmonic> harmonic_constants(Ocean& ocean, const std::string& name,
                                         std::string_view variable = eta1) {
  constexpr int samples = 24;
  const Constituent& constituent = constituent_named(name);
  const double from_s = ocean.time_s();
  std::vector<Harmonic> constants(ocean.grid.cell_count());
  for (int sample = 1; sample <= samples; ++sample) {
    ocean.advance_to_time(from_s + sample * constituent.period_s() / samples);
    const Harmonic weight = 2.0 / samples / constituent.phasor(ocean.settings.time.start, ocean.time_s());
    const Field values = ocean.field(variable);
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      constants[cell] += weight * values[cell];
    }
  }
  return constants;
}

double error_of(Harmonic measured, Harmonic expected) { return std::abs(measured / expected - 1.0); }

const std::string tidal_channel = R"(
grid: {nx: 64, ny: 3, dx: 4 km}
bathymetry: {depth: 200}
boundaries: {west: level}
tides: {constituents: [M2], boundary: {M2: {amplitude: 0.05 * (x < Lx/2), phase: 70}}}
forcing: {ramp: 89428}
)";
const double m2_per_m = 2 * pi / constituent_named("M2").period_s() / std::sqrt(gravity * 200);

}  // namespace

// NOAA's values, as XTide's harmonics file lists them: V at the start of the year, and u and f in its middle.
TEST_CASE("equilibrium arguments and node factors are those of the tide tables") {
  const auto [year, name, argument_deg, factor] =
      GENERATE(table<int, std::string, double, double>({{2008, "M2", 175.08, 0.9715},
                                                        {2008, "S2", 0, 1},
                                                        {2008, "N2", 30.72, 0.9715},
                                                        {2008, "K2", 210.61, 1.2467},
                                                        {2008, "K1", 15.04, 1.093},
                                                        {2008, "O1", 158, 1.1503},
                                                        {2008, "P1", 349.97, 1},
                                                        {2008, "Q1", 13.64, 1.1503},
                                                        {2008, "M4", 350.17, 0.9439},
                                                        {2008, "MS4", 175.08, 0.9715},
                                                        {2008, "Mf", 39.08, 1.3614},
                                                        {2008, "Mm", 144.36, 0.8999},
                                                        {2020, "M2", 227.47, 0.9992},
                                                        {2020, "K2", 182.52, 1.0225},
                                                        {2020, "K1", 1.37, 1.0176},
                                                        {2020, "O1", 230.02, 1.0279},
                                                        {2020, "Mf", 307.42, 1.0571}}));
  CAPTURE(year, name);
  const Constituent& constituent = constituent_named(name);
  constexpr double half_year_h = 183 * 24;
  const Harmonic phasor = constituent.phasor(parse_date(fmt::format("{}-01-01", year)), half_year_h * 3600);
  const Harmonic expected = lagging(factor, -argument_deg - constituent.speed_deg_per_hour() * half_year_h);
  CHECK(std::abs(std::arg(phasor / expected)) * 180 / pi < 0.2);
  CHECK_THAT(std::abs(phasor), WithinRel(factor, 0.005));
}

TEST_CASE("a level side gives its height, whether the sea behind it reflects or not") {
  const bool reflects = GENERATE(true, false);
  const std::string variant = GENERATE("layers.upper_thickness=50", "layers=", "physics.wet_dry=true");
  CAPTURE(reflects, variant);
  Ocean ocean(sea(tidal_channel, {variant, reflects ? "forcing.ramp=89428" : "boundaries.east=open"}));
  ocean.advance_to_time(4 * day_s);
  const auto tide = harmonic_constants(ocean, "M2");
  const Harmonic given = lagging(0.05, 70);
  CHECK(error_of(tide[0], given) < 0.02);
  constexpr double inward_m = 40 * 4e3;
  constexpr double length_m = 63.5 * 4e3;
  const Harmonic growth = reflects
                              ? std::cos(m2_per_m * (length_m - inward_m)) / std::cos(m2_per_m * length_m)
                              : std::polar(1.0, -m2_per_m * inward_m);
  CHECK(error_of(tide[40], given * growth) < 0.03);
  if (ocean.settings.layers.count() == 2) {  // the whole column moves as one
    CHECK(error_of(harmonic_constants(ocean, "M2", eta2)[3], 0.75 * tide[3]) < 0.02);
  }
}

TEST_CASE("a tide with its current enters an open side whole") {
  const std::string lag = fmt::format("'{} * x'", m2_per_m * 180 / pi);
  Ocean ocean(sea(tidal_channel, {"boundaries={west: open, east: open}",
                                  fmt::format("tides.boundary.M2={{amplitude: 0.05, phase: {0}, u_amplitude: "
                                              "0.05 * sqrt(9.81 / depth), u_phase: {0}}}",
                                              lag)}));
  ocean.advance_to_time(2 * day_s);
  CHECK(error_of(harmonic_constants(ocean, "M2")[32], std::polar(0.05, -m2_per_m * 32.5 * 4e3)) < 0.02);
}

TEST_CASE("a small deep sea tilts with the equilibrium tide, and more so with self-attraction") {
  struct Case {
    std::string name;
    double amplitude_m;  ///< on the elastic Earth
    double (*with_latitude)(double);
  };
  const Case tide =
      GENERATE(Case{"M2", 0.168, [](double lat) { return std::pow(std::cos(lat), 2); }},
               Case{"O1", 0.0699, [](double lat) { return std::sin(2 * lat); }},
               Case{"Mf", 0.0289, [](double lat) { return 0.5 - 1.5 * std::pow(std::sin(lat), 2); }});
  const double share = GENERATE(0.0, 0.09);
  CAPTURE(tide.name, share);
  const Constituent& constituent = constituent_named(tide.name);
  Ocean ocean(sea(R"(
grid: {lon: [40, 42], lat: [20, 22], resolution: 0.25}
bathymetry: {depth: 4000}
physics: {linear_drag: 0.1}
forcing: {ramp: 12 h}
)",
                  {"layers=", "time.start=2015-06-01",
                   fmt::format("tides={{constituents: {}, self_attraction: {}}}", tide.name, share)}));
  ocean.advance_to_time(2 * day_s);
  const auto measured = harmonic_constants(ocean, tide.name);
  const auto equilibrium = [&](double lon, double lat) {
    return tide.amplitude_m * tide.with_latitude(lat * pi / 180) * lagging(1, -constituent.species() * lon);
  };
  CHECK(error_of(measured.back() - measured.front(),
                 (equilibrium(41.875, 21.875) - equilibrium(40.125, 20.125)) / (1 - share)) < 0.025);
  CHECK(largest_size(ocean.field(pressure)) == 0);
}

TEST_CASE("the inverse barometer at a side answers to the air, and not to the potential") {
  Ocean ocean(sea(R"(
grid: {lon: [40, 42], lat: [20, 22], resolution: 0.25}
bathymetry: {depth: 4000}
boundaries: {west: level}
tides: {constituents: [M2], self_attraction: 0}
forcing: {pressure: 1000}
)",
                  {"layers="}));
  ocean.advance_to_time(day_s / 4);
  CHECK_THAT(ocean.field(eta1).front(), WithinRel(-1000 / (upper_density * gravity), 0.01));
  CHECK_THAT(ocean.field(pressure).front(), WithinRel(1000, 1e-12));
}

TEST_CASE("a steady flow from one level side to another loses its head to the bed and to its own speed") {
  Ocean ocean(sea(R"(
grid: {nx: 41, ny: 6, dx: 1 km}
bathymetry: {depth: 10}
physics: {quadratic_drag: 0.0025}
boundaries: {west: level, east: level, outside: {eta1: 0.1 * (1 - 2 * (x > Lx/2))}}
)",
                  {"layers="}));
  ocean.advance_to_time(9 * day_s);
  CHECK_THAT(ocean.field(u1)[ocean.grid.index(20, 3)],
             WithinRel(std::sqrt(gravity * 0.2 / (0.0025 * 40e3 / 10 + 0.5)), 0.02));
}

TEST_CASE("the drag of a rough bed adds to the linear drag") {
  Ocean ocean(sea(doubly_periodic + R"yaml(
grid: {nx: 8, ny: 4, dx: 10 km}
bathymetry: {depth: 1000 + 100 * sin(2*pi * y / 10e3)}
physics: {roughness_drag: 2e-3, linear_drag: 1e-3}
initial: {u1: 0.1}
)yaml",
                  {"layers="}));
  ocean.advance_to_time(day_s);
  const double drag_m_s = 1e-3 + pi * 2e-3 * 5000 / 10e3;
  CHECK_THAT(ocean.field(u1).front(), WithinRel(0.1 * std::exp(-drag_m_s / 1000 * day_s), 1e-3));
}

TEST_CASE("tides that cannot work are refused") {
  const auto [assignment, cause] = GENERATE(
      table<std::string, std::string>({{"tides.constituents=[M2, X9]", "not a known tidal constituent"},
                                       {"tides.constituents=[S2]", "M2 is not among"},
                                       {"tides.potential=true", "needs longitudes"},
                                       {"tides.boundary=", "nothing drives them"},
                                       {"tides.boundary.M2.u_phase=3", "u_amplitude and u_phase together"},
                                       {"boundaries.west=wall", "has no effect without"}}));
  CHECK_THROWS_WITH(sea(tidal_channel, {assignment}), mentions(cause));
}

}  // namespace swsim::test
