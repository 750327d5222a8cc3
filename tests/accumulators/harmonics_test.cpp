#include <cmath>

#include "sim/core/errors.hpp"
#include "sim/solver/observe/harmonic_fit.hpp"
#include "tests/accumulators/gathered.hpp"

using namespace swsim;
using namespace swsim::test;

TEST_CASE("a known signal of two constituents comes back, beside a mean level and a seiche") {
  // S2 and S4 need no astronomy: their arguments are 0 at midnight at Greenwich, and the run starts at 03:00.
  Ocean ocean(settings_of(R"(
grid: {nx: 4, ny: 4, dx: 100 km}
bathymetry: {depth: 100}
forcing:
  pressure: 70 + 400 * cos((t / 120 + 90 - 40) * pi / 180) + 100 * cos((t / 60 + 180 - 305) * pi / 180) + 30 * cos(t / 700)
  interval: 100 s
time: {start: 2021-07-05T03:00:00, duration: 10 days, step: 100 s}
output: {harmonics: {constituents: [S2, S4], after: 5 h, variables: [pressure]}})"));
  ocean.advance_to_time(4.3 * 86400);
  const auto constant = [&](const std::string& name) { return gathered(ocean, "harmonics", name).front(); };
  CHECK(constant("analysis_start") == 5 * 3600);
  CHECK_THAT(constant("pressure_Z0"), WithinRel(70, 0.005));
  CHECK_THAT(constant("pressure_S2_amplitude"), WithinRel(400, 0.005));
  CHECK_THAT(constant("pressure_S4_amplitude"), WithinRel(100, 0.005));
  CHECK_THAT(constant("pressure_S2_phase"), WithinAbs(40, 0.5));
  CHECK_THAT(constant("pressure_S4_phase"), WithinAbs(305, 0.5));
}

TEST_CASE(
    "the tide that a side imposes comes back from a short bay, and ground that dries has no constants") {
  Ocean ocean(settings_of(R"(
grid: {nx: 8, ny: 4, dx: 1 km}
bathymetry: {depth: "x < 6e3 ? 30 : x < 7e3 ? 0.2 : -5"}
physics: {wet_dry: true, linear_drag: 0.01}
boundaries: {west: level}
tides:
  constituents: [M2, K1]
  boundary: {M2: {amplitude: 0.8, phase: 120}, K1: {amplitude: 0.3, phase: 275}}
forcing: {ramp: 3 h, interval: 2 min}
time: {start: 2006-06-15, duration: 3 days}
output: {harmonics: {after: 6 h}})"));
  ocean.advance_to_time(2 * 86400);
  const auto constant = [&](const std::string& name, int i) {
    return gathered(ocean, "harmonics", name).at(i);
  };
  CHECK_THAT(constant("eta1_M2_amplitude", 2), WithinRel(0.8, 0.005));
  CHECK_THAT(constant("eta1_K1_amplitude", 2), WithinRel(0.3, 0.005));
  CHECK_THAT(constant("eta1_M2_phase", 2), WithinAbs(120, 0.5));
  CHECK_THAT(constant("eta1_K1_phase", 2), WithinAbs(275, 0.5));
  CHECK(constant("eta1_M2_amplitude", 6) == fill_value);
  CHECK(constant("eta1_M2_phase", 7) == fill_value);
}

TEST_CASE("a window too short to part two constituents is refused, with the length that it needs") {
  const HarmonicFit fit({"K1", "S2", "M2"}, Date{}, 3600, 48);
  CHECK_NOTHROW(fit.require_separable(48 + 355));
  CHECK_THROWS_WITH(fit.require_separable(48 + 352),
                    mentions("14.8 days to tell S2 from M2") && mentions("at least 16.9 days"));
  CHECK_THROWS_WITH(HarmonicFit({"M2"}, Date{}, 600, 0).require_separable(60),
                    mentions("M2 from the mean level"));
  CHECK_THROWS_WITH(HarmonicFit({"M4"}, Date{}, 7200, 0).require_separable(600),
                    mentions("too long to follow M4"));
}
