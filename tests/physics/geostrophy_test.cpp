// Initial velocities that balance the initial surface and interface.
#include "tests/physics/sea.hpp"

namespace swsim::test {

TEST_CASE("geostrophic velocities follow each layer's pressure, in both hemispheres") {
  const double middle = GENERATE(40, -40);
  const Ocean ocean(sea(fmt::format(R"(
grid: {{lon: [-4, 4], lat: [{0}, {1}], resolution: 0.05}}
bathymetry: {{depth: 500}}
initial:
  eta1: 0.1 * exp(-lon^2 - (lat - {2})^2)
  eta2: -20 * exp(-lon^2 - (lat - {2})^2)
  balance: geostrophic
)",
                                    middle - 4, middle + 4, middle)));
  const double ratio = upper_density / lower_density;
  const auto check_layer = [&](std::string_view u, std::string_view v, double head_m) {
    const auto swirl = [&](double lon, double lat) {  // for each degree from the middle
      const double f = 2 * earth_rotation_per_s * std::sin(lat * radians_per_degree);
      return 2 * gravity * head_m * std::exp(-lon * lon - std::pow(lat - middle, 2)) /
             (f * earth_radius_m * radians_per_degree);
    };
    CHECK(misfit(ocean, u, [&](double lon, double lat) { return swirl(lon, lat) * (lat - middle); }) < 0.005);
    CHECK(misfit(ocean, v, [&](double lon, double lat) {
            return -swirl(lon, lat) * lon / std::cos(lat * radians_per_degree);
          }) < 0.005);
  };
  check_layer(u1, v1, 0.1);
  check_layer(u2, v2, ratio * 0.1 - (1 - ratio) * 20);
}

TEST_CASE("a balanced eddy stays, and an unbalanced one collapses") {
  const auto change = [](const std::string& balance) {
    Ocean ocean(sea(R"(
grid: {nx: 64, ny: 64, dx: 2.5 km, f0: 1e-4}
bathymetry: {depth: 200}
initial:
  eta1: 0.002 * exp(-((x - 80e3)^2 + (y - 80e3)^2) / 20e3^2)
  eta2: -0.5 * exp(-((x - 80e3)^2 + (y - 80e3)^2) / 20e3^2)
)",
                    {"initial.balance=" + balance}));
    const Field start_m = ocean.field(eta2);
    ocean.advance_to_time(6 * 3600);
    return largest_size(difference(ocean.field(eta2), start_m)) / largest_size(start_m);
  };
  CHECK(change("geostrophic") < 0.02);
  CHECK(change("none") > 0.3);
}

}  // namespace swsim::test
