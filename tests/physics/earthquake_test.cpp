// The uplift of a fault, and what it does to the sea.
#include "sim/model/okada.hpp"
#include "tests/physics/sea.hpp"

namespace swsim::test {
namespace {

const std::string subduction_zone = R"(
grid: {nx: 40, ny: 30, dx: 5 km}
bathymetry: {depth: 3000}
earthquake:
  faults: [{x: 100 km, y: 75 km, depth: 20 km, strike: 20, dip: 25, rake: 70, slip: 6, length: 80 km, width: 40 km}]
)";

Field first_surface_m(const Settings& settings) {
  RecordingReporter reporter;
  return *InputLibrary(Grid(settings), {}, reporter).inputs_for(settings)->field("initial.eta1");
}

}  // namespace

// His origin lies above one end of the lower edge, and his x runs along the strike.
TEST_CASE("the uplift has the check values in table 2 of Okada (1985)") {
  const auto [x, y, depth, dip_deg, rake_deg, expected] =
      GENERATE(table<double, double, double, double, double, double>({{2, 3, 4, 70, 0, -2.747e-3},
                                                                      {2, 3, 4, 70, 90, -3.564e-2},
                                                                      {0, 0, 4, 90, 0, 0},
                                                                      {0, 0, 4, 90, 90, 0},
                                                                      {0, 0, 6, 90, 180, 0}}));
  CAPTURE(dip_deg, rake_deg);
  const double dip = dip_deg * pi / 180;
  const auto close = WithinAbs(expected, std::abs(expected) * 2e-4 + 1e-12);
  const Dislocation by_centroid({{}, depth - std::sin(dip), 90, dip_deg, rake_deg, 1, 3, 2},
                                FaultPoint::centroid);
  CHECK_THAT(by_centroid.uplift_m(x - 1.5, y - std::cos(dip)), close);
  const Dislocation by_top({{}, depth - 2 * std::sin(dip), 0, dip_deg, rake_deg, 1, 3, 2},
                           FaultPoint::top_centre);
  CHECK_THAT(by_top.uplift_m(2 * std::cos(dip) - y, x - 1.5), close);
}

TEST_CASE("a vertical fault is the limit of a steep one, and one that breaks the bed steps it by its throw") {
  const auto fault = [](double dip_deg) {
    return Dislocation({{}, 0, 0, dip_deg, 50, 2, 30e3, 10e3}, FaultPoint::top_centre);
  };
  CHECK_THAT(fault(90).uplift_m(4e3, 9e3), WithinRel(fault(89.99).uplift_m(4e3, 9e3), 1e-3));
  CHECK_THAT(fault(30).uplift_m(10, 0) - fault(30).uplift_m(-10, 0),
             WithinRel(2 * std::sin(50 * pi / 180) * 0.5, 0.01));
  CHECK(std::abs(fault(30).uplift_m(0, 15e3)) < 10);
  CHECK(std::abs(fault(90).uplift_m(0, -15e3)) < 10);
}

TEST_CASE("a table of 800 small faults lifts the sea as the one that they tile") {
  const Settings whole = sea(subduction_zone);
  const Fault fault = whole.earthquake.value().faults.front();
  const double strike = fault.strike_deg * pi / 180;
  const double dip = fault.dip_deg * pi / 180;
  std::string table =
      "Slip (cm);top_centre_x_km;top_centre_y_km;top_depth_km;strike;dip;rake;length_km;width_km\n";
  for (int along_km = -39; along_km < 40; along_km += 2) {
    for (int down_km = -20; down_km < 20; down_km += 2) {
      const double across_km = down_km * std::cos(dip);
      table += fmt::format(
          "600;{};{};{};20;25;70;2;2\n", 100 + along_km * std::sin(strike) + across_km * std::cos(strike),
          75 + along_km * std::cos(strike) - across_km * std::sin(strike), 20 + down_km * std::sin(dip));
    }
  }
  const ScratchFolder folder;
  const std::string from_table =
      fmt::format("earthquake.faults={{file: {}}}", folder.write("faults.csv", table).string());
  const Field expected_m = first_surface_m(whole);
  CHECK(largest_size(difference(first_surface_m(sea(subduction_zone, {from_table})), expected_m)) <
        1e-3 * largest_size(expected_m));
  CHECK_THROWS_WITH(sea(subduction_zone, {from_table, "earthquake.position=centroid"}),
                    mentions("the other point"));
  folder.write("faults.csv", table + "600;1;1;1;20;125;70;2;2\n");
  CHECK_THROWS_WITH(sea(subduction_zone, {from_table}), mentions("faults.csv:802: dip"));
}

TEST_CASE("on a sphere the uplift is that on a plane, also across the date line") {
  constexpr double degree_m = earth_radius_m * pi / 180;
  const std::string slip =
      "depth: 10 km, strike: 200, dip: 25, rake: 70, slip: 2, length: 20 km, width: 10 km";
  const Field flat_m = first_surface_m(sea(
      subduction_zone, {fmt::format("grid={{nx: 40, ny: 20, dx: {}, dy: {}}}", degree_m / 80, degree_m / 40),
                        fmt::format("earthquake.faults={{x: {0}, y: {0}, {1}}}", degree_m / 4, slip)}));
  const Field round_m = first_surface_m(
      sea(subduction_zone, {"grid={lon: [179.5, 180.5], lat: [-60.25, -59.75], resolution: 0.025}",
                            "earthquake.faults={lon: 180W, lat: 60S, " + slip + "}"}));
  CHECK(largest_size(difference(round_m, flat_m)) < 0.01 * largest_size(flat_m));
}

TEST_CASE("the bed, the interface and the surface move together, and dry land stays dry") {
  const bool floods = GENERATE(false, true);
  const std::vector<std::string> shore{
      floods ? "bathymetry.depth=max((120e3 - x) / 100, (120e3 - x) / 1e5)" : "bathymetry.depth=3000",
      fmt::format("physics.wet_dry={}", floods)};
  const Ocean shaken(sea(subduction_zone, shore));
  const Ocean still(sea(subduction_zone, {shore[0], shore[1], "earthquake="}));
  const Field uplift_m =
      difference(still.member.inputs->bed()->depth_m, shaken.member.inputs->bed()->depth_m);
  REQUIRE(largest_size(uplift_m) > 1);
  for (const std::string_view height : {eta1, eta2}) {
    CHECK(largest_size(difference(shaken.field(height), uplift_m)) < 1e-9);
  }
  for (const std::string_view thickness : {h1, h2}) {
    CHECK(largest_size(difference(shaken.field(thickness), still.field(thickness))) < 1e-9);
  }
}

TEST_CASE("a fault that would stand out of the sea bed is refused") {
  CHECK_THROWS_WITH(sea(subduction_zone, {"earthquake.faults.0.depth=20"}), mentions("out of the sea bed"));
  CHECK_THAT(Ocean(sea(subduction_zone, {"earthquake.faults.0.width=40"})).reporter.warnings,
             mentions("kilometres"));
}

}  // namespace swsim::test
