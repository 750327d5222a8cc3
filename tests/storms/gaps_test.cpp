// Values that a track lacks, and values that cannot be right.
#include <fmt/core.h>

#include "sim/checks/cyclone_warnings.hpp"
#include "tests/storms/samples.hpp"

namespace swsim::test {
namespace {

RecordingReporter report_on(const std::string& text, const Overrides& overrides = {}) {
  const Settings settings = settings_with_track(text, overrides);
  RecordingReporter reporter;
  report_on_cyclone(settings, Grid(settings), reporter);
  return reporter;
}

}  // namespace

TEST_CASE("a file's flags for a missing value leave a gap, which nearby rows fill") {
  const std::string flag = GENERATE("", "0", "-999", "-99.0", "-1", "9999", "NaN", "1e20");
  const std::string text =
      track_header +
      fmt::format(
          "0 h,-88,24,90,960,40\n3 h,-88,24,{0},{0},{0}\n6 h,-88,24,80,970,50\n12 h,-88,24,80,{0},{0}\n",
          flag);
  const Track track = track_from(text);
  CHECK_THAT(track[1].max_wind_m_s, WithinRel(85 * knot_m_s, 1e-12));
  CHECK(track[1].central_pressure_pa == 96500);
  CHECK(track[1].max_wind_radius_m == 45e3);
  CHECK(track[3].central_pressure_pa == 97000);
  CHECK(track[3].max_wind_radius_m == 50e3);
  CHECK(report_on(text).notes.empty());
}

TEST_CASE("in the config's own rows, no wind is a calm and an empty value is a gap") {
  const Track track =
      plane_with({"forcing.cyclone.track=[[0, 0, 0, 0, 96000, 20 km], [1 h, 0, 0, 0, 96000, null]]"})
          .forcing.cyclone->track;
  CHECK(track == Track{{0, {}, 0, 96000, 20e3}, {3600, {}, 0, 96000, 20e3}});
}

TEST_CASE("a row takes an estimate, not the value of a distant or much weaker row") {
  const std::string weak_row =
      GENERATE("-96 h,-80,20,25,1008,280\n", "-6 h,-87,24,25,1008,280\n", "-48 h,-80,20,130,990,280\n");
  const std::string text = track_header + weak_row + "0 h,-88,24,130,,\n";
  const TrackPoint point = track_from(text).back();
  CHECK(point.central_pressure_pa == 92400);  // 1010 - (130 / 4.4)^(1 / 0.76) hPa
  CHECK(point.max_wind_radius_m == 22e3);     // 46.4 exp(-0.0155 * 74.3 + 0.0169 * 24) km
  CHECK_THAT(report_on(text).notes,
             mentions("estimated from the wind (Knaff and Zehr 2007)") && mentions("Willoughby"));
  CHECK(track_from(text, {"forcing.cyclone.radius=35 km"}).back().max_wind_radius_m == 35e3);
  CHECK(track_from(text, {"forcing.cyclone.radius=35 km"}).front().max_wind_radius_m == 280e3);
}

TEST_CASE("a long gap is not interpolated") {
  const Track track =
      track_from(track_header + "0 h,-88,24,25,1008,280\n48 h,-88,24,130,,\n96 h,-88,24,25,1008,280\n");
  CHECK(track[1].central_pressure_pa == 92400);
  CHECK(track[1].max_wind_radius_m == 22e3);
}

TEST_CASE("a missing wind follows from the pressure, and a missing radius from the gales") {
  const std::string text = "time,lon,lat,pressure (hPa),r34_ne (km),r34_sw (km)\n0,-88,-30,960,300,200\n";
  const TrackPoint point = track_from(text).front();
  CHECK(point.max_wind_m_s == 86 * knot_m_s);  // 4.4 * 50^0.76
  CHECK(point.max_wind_radius_m == 45e3);      // 0.383 of the angular momentum at 212.5 km is kept
  CHECK_THAT(report_on(text).notes, mentions("estimated from the pressure") && mentions("Chavas and Knaff"));
}

TEST_CASE("a run whose gaps were filled in another way can be resumed") {
  const std::string first_row = track_header + "0 h,-88,24,90,960,40\n";
  const Settings held = settings_with_track(first_row + "96 h,-88,24,30,1000,40\n");
  CHECK(changed_keys(held, settings_with_track(first_row + "96 h,-88,24,30,1000,\n")).empty());
  CHECK(changed_keys(held, settings_with_track(first_row + "96 h,-88,24,35,1000,\n")).size() == 1);
}

TEST_CASE("only estimates that bear on the run are noted") {
  const std::string text =
      track_header + "0 h,-88,24,90,960,40\n48 h,-88,24,90,960,40\n96 h,-88,24,90,960,\n";
  CHECK(report_on(text).notes.empty());
  CHECK_THAT(report_on(text, {"forcing.cyclone.delay=-1 h"}).notes, mentions("in 1 of the 3 rows"));
  CHECK_THAT(report_on(text, {fitted}).notes, mentions("the wind radii are missing"));
}

TEST_CASE("a wind in the wrong unit draws a warning, and unusual real storms do not") {
  const auto [strength, is_wrong] =
      GENERATE(table<std::string, bool>({{"90,960", true},
                                         {"45,997", true},
                                         {"50 kt,950", true},
                                         {"90 kt,960", false},
                                         {"130 kt,941", false},
                                         {"80 kt,940", false},
                                         {"45 kt,1006\n86400,-88,24,90 kt,970", false}}));
  CAPTURE(strength);
  const auto warnings =
      report_on("time,lon,lat,max_wind,central_pressure (hPa)\n0,-88,24," + strength).warnings;
  CHECK(holds_any(warnings, {"wind and pressure disagree"}) == is_wrong);
}

}  // namespace swsim::test
