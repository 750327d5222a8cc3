// Rain, rivers and infiltration.
#include "tests/floods/lowland.hpp"

namespace swsim::test {
namespace {

constexpr double downpour_m_s = 0.05 / hour_s;

const Changes downpour{"forcing.rain=50 mm/h", "physics.dry_thickness=1e-4"};

}  // namespace

TEST_CASE("rain runs off a plane as a kinematic wave, however high that lies") {
  const auto [pixels, height_m, scheme] = GENERATE(table<int, double, std::string>(
      {{4, 30, "leapfrog"}, {8, 30, "leapfrog"}, {8, 30, "split"}, {4, 2500, "leapfrog"}}));
  CAPTURE(pixels, height_m, scheme);
  Ocean ocean(
      lowland(downpour + Changes{fmt::format("grid={{nx: 4, ny: {}, dx: {}}}", 176 / pixels, 12.5 * pixels),
                                 fmt::format("bathymetry.elevation={} - 0.01 * y", height_m),
                                 fmt::format("bathymetry.subgrid={}", pixels),
                                 fmt::format("time.step={}", pixels / 2), "time.scheme=" + scheme}));
  row_at(ocean, 0);
  double error = 0;
  double total = 0;
  for (int minute = 1; minute <= 120; ++minute) {
    const double sheet_m = downpour_m_s * (minute - 0.5) * 60;
    const double exact_m2_s =
        std::min(std::sqrt(0.01) / 0.025 * std::pow(sheet_m, 5.0 / 3), downpour_m_s * 2000);
    const double northward_m2_s = -row_at(ocean, minute * 60).section_flux_m3_s[0].at(0) / (50 * pixels);
    error += std::abs(northward_m2_s - exact_m2_s);
    total += exact_m2_s;
  }
  CHECK(error / total < 0.04);
}

TEST_CASE("a sheet of run-off has its normal depth all the way down a steep slope to a pond") {
  const Changes changes = GENERATE(Changes{"bathymetry.subgrid=8"}, Changes{"time.scheme=split"},
                                   Changes{"bathymetry.subgrid=1", "time.step=2"});
  CAPTURE(changes);
  Ocean ocean(lowland(downpour + Changes{"bathymetry.elevation=1 + x / 50", "time.step=10"} + changes));
  row_at(ocean, 2 * hour_s);
  const Field h_m = ocean.field("h1");
  CHECK(h_m[ocean.grid.index(0, 9)] > 0.5);
  for (int i = 1; i < 11; ++i) {
    CAPTURE(i);
    const double outflow_m2_s = downpour_m_s * (12 - i) * 200;
    CHECK_THAT(h_m[ocean.grid.index(i, 9)],
               WithinRel(std::pow(outflow_m2_s * 0.025 / std::sqrt(0.02), 0.6), 0.15));
  }
}

TEST_CASE("land soaks up rain at its rate, and the sea none") {
  const auto [rate, soaked_m_s] =
      GENERATE(table<std::string, double>({{"20 mm/h", 0.4 * downpour_m_s}, {"80 mm/h", downpour_m_s}}));
  Ocean ocean(lowland(downpour + Changes{"bathymetry.elevation='y > 3300 ? -2 : 5'", "time.step=5",
                                         "physics.infiltration=" + rate}));
  const VolumeBudget gains = row_at(ocean, hour_s).volumes;
  CHECK_THAT(gains.rain_m3, WithinRel(0.05 * 2400 * 4800, 1e-5));
  CHECK_THAT(-gains.infiltration_m3, WithinRel(soaked_m_s * hour_s * 2400 * 3300, 1e-3));
  CHECK(std::isnan(ocean.field("arrival_time").front()));  // 3 cm of rain is no flood
}

TEST_CASE("a pond drains into the ground, and no further") {
  Ocean ocean(lowland({"bathymetry.elevation='y > 4000 ? 9 : 1'", "initial.eta1=1.1", "time.step=10",
                       "physics.infiltration=100 mm/h"}));
  const double pond_m3 = volume_m3(ocean);
  CHECK_THAT(-row_at(ocean, hour_s / 2).volumes.infiltration_m3, WithinRel(pond_m3 / 2, 1e-4));
  CHECK_THAT(-row_at(ocean, 2 * hour_s).volumes.infiltration_m3, WithinRel(pond_m3, 1e-4));
  CHECK(volume_m3(ocean) < 1e-6 * pond_m3);
}

TEST_CASE("a river in a channel narrower than its cells finds the normal depth") {
  const auto [degrees, columns, within_m] =
      GENERATE(table<double, int, double>({{0, 6, 0.05}, {30, 30, 0.2}}));
  const double depth_m = GENERATE(2, 4);
  CAPTURE(degrees, depth_m);
  // It is 75 m wide and 3 m deep, in a plain 800 m wide that falls 1 in 1,000.
  const double discharge_m3_s =
      (75 * std::pow(depth_m, 5.0 / 3) + 725 * std::pow(std::max(depth_m - 3, 0.0), 5.0 / 3)) *
      std::sqrt(0.001) / 0.035;
  const double c = std::cos(degrees * pi / 180);
  const double s = std::sin(degrees * pi / 180);
  const std::string aside = fmt::format("(x - 562.5) * {} - y * {}", c, s);
  Ocean ocean(lowland({fmt::format("grid={{nx: {}, ny: 40, dx: 200}}", columns),
                       fmt::format("bathymetry.elevation='20 - (y * {1} + (x - 562.5) * {2}) / 1000 + "
                                   "(abs({0}) < 37.5 ? 0 : abs({0} - 12.5) < 400 ? 3 : 9)'",
                                   aside, c, s),
                       fmt::format("rivers.river={{at: [562, 10], discharge: {}}}", discharge_m3_s),
                       "parameters.n=0.035"}));
  row_at(ocean, 7 * hour_s);
  CHECK_THAT(-row_at(ocean, 8 * hour_s).section_flux_m3_s[0].at(0), WithinRel(discharge_m3_s, 1e-3));
  const Field level_m = ocean.field("eta1");
  Field depths_m;
  for (int n = 0; n < 96; ++n) {
    const double y = 2812.5 + 25 * n;
    const CellIndex cell{static_cast<int>((562.5 + y * s / c) / 200), static_cast<int>(y / 200)};
    depths_m.push_back(level_m[ocean.grid.index(cell)] - (20 - y / c / 1000));
  }
  CHECK_THAT(mean_of(depths_m), WithinAbs(depth_m, within_m));
}

TEST_CASE("a river that comes in by a tidal channel is not lost through its own side") {
  Ocean ocean(lowland({"bathymetry.elevation='y > 3000 || abs(x - 1100) < 60 ? -3 : 2'",
                       "boundaries.south=open", "rivers.river={at: [1100, 50], discharge: 100}"}));
  row_at(ocean, 2 * hour_s);
  CHECK_THAT(row_at(ocean, 4 * hour_s).section_flux_m3_s[0].at(0), WithinRel(-100, 0.02));
  CHECK(ocean.reporter.warnings.empty());

  const Ocean at_sea(lowland({"boundaries.south=open", "rivers.river={at: [1100, 50], discharge: 100}"}));
  CHECK_THAT(at_sea.reporter.warnings, mentions("may take its water at once"));
}

TEST_CASE("a section counts each layer's flux to its right") {
  Ocean ocean(lowland(rough_basin(4) +
                      GENERATE(Changes{"time.scheme=leapfrog"}, Changes{"time.scheme=split"}) +
                      Changes{"initial={eta1: x / Lx, eta2: 4 * x / 700}",
                              "output.sections={corner: [[400, -10], [400, 400], [-10, 400]], "
                              "back: [[-10, 400], [400, 400], [400, -10]]}"}));
  const auto in_corner_m3 = [&](const char* thickness) {
    const Field h_m = ocean.field(thickness);
    return (h_m[0] + h_m[1] + h_m[12] + h_m[13]) * 200 * 200;
  };
  const std::array first_m3{in_corner_m3("h1"), in_corner_m3("h2")};
  row_at(ocean, 0);
  const auto fluxes_m3_s = row_at(ocean, 300).section_flux_m3_s;
  for (const std::size_t layer : {0, 1}) {
    const double lost_m3 = first_m3.at(layer) - in_corner_m3(layer == 0 ? "h1" : "h2");
    CHECK_THAT(fluxes_m3_s.at(layer).at(0) * ocean.time_s(), WithinRel(lost_m3, 1e-3));
    CHECK_THAT(fluxes_m3_s.at(layer).at(1), WithinRel(-fluxes_m3_s.at(layer).at(0), 1e-12));
  }
}

}  // namespace swsim::test
