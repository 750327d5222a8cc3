// The level at which the sea starts, and stays outside.
#include <fmt/core.h>

#include "tests/forecast/shelf.hpp"

namespace swsim::test {
namespace {

/// Hourly, from two days before the start. The residual is 0.2 m until the start, and 0.8 m from then on.
std::string gauge_table(bool with_tide) {
  std::string text = with_tide ? "time,water_level,predicted\n" : "time,water_level\n";
  for (int hour = -48; hour < 24; ++hour) {
    const double tide_m = std::sin(hour / 1.977) + (with_tide ? 1 : 0);
    text += fmt::format(
        "{} {:02}:00,{}{}\n", hour < -24 ? "2019-12-30" : (hour < 0 ? "2019-12-31" : "2020-01-01"),
        (hour + 48) % 24, tide_m + (hour < 0 ? 0.2 : 0.8), with_tide ? fmt::format(",{}", tide_m) : "");
  }
  return text;
}

}  // namespace

TEST_CASE("a raised sea stays at rest, and floods only the land that it reaches") {
  Shelf shelf;
  shelf.must(calm + "--set forcing.ramp=6h --set 'ensemble.vary={forcing.background_level: [0.5, -0.4]}'");
  const Field level_m = shelf.last("shelf/member_0000.nc", "eta1");
  for (const double x_km : {4, 100, 164}) {
    CHECK_THAT(level_m[Shelf::cell_at(x_km)], WithinAbs(0.5, 1e-4));
  }
  const Field flood_m = shelf.last("shelf/member_0000.nc", "flood_depth_max");
  CHECK_THAT(flood_m[Shelf::cell_at(164)], WithinAbs(0.3, 0.01));
  CHECK(flood_m[Shelf::cell_at(210)] == 0);
  CHECK(std::isnan(shelf.last("shelf/member_0000.nc", "arrival_time")[Shelf::cell_at(100)]));
  CHECK_THAT(shelf.last("shelf/member_0001.nc", "eta1")[Shelf::cell_at(100)], WithinAbs(-0.4, 1e-4));
}

TEST_CASE("the error of the sea's level enters after lead 0, and only once in a nest") {
  Shelf shelf;
  const std::string long_calm =
      calm + GENERATE(as<std::string>{}, "", "--set time.scheme=leapfrog --set time.step=100s") +
      " --set time.duration=48h --set 'output.variables=[eta1, u1, v1]' ";
  shelf.must(long_calm + "--set forcing.cyclone.later_rise=0.4");
  const OutputReader file(shelf.folder / "shelf.nc");
  const auto level_m = [&](std::size_t hours) { return file.read("eta1", {hours / 2})[Shelf::cell_at(4)]; };
  CHECK(level_m(6) == 0);
  // Half way, the sea outside stands at 0.2 m. An open side lies under that by its inflow over the waves'
  // speed, which is at most that of a shelf that keeps pace.
  const double most_lag_m = 160e3 * (1.5 * 0.4 / 86400) / std::sqrt(9.81 * 20);
  CHECK(level_m(18) < 0.2);
  CHECK(level_m(18) > 0.2 - most_lag_m);
  CHECK_THAT(shelf.last("shelf.nc", "eta1")[Shelf::cell_at(100)], WithinAbs(0.4, 0.02));

  shelf.must(long_calm + "-o nest.nc --set boundaries.parent=shelf.nc --set forcing=");
  CHECK_THAT(shelf.last("nest.nc", "eta1")[Shelf::cell_at(100)], WithinAbs(0.4, 0.02));
}

TEST_CASE("a nest does not raise its parent's sea again") {
  Shelf shelf;
  shelf.must(calm + "--set forcing.background_level=0.5 --set 'output.variables=[eta1, u1, v1]'");
  const auto [option, level_m] =
      GENERATE(table<std::string, double>({{"", 0.5}, {"--set forcing.background_level=0.7", 0.7}}));
  shelf.must(calm + "-o nest.nc --set boundaries.parent=shelf.nc " + option);
  CHECK_THAT(shelf.last("nest.nc", "eta1")[Shelf::cell_at(100)], WithinAbs(level_m, 1e-3));
}

TEST_CASE("gauges give the level from their newest day without the storm") {
  Shelf shelf;
  const std::string command = "--dry-run --set 'forcing.background_level={gauges: gauge.csv}' ";
  shelf.folder.write("gauge.csv", gauge_table(true));
  shelf.must(command);
  CHECK_THAT(shelf.output, mentions("level of 0.200 m from 1 gauge in the day before 2020-01-01T00"));

  shelf.folder.write("first.csv",
                     "time,x (km),y (km),max_wind\n2020-01-01 00:00,-1500,70,40\n"
                     "2020-01-01 06:00,-1400,70,40\n2020-01-01 18:00,-1200,70,40\n");
  shelf.must(command);
  CHECK_THAT(shelf.output, mentions("level of 0.350 m from 1 gauge in the day before 2020-01-01T06"));

  shelf.folder.write("gauge.csv", gauge_table(false));
  shelf.must(command + "--set forcing.cyclone=");
  CHECK_THAT(std::stod(shelf.output.substr(shelf.output.find("background_level: ") + 18)),
             WithinAbs(0.2, 0.04));
  CHECK(shelf.run("swsim shelf.yaml " + command +
                  "--set forcing.cyclone= --set 'time.start=2019-12-30 12:00'") == 2);
  CHECK_THAT(shelf.output, mentions("readings throughout the day before 2019-12-30T12"));
}

}  // namespace swsim::test
