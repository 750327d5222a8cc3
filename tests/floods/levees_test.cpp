#include "tests/floods/lowland.hpp"

namespace swsim::test {
namespace {

/// The sea in the north stands at this level, over ground at -1 m.
Changes sea_at(double level_m) {
  return {"bathymetry.elevation=-1", "parameters.n=0.01", fmt::format("initial.eta1={}", level_m),
          fmt::format("boundaries.outside.eta1={}", level_m)};
}

/// It crosses the grid, and the ground to its south starts dry.
Changes dike(double slope) {
  return {fmt::format("bathymetry.levees.dike={{points: [[-200, {}], [2600, {}]], crest: 2, polder: true}}",
                      1640 - 1400 * slope, 1640 + 1400 * slope)};
}

std::size_t dry_cells(const Ocean& ocean) {
  return std::ranges::count_if(ocean.field("eta1_max"), [](double value) { return std::isnan(value); });
}

}  // namespace

TEST_CASE("water falls over a levee as over a broad-crested weir") {
  const double slope = GENERATE(0.0, std::tan(pi / 6), 1.0, -0.3);
  const std::string change = GENERATE("bathymetry.subgrid=8", "bathymetry.subgrid=1", "time.scheme=split");
  CAPTURE(slope, change);
  Ocean ocean(lowland(sea_at(2.5) + dike(slope) + Changes{change}));
  const Field first_m = ocean.field("eta1");
  const auto polder_m3 = [&] {
    const Field h_m = ocean.field("h1");
    return std::inner_product(first_m.begin(), first_m.end(), h_m.begin(), 0.0, std::plus{},
                              [](double level, double h) { return std::isnan(level) ? h * 200 * 200 : 0; });
  };
  row_at(ocean, 1500);
  const double first_m3 = polder_m3();
  double weir_m3 = 0;
  while (ocean.time_s() < 4200) {
    const double before_s = ocean.time_s();
    row_at(ocean, before_s + 100);
    const double head_m = ocean.field("eta1")[ocean.grid.index(6, 10)] - 2;  // just before the levee
    weir_m3 += 1.705 * std::pow(head_m, 1.5) * 2400 * std::hypot(1, slope) * (ocean.time_s() - before_s);
  }
  CHECK_THAT((polder_m3() - first_m3) / weir_m3, WithinAbs(1, 0.07));
}

TEST_CASE("a ring of levee does not leak, at any bearing and on any ground") {
  const int corners = GENERATE(3, 4, 7, 23);
  const std::string change = GENERATE("bathymetry.subgrid=1", "bathymetry.subgrid=8", "time.scheme=split");
  CAPTURE(corners, change);
  std::string points;
  for (int n = 0; n <= corners; ++n) {  // with four corners it runs through the centres of cells
    const double angle = 2 * pi * (n % corners) / corners;
    points += fmt::format("[{}, {}],", 1100 + 800 * std::cos(angle), 2100 + 800 * std::sin(angle));
  }
  const Changes ring = sea_at(1.99) + Changes{change, "bathymetry.elevation=-1 + 0.5 * sin(x * x + y * y)",
                                              "bathymetry.levees.ring.points=[" + points + "]"};
  Ocean ocean(lowland(ring + Changes{"bathymetry.levees.ring.crest=2"}));
  const std::size_t polder_cells = dry_cells(ocean);
  const double polder_m2 = corners * std::sin(2 * pi / corners) / 2 * 800 * 800;
  CHECK_THAT(polder_cells * 200.0 * 200, WithinRel(polder_m2, 0.2));
  row_at(ocean, hour_s);
  CHECK(dry_cells(ocean) == polder_cells);

  Ocean overtopped(lowland(ring + Changes{"bathymetry.levees.ring.crest=1.8"}));
  row_at(overtopped, hour_s);
  CHECK(dry_cells(overtopped) == 0);
}

TEST_CASE("a gate passes nothing while it is closed, and is absent otherwise") {
  const Changes tide{"boundaries.outside.eta1=0.5 * sin(t / 2000)", "time.step=10",
                     GENERATE("time.scheme=leapfrog", "time.scheme=split")};
  Ocean gated(lowland(tide + Changes{"bathymetry.levees.gate={points: [[0, 2000], [2400, 2000]], crest: 3, "
                                     "closed: [[2000-01-01 00:30, 1 h], [2 h, 3 h]]}"}));
  Ocean open(lowland(tide));
  const auto flux_m3_s = [](Ocean& ocean, double time_s) {
    return row_at(ocean, time_s).section_flux_m3_s[0].at(0);
  };
  CHECK(flux_m3_s(gated, 0) == flux_m3_s(open, 0));
  CHECK(flux_m3_s(gated, 1800) == flux_m3_s(open, 1800));
  flux_m3_s(gated, 2700);  // the shock of closing rings in the two time levels for a while
  CHECK(std::abs(flux_m3_s(gated, 3600)) < 1e-2);
  CHECK(std::abs(flux_m3_s(gated, 3900)) > 100);
  flux_m3_s(gated, 8100);
  CHECK(std::abs(flux_m3_s(gated, 10800)) < 1e-2);
}

TEST_CASE("the sea outside does not pass round a levee over the land of a side") {
  Ocean ocean(lowland({"bathymetry.elevation='y > 2400 ? -3 : 0.5'",
                       "bathymetry.levees.dike={points: [[0, 2200], [2400, 2200]], crest: 3}",
                       "boundaries={north: level, west: open, east: level, south: open, sponge_width: 3}",
                       "boundaries.outside.eta1='min(t / 1000, 2)'",
                       GENERATE("time.scheme=leapfrog", "time.scheme=split")}));
  row_at(ocean, hour_s);
  CHECK_THAT(ocean.field("eta1")[ocean.grid.index(6, 11)], WithinAbs(2, 0.3));
  CHECK(dry_cells(ocean) == 11 * 12);
}

TEST_CASE("a channel of one pixel lets the tide into a bay, though it is only laid over the relief") {
  const ScratchFolder folder;
  std::string channel =
      "ncols 3\nnrows 64\nxllcorner 1100\nyllcorner 1600\ncellsize 25\nnodata_value -9999\n";
  for (int row = 0; row < 64; ++row) {
    channel += "-9999 -3 -9999\n";
  }
  const Changes bay{fmt::format("bathymetry.elevation=['abs(y - 2400) < 600 ? 5 : -3', {{file: '{}'}}]",
                                folder.write("channel.asc", channel).string()),
                    "boundaries.outside.eta1=0.5"};
  Ocean ocean(lowland(bay));
  row_at(ocean, 1800);
  // Friction along 1,200 m, and the jet's loss at the end, share the fall.
  const double fall_m = 0.5 - ocean.field("eta1")[ocean.grid.index(6, 3)];
  const double depth_m = 3.5 - fall_m / 2;
  const double heads = 1 + 2 * 9.81 * 0.025 * 0.025 * 1200 / std::pow(depth_m, 4.0 / 3);
  CHECK_THAT(row_at(ocean, 2400).section_flux_m3_s[0].at(0),
             WithinRel(25 * depth_m * std::sqrt(2 * 9.81 * fall_m / heads), 0.15));
}

}  // namespace swsim::test
