#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "sim/core/errors.hpp"
#include "sim/solver/observe/sample_steps.hpp"
#include "tests/accumulators/gathered.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

/// The size of the mean that the samples give for a wave of amplitude 1, at its worst phase, less the true
/// mean.
double error_for_wave(const SampleSteps& samples, Step end, double period_steps) {
  const double omega = 2 * std::numbers::pi / period_steps;
  std::complex<double> sum = (1.0 - std::polar(1.0, omega * end)) / std::complex(0.0, omega);
  for (Step step = 0; step < end;) {
    step = samples.next_after(step);
    sum += std::polar(samples.weight(step), omega * step);
  }
  return std::abs(sum) / end;
}

/// The trapezoidal mean of a variable's snapshots, over the times at which it exists.
struct MeanOfSnapshots {
  void add(const Field& values, double weight) {
    sums.resize(values.size());
    weights.resize(values.size());
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      sums[cell] += values[cell] == fill_value ? 0 : weight * values[cell];
      weights[cell] += values[cell] == fill_value ? 0 : weight;
    }
  }

  /// Over the largest mean. A gap in one alone makes it huge.
  double misfit(const Field& means) const {
    double error = 0;
    double size = 0;
    for (std::size_t cell = 0; cell < sums.size(); ++cell) {
      const double mean = weights[cell] > 0 ? sums[cell] / weights[cell] : fill_value;
      error = std::max(error, std::abs(means.at(cell) - mean));
      size = std::max(size, weights[cell] > 0 ? std::abs(mean) : 0);
    }
    return error / size;
  }

  Field sums;
  Field weights;
};

Settings uniform_current(const std::vector<std::string>& overrides) {
  return settings_of(all_sides_periodic + R"(
grid: {nx: 4, ny: 4, dx: 100 km, f0: 0}
bathymetry: {depth: 100}
initial: {u1: 0.3}
time: {duration: 100 days, step: 100 s}
output: {means: {every: 1 day, variables: [u1, v1, eke1]}}
)",
                     overrides);
}

}  // namespace

TEST_CASE("samples alias no wave, and integrate slow ones closely") {
  constexpr Step end = 100'000;
  const SampleSteps samples(0, end, 100);
  CHECK(samples.weight_up_to(end) == end);
  double worst = 0;
  for (int halves = 5; halves <= 800; ++halves) {  // a fixed stride would give 1 at 100, 50, 25 and so on
    worst = std::max(worst, error_for_wave(samples, end, halves / 2.0));
  }
  CHECK(worst < 0.1);  // three times the standard error of 1,000 independent samples
  CHECK(error_for_wave(samples, end, 1000) < 0.005);
  CHECK(error_for_wave(samples, end, 7000) < 1e-4);
}

TEST_CASE("the mean of every variable is that of its snapshots, also where land floods") {
  const bool floods = GENERATE(false, true);
  Settings settings = settings_of(
      R"(
grid: {nx: 24, ny: 8, dx: 500 m, f0: 1e-3}
bathymetry: {depth: 20 - x / 500}
layers: {upper_thickness: 6, density: [1020, 1028]}
boundaries: {south: periodic, north: periodic}
initial: {eta1: 0.7 * cos(pi * x / 10e3) + 0.1 * sin(2 * pi * y / Ly)}
forcing: {wind_u: 10 * sin(t / 300), wind_v: 5, pressure: 300 * cos(t / 500), interval: 70 s}
time: {duration: 1 day, step: 5 s}
output: {means: {every: 1000 s}})",
      floods ? std::vector<std::string>{"physics.wet_dry=true", "forcing.rain=1e-6 * (1 + sin(t / 200))",
                                        "mixing.velocity=1e-5"}
             : std::vector<std::string>{"layers.min_thickness=2"});
  auto& variables = settings.output.means.value().variables = {};
  for (const VariableInfo& info : snapshot_variables()) {
    if (info.derivation != Derivation::accumulated && info.derivation != Derivation::drifters &&
        (floods || (info.name != "rain" && info.name != "entrainment"))) {
      variables.emplace_back(info.name);
    }
  }
  Ocean ocean(settings);
  ocean.driver.advance_to(200);  // the second period must owe nothing to the first
  std::map<std::string, MeanOfSnapshots> expected;
  for (Step step = 201; step <= 400; ++step) {
    ocean.driver.advance_to(step);
    for (const auto& variable : variables) {
      expected[variable].add(widened(ocean.driver.snapshot(variable).front()),
                             1 + ((step == 201 ? 1 : 0) - (step == 400 ? 1 : 0)) / 2.0);
    }
  }
  CHECK(gathered(ocean, "means", "time_bounds") == Field{1000, 2000});
  for (const auto& variable : variables) {
    CAPTURE(floods, variable);
    CHECK(expected[variable].misfit(gathered(ocean, "means", variable)) < 1e-6);
  }
  const auto is_sometimes_dry = [](double steps) { return steps > 0 && steps < 200; };
  CHECK(std::ranges::any_of(expected["eta1"].weights, is_sometimes_dry) == floods);
}

TEST_CASE("an inertial oscillation has no mean flow, and all its energy is eddy energy") {
  const double f0_per_s = 2 * std::numbers::pi / 86400;
  Ocean ocean(uniform_current(
      {"grid.f0=" + std::to_string(f0_per_s * 1e6) + "e-6", "output.means.every=3days", "time.filter=0"}));
  ocean.advance_to_time(3 * 86400);
  CHECK_THAT(gathered(ocean, "means", "u1").front(), WithinAbs(0, 3e-5));
  CHECK_THAT(gathered(ocean, "means", "v1").front(), WithinAbs(0, 3e-5));
  CHECK_THAT(gathered(ocean, "means", "eke1").front(), WithinRel(0.3 * 0.3 / 2, 1e-4));
}

TEST_CASE("a float32 mean of many samples keeps every digit") {
  Ocean ocean(uniform_current({"output.means.every=1e6 s", "output.means.samples=1e6", "initial.eta1=0.3",
                               "output.means.variables=[eta1, eke1]"}));
  ocean.driver.advance_to(10'000);  // a plain float32 sum would be out by 1e-4
  CHECK_THAT(gathered(ocean, "means", "eta1").front(), WithinRel(ocean.field("eta1").front(), 1e-7));
  CHECK_THAT(gathered(ocean, "means", "eke1").front(), WithinAbs(0, 1e-8));
}

TEST_CASE("a sample that a failed forcing holds up is taken when the run resumes") {
  // Step 3 lies between the frames at 250 s and 500 s, and is the first to need the second of them.
  const auto pushed_by = [](const std::string& stress) {
    return uniform_current({"forcing.interval=250", "output.means.every=1000", "forcing.tau_x=" + stress});
  };
  Ocean failing(pushed_by("t / 1000 + 0 * sqrt(abs(t - 500) - 1)"));
  REQUIRE_THROWS_AS(failing.driver.advance_to(10), InputError);
  REQUIRE(failing.driver.step() == 3);
  Ocean resumed(pushed_by("t / 1000"));
  resumed.driver.restore(3, [&](std::size_t) { return failing.driver.save(0); });
  resumed.driver.advance_to(10);
  Ocean whole(pushed_by("t / 1000"));
  whole.driver.advance_to(10);
  CHECK(gathered(resumed, "means", "u1") == gathered(whole, "means", "u1"));
}
