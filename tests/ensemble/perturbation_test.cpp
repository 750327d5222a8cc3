#include "sim/ensemble/perturbation.hpp"

#include <cmath>

#include "sim/config/config.hpp"
#include "sim/ensemble/random_field.hpp"
#include "sim/fields/input_library.hpp"
#include "sim/model/layers.hpp"
#include "sim/solver/convolution.hpp"
#include "tests/ensemble/basin.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;

namespace {

Device& noise_device() {
  static Device device;
  return device;
}

Settings ocean_on(const std::string& lines) {
  return parse_config("layers: {upper_thickness: 100}\ntime: {duration: 1 h}\n" + lines, "noise.yaml");
}

std::vector<Field> noise_samples(const Grid& grid, double length_m, int count) {
  std::vector<Field> samples(count);
  for (int member = 0; member < count; ++member) {
    samples[member] = correlated_noise(noise_device(), grid, RandomStream(1, "noise", member), length_m);
  }
  return samples;
}

/// Between the cells of a box and those an offset away, over all samples. Both ends of the box are in it.
double covariance(const std::vector<Field>& samples, const Grid& grid, CellIndex low, CellIndex high,
                  CellIndex offset) {
  double sum = 0;
  int count = 0;
  for (const auto& field : samples) {
    for (int j = low.j; j <= high.j; ++j) {
      for (int i = low.i; i <= high.i; ++i, ++count) {
        sum += field[grid.index(i, j)] * field[grid.index(i + offset.i, j + offset.j)];
      }
    }
  }
  return sum / count;
}

}  // namespace

// The tolerances are some four standard errors of these samples.
TEST_CASE("noise has the correlation asked for, up to walls and across periodic sides") {
  const Grid grid(
      ocean_on("grid: {nx: 60, ny: 80, dx: 10 km, dy: 5 km}\nbathymetry: {depth: 500}\n"
               "boundaries: {west: periodic, east: periodic}"));
  const auto samples = noise_samples(grid, 20e3, 60);
  const auto inside = [&](CellIndex offset) { return covariance(samples, grid, {0, 0}, {54, 70}, offset); };
  const double variance = inside({0, 0});
  CHECK(std::abs(inside({2, 0}) / variance - std::exp(-1)) < 0.03);
  CHECK(std::abs(inside({0, 4}) / variance - std::exp(-1)) < 0.03);
  CHECK(std::abs(inside({1, 2}) / variance - std::exp(-0.5)) < 0.03);
  CHECK(std::abs(inside({4, 8}) / variance) < 0.03);

  CHECK(std::abs(covariance(samples, grid, {0, 0}, {59, 0}, {0, 0}) / variance - 1) < 0.15);
  CHECK(std::abs(covariance(samples, grid, {0, 0}, {59, 0}, {0, 79}) / variance) < 0.15);
  CHECK(std::abs(covariance(samples, grid, {0, 0}, {0, 79}, {59, 0}) / variance - std::exp(-0.25)) < 0.15);
}

TEST_CASE("on a sphere the correlation length is in metres at every latitude") {
  const Grid grid(ocean_on("grid: {lon: [0, 200], lat: [0, 70], resolution: 1}\nbathymetry: {depth: 500}"));
  constexpr double length_m = 220e3;
  const auto samples = noise_samples(grid, length_m, 20);
  for (const auto& [row, lag] : {std::pair{5, 2}, {60, 4}}) {
    CAPTURE(row);
    const CellIndex low{0, row - 4};
    const CellIndex high{190, row + 4};
    const double variance = covariance(samples, grid, low, high, {0, 0});
    const double expected = std::exp(-std::pow(lag * grid.dx_m(row) / length_m, 2));
    CHECK(std::abs(variance - 1) < 0.12);
    CHECK(std::abs(covariance(samples, grid, low, high, {lag, 0}) / variance - expected) < 0.07);
  }
}

TEST_CASE("noise is level across a channel far narrower than its length") {
  const Grid grid(ocean_on("grid: {nx: 200, ny: 3, dx: 1 km}\nbathymetry: {depth: 500}"));
  const auto samples = noise_samples(grid, 40e3, 4);
  CHECK(covariance(samples, grid, {0, 0}, {199, 0}, {0, 2}) /
            covariance(samples, grid, {0, 0}, {199, 0}, {0, 0}) >
        0.99);
}

TEST_CASE("perturbations add no volume to a layer, have the RMS asked for, and spare member 0") {
  const auto settings = ocean_on(R"(
grid: {lon: [0, 30], lat: [20, 60], resolution: 1}
bathymetry: {depth: 20 * (lon - 4)}
initial: {eta1: 0.5}
ensemble: {members: 2, perturb: {eta1: {amplitude: 0.1, length: 500 km}, eta2: {amplitude: 3, length: 300 km}}}
)");
  const Grid grid(settings);
  test::RecordingReporter reporter;
  InputLibrary library(grid, field_smoother(noise_device(), grid), reporter);
  const auto plain = library.inputs_for(settings);
  CHECK(perturbed_inputs({0, settings, plain}, noise_device(), grid)->flow(input::initial) ==
        plain->flow(input::initial));

  const auto flow = perturbed_inputs({1, settings, plain}, noise_device(), grid)->flow(input::initial);
  for (const int layer : {0, 1}) {
    double area = 0;
    double sum = 0;
    double squares = 0;
    double elsewhere = 0;
    for (std::size_t cell = 0; cell < grid.cell_count(); ++cell) {
      const double added = layer == 0 ? flow.eta1->at(cell) - 0.5 : flow.eta2->at(cell);
      const bool exists = rest_thickness_m(plain->bed()->rest_depth_m(cell), settings.layers).at(layer) > 0;
      const double weight = exists ? grid.area_m2(cell / grid.nx) : 0;
      area += weight;
      sum += weight * added;
      squares += weight * added * added;
      elsewhere += exists ? 0 : std::abs(added);
    }
    CAPTURE(layer);
    CHECK(std::abs(sum / area) < 1e-12);
    CHECK(std::abs(std::sqrt(squares / area) - (layer == 0 ? 0.1 : 3)) < 1e-12);
    CHECK(elsewhere == 0);
  }
}

TEST_CASE("perturbations follow initial.balance") {
  test::BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml --members 1 --set 'output.variables=[eta1, u1]'") == 0);
  const auto file = shell.member("basin", 1);
  const auto eta1 = file.read("eta1", {0});
  const auto u1 = file.read("u1", {0});
  constexpr int nx = 14;
  const auto balanced = [&](int cell) { return -9.81 / 1e-4 * (eta1[cell + nx] - eta1[cell - nx]) / 40e3; };
  // A face has the mean of two cells, and a snapshot the mean of two faces.
  for (int cell = 5 * nx + 3; cell < 6 * nx - 2; ++cell) {
    const double expected = (balanced(cell - 1) + 2 * balanced(cell) + balanced(cell + 1)) / 4;
    CHECK(std::abs(u1[cell] - expected) < 1e-6);
    CHECK(expected != 0);
  }
}
