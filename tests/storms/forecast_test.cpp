// Official forecasts: their past, their completion, and their text.
#include <fmt/core.h>

#include <cmath>

#include "sim/config/keys/track_keys.hpp"
#include "sim/config/yaml/yaml_reader.hpp"
#include "tests/storms/samples.hpp"

namespace swsim::test {
namespace {

/// Along 88°W, on 10 September 2008 unless `date` says otherwise.
std::string deck_row(const std::string& technique, int lead, int lat_tenths, int wind_kt, int hpa = 0,
                     int radius_nmi = 0, const std::string& date = "2008091000") {
  return fmt::format("AL, 07, {}, , {}, {}, {}N, 880W, {}, {}, HU, 34, NEQ, 100, 100, 100, 100, 0, 0, {}\n",
                     date, technique, lead, lat_tenths, wind_kt, hpa, radius_nmi);
}

/// It moves a degree north in six hours, and its last row is far weaker.
const std::string official =
    deck_row("OFCL", 12, 260, 100) + deck_row("OFCL", 24, 280, 100) + deck_row("OFCL", 48, 320, 30);
const std::string analysed =
    deck_row("BEST", 0, 230, 95, 945, 50, "2008090918") + deck_row("BEST", 0, 240, 100, 930, 50);

const TrackPoint& at_hour(const Track& track, double hour) {
  const auto found = std::ranges::find(track, 3600 * hour, &TrackPoint::time_s);
  REQUIRE(found != track.end());
  return *found;
}

}  // namespace

TEST_CASE("what is unusual in a forecast's present pressure and radius fades with lead") {
  const Track track = track_from(GENERATE(
      analysed + official, replace_all(analysed, "BEST", "CARQ") + deck_row("OFCL", 0, 240, 100) + official));
  CHECK(track.size() == 50);
  CHECK(at_hour(track, -6).central_pressure_pa == 94500);
  CHECK(at_hour(track, 0) == TrackPoint{0, {-88, 24}, 100 * knot_m_s, 93000, 50 * nmi_m});
  const double usual_pa = 101000 - 100 * std::pow(100 / 4.4, 1 / 0.76);
  CHECK_THAT(at_hour(track, 24).central_pressure_pa,
             WithinAbs(usual_pa + (93000 - usual_pa) * std::exp(-0.2), 1));
  const auto usual_m = [](double lat) { return radius_from_gales_m(100 * knot_m_s, 85 * nmi_m, lat); };
  CHECK_THAT(at_hour(track, 24).max_wind_radius_m,
             WithinAbs(usual_m(28) * std::pow(50 * nmi_m / usual_m(24), std::exp(-1)), 10));
  CHECK_THAT(at_hour(track, 36).max_wind_m_s, WithinAbs(65 * knot_m_s, 0.01));  // with no land, as issued
}

TEST_CASE("a forecast keeps its strength until it lands, and then decays") {
  const ScratchFolder folder;
  const auto relief =
      folder.write("h.asc", "ncols 2\nnrows 2\nxllcenter -89\nyllcenter 20.1\ncellsize 20\n5 5\n-50 -50\n");
  const Overrides coast{fitted, GENERATE(true, false)
                                    ? "bathymetry={elevation: {file: " + relief.string() + "}}"
                                    : "bathymetry.depth=30.1 - lat"};
  const Settings settings = settings_with_track(analysed + official, coast);
  const Track& track = settings.forcing.cyclone->track;
  CHECK_THAT(at_hour(track, 36).max_wind_m_s, WithinAbs(100 * knot_m_s, 0.01));
  CHECK_THAT(at_hour(track, 48).max_wind_m_s,
             WithinAbs((26.7 + 73.3 * std::exp(-0.095 * 12)) * knot_m_s, 0.01));
  CHECK(at_hour(track, 48).wind_radii_m[0] == in_nmi(100, 100, 100, 100));
  CHECK(parsed(resolved_config(settings)) == settings);
}

TEST_CASE("an outer isobar that ends is held no longer when the resolved config is read back") {
  const Settings settings =
      settings_with_track(replace_all(analysed, "0, 0, 50", "1004, 200, 50") + official, {fitted});
  CHECK(at_hour(settings.forcing.cyclone->track, 12).outer_pressure_pa == 100400);
  CHECK(at_hour(settings.forcing.cyclone->track, 13).outer_pressure_pa == 0);
  CHECK(parsed(resolved_config(settings)) == settings);
}

TEST_CASE("an advisory's text gives the forecast of its deck, and `past` its best track") {
  const std::string advisory =
      "HURRICANE ADA FORECAST/ADVISORY NUMBER   4\n0300 UTC WED SEP 10 2008\n \n"
      "HURRICANE CENTER LOCATED NEAR 24.5N  88.0W AT 10/0300Z\nESTIMATED MINIMUM CENTRAL PRESSURE  931 MB\n"
      "MAX SUSTAINED WINDS 100 KT WITH GUSTS TO 120 KT.\n34 KT.......100NE 100SE 100SW 100NW.\n"
      "12 FT SEAS..300NE 300SE 300SW 300NW.\nREPEAT...CENTER LOCATED NEAR 24.5N  88.0W AT 10/0300Z\n"
      "AT 10/0000Z CENTER WAS LOCATED NEAR 24.0N  88.0W\n \n"
      "FORECAST VALID 10/1200Z 26.0N  88.0W\nMAX WIND 100 KT...GUSTS 120 KT.\n34 KT...100NE 100SE 100SW "
      "100NW.\n"
      "FORECAST VALID 11/0000Z 28.0N  88.0W\nMAX WIND 100 KT...GUSTS 120 KT.\n"
      "OUTLOOK VALID 12/0000Z 32.0N  88.0W...INLAND\nMAX WIND  30 KT...GUSTS  40 KT.\n"
      "OUTLOOK VALID 13/0000Z...DISSIPATED\n";
  const ScratchFolder folder;
  const std::string later = deck_row("BEST", 0, 250, 60, 990, 20, "2008091006");
  const std::string past = track_key("past=" + folder.write("b.dat", analysed + later).string());
  CHECK(track_from(advisory, {fitted, past}) ==
        track_from(analysed + deck_row("OFCL", 3, 245, 100, 931) + official, {fitted}));
  CHECK(track_from(advisory).front().central_pressure_pa == 93100);
  CHECK_THROWS_WITH(track_from(analysed, {past}), mentions("remove `past`"));
  CHECK_THROWS_WITH(track_from(replace_all(advisory, "26.0N", "26.0")),
                    mentions("storm.txt:12: the position"));
  CHECK_THROWS_WITH(track_from(replace_all(advisory, "2008", "2009"), {past}),
                    mentions("is it the same storm"));
}

TEST_CASE("a best track goes on with a forecast only if it ends there") {
  const std::string finished = analysed + deck_row("BEST", 0, 280, 40, 990, 50, "2008091100");
  const std::string older = deck_row("OFCL", 72, 330, 30, 0, 0, "2008090918");
  CHECK(track_from(finished + older + official).back().time_s == 86400);
  CHECK(track_from(analysed + older + official).back().time_s == 2 * 86400);
  CHECK(track_from(analysed + official, {track_key("technique=BEST")}).back().time_s == 0);
}

TEST_CASE("nothing that was learnt after the time of issue is used") {
  const std::string later = deck_row("BEST", 0, 255, 60, 990, 20, "2008091006");
  const Overrides issued = GENERATE(Overrides{}, Overrides{track_key("issued=2008-09-10 03:00")});
  const Settings settings = settings_with_track(analysed + later + official, issued);
  CHECK(settings.forcing.cyclone->track == track_from(analysed + official));
  CHECK(settings.forcing.cyclone->lead_0_s() == 0);
}

TEST_CASE(
    "a deck that begins at the advisory's time gets a lead 0, and the radius of a best track that lags") {
  const std::string advised = deck_row("OFCL", 3, 245, 100, 931) + official;
  const TrackPoint present = track_from(advised).front();
  CHECK(present.time_s == 0);
  CHECK_THAT(present.centre.y, WithinAbs(24, 1e-12));
  CHECK(present.central_pressure_pa == 93100);
  const Track joined = track_from(deck_row("BEST", 0, 230, 95, 945, 50, "2008090918") + advised);
  CHECK(at_hour(joined, 0).max_wind_radius_m == 50 * nmi_m);
}

TEST_CASE("a last row with no wind does not keep a forecast from being completed") {
  CHECK(track_from(analysed + official + deck_row("OFCL", 72, 350, 0)) == track_from(analysed + official));
}

TEST_CASE("a plain table is a forecast from the time `issued`") {
  const std::string table =
      track_header + "-6 h,-88,23,95,945,90\n0 h,-88,24,100,930,90\n24 h,-88,28,100,,\n";
  const Settings settings = settings_with_track(table, {track_key("issued=2008-09-10")});
  CHECK(settings.forcing.cyclone->lead_0_row == 1);
  CHECK(settings.forcing.cyclone->track.size() == 26);
  CHECK_THROWS_WITH(track_from(table, {track_key("issued=2008-09-11")}), mentions("and rows after it"));
}

TEST_CASE("a forecast and its past give the period that a config leaves out") {
  const ScratchFolder folder;
  const auto filled = [&](const std::string& deck, const std::string& time) {
    const auto file = folder.write("deck.dat", deck);
    config::Problems problems("sea.yaml");
    auto root = config::read_yaml(
        "grid: {lon: [-98, -80]}\nforcing: {cyclone: {track: {file: deck.dat}}}\n" + time, problems);
    config::fill_in_forecast_period(root, file.parent_path(), problems);
    problems.throw_if_any();
    return root.find("time") != nullptr ? to_one_line(*root.find("time")) : "";
  };
  CHECK(filled(analysed + official, "") == "{start: 2008-09-09T18:00:00, end: 2008-09-12T00:00:00}");
  CHECK(filled(analysed + official, "time: {duration: 1 h}") ==
        "{duration: 1 h, start: 2008-09-09T18:00:00}");
  CHECK(filled(analysed, "").empty());
  CHECK_THROWS_WITH(filled(official + deck_row("OFCL", 12, 260, 100, 0, 0, "2008091006"), ""),
                    mentions("`issued`"));
}

TEST_CASE("a best track's leads count from its one date, but not from dates that move on") {
  const std::string first = deck_row("BEST", 0, 240, 90, 960, 20);
  for (const char* date : {"2008091000", "2008091006"}) {
    CHECK(track_from(first + deck_row("BEST", 6, 250, 90, 960, 20, date)).back().time_s == 6 * 3600);
  }
}

TEST_CASE("a bad line of another model, storm or forecast bars nothing") {
  const std::string line =
      GENERATE("AL, 07, 2008091000, 03, NGX, 0, 0, 0, 0, 0", "AL, 07, 2008091000, 03, HWRF, 1x, 25.0",
               "AL, 08, 2008093100, 03, OFCL, 0, 250N, 850W, 50", "AL, 07, 2008091000, 03, OFCL, 72, 0, 0",
               "AL, 07, 2008091006, 03, OFCL, 12, 250N 850W");
  const Overrides issued{track_key("issued=2008-09-10")};
  CHECK(track_from(official + line, issued) == track_from(official, issued));
}

}  // namespace swsim::test
