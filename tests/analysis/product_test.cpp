#include <random>

#include "sim/analysis/device_product.hpp"
#include "tests/support/catch.hpp"

namespace swsim {
namespace {

Matrix random_floats(std::size_t rows, std::size_t columns, float least, unsigned seed) {
  std::mt19937 generator(seed);
  Matrix matrix(rows, columns);
  std::ranges::generate(matrix.values,
                        [&] { return std::uniform_real_distribution<float>(least, 1)(generator); });
  return matrix;
}

/// Against a plain loop, as a share of the sum of the terms' sizes. NaN if any result is.
double worst_error(const Matrix& found, const Matrix& v, const Matrix& a, double repeats = 1) {
  REQUIRE((found.rows == v.columns && found.columns == a.columns));
  double worst = 0;
  for (std::size_t m = 0; m < found.rows; ++m) {
    for (std::size_t n = 0; n < found.columns; ++n) {
      long double sum = 0;
      double size = 0;
      for (std::size_t k = 0; k < v.rows; ++k) {
        sum += v(k, m) * a(k, n);
        size += std::abs(v(k, m) * a(k, n));
      }
      const double error = std::abs(found(m, n) / repeats - static_cast<double>(sum)) / size;
      worst = std::isnan(worst) || error <= worst ? worst : error;
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("the device's product matches a plain loop on odd sizes, with the same bits in any tiling",
          "[product]") {
  Device device;
  ProductSum usual(device, Precision::float32);
  ProductSum other(device, Precision::float32, {16, 32, 8, 4, 8, 4});
  ProductSum wide(device, Precision::float64);
  for (const auto& [depth, rows, columns] :
       std::vector<std::array<std::size_t, 3>>{{1, 1, 1}, {33, 7, 261}, {2077, 131, 5}, {1025, 3, 65}}) {
    CAPTURE(depth, rows, columns);
    const Matrix v = random_floats(depth, rows, -1, 1);
    const Matrix a = random_floats(depth, columns, -1, 2);
    const Matrix product = usual.multiply(v, a);
    CHECK(worst_error(product, v, a) < 1e-6);
    CHECK((other.multiply(v, a).values == product.values));
    CHECK(worst_error(wide.multiply(v, a), v, a) < (device.info().has_float64 ? 1e-14 : 1e-6));
    usual.add_square(usual.upload(a));
    const Matrix square = usual.take();
    CHECK((square.values == usual.multiply(a, a).values));
  }
}

TEST_CASE("a sum of 600,000 terms in float32 keeps six digits", "[product]") {
  Device device;
  ProductSum sum(device, Precision::float32);
  Matrix band = random_floats(600, 9, 0, 3);
  for (std::size_t row = 0; row < band.rows; ++row) {
    band(row, 0) = 0.1F;  // equal terms all round the same way
    band(row, 1) = 0.7F;
  }
  const DeviceMatrix uploaded = sum.upload(band);
  for (int n = 0; n < 1000; ++n) {
    sum.add_square(uploaded);
  }
  CHECK(worst_error(sum.take(), band, band, 1000) < 1e-6);
}

}  // namespace swsim
