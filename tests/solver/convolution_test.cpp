#include "sim/solver/convolution.hpp"

#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/ocean/ocean.hpp"

namespace swsim::test {
namespace {

using Rows = std::vector<std::vector<double>>;

Field uneven_values(std::size_t count, double seed) {
  Field values(count);
  for (std::size_t n = 0; n < count; ++n) {
    values[n] = std::sin(seed + 0.7 * n * n);
  }
  return values;
}

/// Folds back one period at a time, unlike the kernel. Gives -1 for the constant.
int folded_index(int index, int count, EdgeRule edge) {
  while (index < 0 || index >= count) {
    switch (edge) {
      case EdgeRule::reflect:
        index = index < 0 ? -1 - index : 2 * count - 1 - index;
        break;
      case EdgeRule::wrap:
        index += index < 0 ? count : -count;
        break;
      case EdgeRule::nearest:
        return index < 0 ? 0 : count - 1;
      case EdgeRule::constant:
        return -1;
    }
  }
  return index;
}

Field by_definition(const Field& planes, int nx, int ny, const Rows& weights, const SmoothSpec& smooth) {
  const int height = weights.size();
  const int width = weights[0].size();
  Field result(planes.size());
  for (int n = 0; n < std::ssize(planes); ++n) {
    for (int w = 0; w < width * height; ++w) {
      const int i = folded_index(n % nx - (w % width - width / 2), nx, smooth.edge);
      const int j = folded_index(n / nx % ny - (w / width - height / 2), ny, smooth.edge);
      result[n] += weights[w / width][w % width] *
                   (i < 0 || j < 0 ? smooth.edge_value : planes[(n / nx / ny * ny + j) * nx + i]);
    }
  }
  return result;
}

void check_close(const Field& got, const Field& expected) {
  REQUIRE(got.size() == expected.size());
  const auto close = [](double a, double b) { return std::abs(a - b) < 1e-12; };
  CHECK(std::ranges::equal(got, expected, close));
}

}  // namespace

TEST_CASE("an impulse gives back the weights, about the element at half their length") {
  Field impulse(5 * 4);
  impulse[2 * 5 + 2] = 1;
  const SmoothSpec smooth{.filter = {.shape = FilterShape::full, .rows = {{1, 2, 3, 4}, {5, 6, 7, 8}}}};
  check_close(convolve(shared_device(), impulse, 5, 4, smooth),
              {0, 0, 0, 0, 0, 1, 2, 3, 4, 0, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0});
}

TEST_CASE("stacks of planes are convolved by the definition, for every shape of kernel and edge rule") {
  constexpr int nx = 7;
  constexpr int ny = 5;
  const Field planes = uneven_values(3 * nx * ny, 1);
  const auto edge = GENERATE(EdgeRule::reflect, EdgeRule::nearest, EdgeRule::wrap, EdgeRule::constant);
  const auto [width, height] = GENERATE(table<int, int>({{1, 1}, {3, 3}, {4, 2}, {5, 8}, {70, 3}, {2, 51}}));
  CAPTURE(edge, width, height);
  SmoothSpec smooth{.filter = {.shape = FilterShape::full, .rows = {}}, .edge = edge, .edge_value = 0.3};
  for (int row = 0; row < height; ++row) {
    smooth.filter.rows.push_back(uneven_values(width, row + 2));
  }
  check_close(convolve(shared_device(), planes, nx, ny, smooth),
              by_definition(planes, nx, ny, smooth.filter.rows, smooth));

  smooth.filter.shape = FilterShape::separable;
  smooth.filter.rows.resize(1);
  Rows column;
  for (const double weight : smooth.filter.rows[0]) {
    column.push_back({weight});
  }
  check_close(
      convolve(shared_device(), planes, nx, ny, smooth),
      by_definition(by_definition(planes, nx, ny, smooth.filter.rows, smooth), nx, ny, column, smooth));
}

TEST_CASE("the named kernels have their responses") {
  constexpr int count = 64;
  constexpr double wavenumber = 2 * std::numbers::pi / 8;
  Field wave(count);
  for (int i = 0; i < count; ++i) {
    wave[i] = std::cos(wavenumber * i);
  }
  const auto response = [&](const FilterSpec& filter) {
    return convolve(shared_device(), wave, count, 1, {filter, EdgeRule::wrap})[0];
  };
  CHECK_THAT(response({.order = 2, .rows = {}}), WithinAbs(1 - std::pow(std::sin(wavenumber / 2), 4), 1e-12));
  // The weights end at four standard deviations.
  CHECK_THAT(response({.shape = FilterShape::gaussian, .sigma_cells = 2, .rows = {}}),
             WithinAbs(std::exp(-2 * wavenumber * wavenumber), 1e-4));
}

}  // namespace swsim::test
