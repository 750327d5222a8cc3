#include "sim/analysis/eof/eof.hpp"

#include <random>

#include "sim/analysis/dense_algebra.hpp"
#include "tests/analysis/channel.hpp"
#include "tests/support/catch.hpp"

namespace swsim {

TEST_CASE("EOFs are weighted by area, and leave out cells with gaps") {
  // The southern row varies twice as much as the northern, and independently, but has a sixteenth of its
  // area.
  const std::array<double, 4> south{2, -2, 2, -2};
  const std::array<double, 4> north{1, 1, -1, -1};
  const BandSource source = [&](const BandVisitor& visit) {
    for (std::size_t row = 0; row < 2; ++row) {
      Band band{{}, {row, 1}, 2, 2, Matrix(4, 2)};
      for (std::size_t sample = 0; sample < 4; ++sample) {
        band.samples(sample, 0) = 100 - (row == 0 ? south : north)[sample];
        band.samples(sample, 1) = sample == 2 ? NAN : 50.0 * sample;
      }
      visit(band);
    }
  };
  Device device;
  ProductSum product(device, Precision::float32);
  const Eofs eofs = find_eofs(source, {1.0 / 16, 1}, 9, product);
  REQUIRE(eofs.patterns.rows == 3);
  CHECK_THAT(eofs.explained_variance[0], WithinAbs(0.8, 1e-6));
  CHECK_THAT(eofs.explained_variance[1], WithinAbs(0.2, 1e-6));
  const double deviation = std::sqrt(4.0 / 3);
  CHECK_THAT(eofs.patterns(0, 2), WithinAbs(deviation, 1e-6));
  CHECK_THAT(eofs.patterns(0, 0), WithinAbs(0, 1e-6));
  CHECK_THAT(eofs.patterns(1, 0), WithinAbs(2 * deviation, 1e-6));
  CHECK_THAT(eofs.coefficients(0, 0), WithinAbs(-1 / deviation, 1e-6));
  CHECK((eofs.mean[0] == 100 && std::isnan(eofs.mean[1]) && std::isnan(eofs.patterns(0, 3))));
}

TEST_CASE("the leading eigenpairs take few products, even when two are equal") {
  constexpr std::size_t size = 1000;
  const auto value = [](std::size_t n) { return 1.0 / static_cast<double>(std::max<std::size_t>(n, 1)); };
  int products = 0;
  const auto times = [&](Matrix column) {
    ++products;
    for (std::size_t n = 0; n < size; ++n) {
      column.values[n] *= value(n);
    }
    return column;
  };
  const EigenPairs pairs = leading_eigenpairs(times, size, 3);
  CHECK_THAT(pairs.values, Catch::Matchers::Approx(std::vector{1.0, 1.0, 0.5}).epsilon(1e-12));
  CHECK_THAT(std::abs(pairs.vectors(2, 2)), WithinAbs(1, 1e-12));
  CHECK(products < 100);
}

TEST_CASE("a long record of a small map has the EOFs of its cells' covariance") {
  Band whole{{}, {0, 1}, 1, 4, Matrix(300, 4)};
  std::mt19937 generator(2);
  std::ranges::generate(whole.samples.values, [&] { return std::normal_distribution()(generator); });
  Matrix centred = whole.samples;
  const auto means = column_means(centred);
  for (std::size_t n = 0; n < centred.values.size(); ++n) {
    centred.values[n] -= means[n % 4];
  }
  const EigenPairs expected = eigenpairs_of_symmetric(transposed_product(centred, centred));
  const BandSource source = [&](const BandVisitor& visit) {
    Band band = whole;
    visit(band);
  };
  Device device;
  ProductSum product(device, Precision::float32);
  const Eofs eofs = find_eofs(source, {1}, 5, product);
  for (std::size_t mode = 0; mode < 4; ++mode) {
    CHECK_THAT(std::abs(eofs.patterns(mode, 1)),
               WithinAbs(std::abs(expected.vectors(mode, 1)) * std::sqrt(expected.values[mode] / 299), 1e-6));
  }
  CHECK_THAT(eofs.explained_variance[4], WithinAbs(0, 1e-12));
}

TEST_CASE_METHOD(test::ChannelShell, "the EOFs of two seiches are their shapes, over members and over time") {
  const bool over_members = GENERATE(true, false);
  REQUIRE(run(over_members ? "swsim channel.yaml --set 'ensemble={members: 4, vary: {parameters.first: "
                             "[0.02, -0.02, 0.02, -0.02], "
                             "parameters.second: [0.01, 0.01, -0.01, -0.01]}}' && swsim eof channel --time "
                             "first --var eta1 -o modes.nc"
                           : "swsim channel.yaml --set parameters.second=0.01 --set time.duration=8000 && "
                             "swsim eof channel.nc --from 500s --var eta1 -o modes.nc") == 0);
  const OutputReader modes(folder / "modes.nc");
  const auto shares = modes.read("explained_variance");
  CHECK(shares.size() == (over_members ? 3 : 5));
  CHECK_THAT(shares[0], WithinAbs(0.8, 0.002));
  CHECK_THAT(shares[1], WithinAbs(0.2, 0.002));

  // The first sample, put together again in the sixth cell.
  const auto coefficients = modes.read("eta1_pc", {0});
  const double rebuilt_m = modes.read("eta1_mean")[5] + coefficients[0] * modes.read("eta1_eof", {0})[5] +
                           coefficients[1] * modes.read("eta1_eof", {1})[5];
  CHECK_THAT(rebuilt_m, WithinAbs(surface_m(5500, over_members ? 0 : 500, 0.02, 0.01), 2e-4));

  CHECK(run("swsim plot modes.nc --mode 2 -o mode.png") == 0);
  CHECK_THAT(output, mentions("eta1_eof"));
  CHECK(run("cp channel.nc copy.nc && swsim eof channel.nc --var eta1 -o copy.nc") == 2);
  CHECK_THAT(output, mentions("holds no EOFs"));
  CHECK(run("swsim eof channel.nc --var u9 -o modes.nc") == 2);
  CHECK_THAT(output, mentions("It has: eta1 eta1_max h1"));
}

}  // namespace swsim
