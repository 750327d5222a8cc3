// ATCF decks and HURDAT2, with invented storms.
#include <fmt/core.h>

#include "tests/storms/samples.hpp"

namespace swsim::test {
namespace {

// It crosses the date line in the south.
const std::string best_track =
    "SH, 07, 2008091000,   , BEST, 0, 155S, 1795E, 60, 980, TS, 34, NEQ, 90, 80, 70, 60, 1006, 200, 20,\n"
    "SH, 07, 2008091000,   , BEST, 0, 155S, 1795E, 60, 980, TS, 50, AAA, 30,  0,  0,  0,\n"
    "SH, 07, 2008091001, 30, BEST, 0, 157S, 1799W, 65,   0, TY,  0,    ,  0,  0,  0,  0,    0,   0,  0,\n"
    "SH, 07, 2008091006,   , BEST, 0, 160S, 1790W, 70, 972, TY, 35, NEQ, 90, 80, 70, 100, 1002, 240, 40,\n"
    "SH, 07, 2008091012,   , BEST, 0, 170S, 1780W, 45, 990, EX\n";

std::string forecast(const std::string& technique, const std::string& issued, int wind_kt) {
  std::string lines;
  for (const int lead : {0, 12, 24}) {
    lines += fmt::format(
        "AL, 07, {}, 03, {}, {}, {}N, 880W, {}, 960, HU, 34, NEQ, 60, 60, 60, 60, 1004, 200, 20\n", issued,
        technique, lead, 240 + lead, wind_kt);
  }
  return lines;
}

std::string hurdat_storm(const std::string& id, const std::string& name, int wind_kt) {
  return fmt::format(
      "{0}, {1}, 2,\n"
      "{2}0910, 0000,  , HU, 24.0N, 88.0W, {3}, 960, 120, 110, 100, 90, 60, 50, 0, 0, -999, -999, -999, "
      "-999, 25\n"
      "{2}0910, 0630, L, HU, 24.1N, 88.1W, {3}, 960, 120, 110, 100, 90, 60, 50, 0, 0, 0, 0, 0, 0, -999\n",
      id, name, id.substr(4), wind_kt);
}

}  // namespace

TEST_CASE("a best track is merged, filled in and unwrapped") {
  CHECK(track_from(best_track) == Track{{0, {179.5, -15.5}, 60 * knot_m_s, 98000, 20 * 1852},
                                        {5400, {180.1, -15.7}, 65 * knot_m_s, 97800, 25 * 1852},
                                        {21600, {181, -16}, 70 * knot_m_s, 97200, 40 * 1852},
                                        {43200, {182, -17}, 45 * knot_m_s, 99000, 40 * 1852}});
}

TEST_CASE("a best track's wind radii and outer isobar are kept for the profile that uses them") {
  const Settings settings = settings_with_track(best_track, {fitted});
  const Track& track = settings.forcing.cyclone->track;
  CHECK(track[0].wind_radii_m == std::array{in_nmi(90, 80, 70, 60), in_nmi(30, 30, 30, 30), QuadrantRadii{}});
  CHECK(track[1].wind_radii_m[0] == in_nmi(90, 80, 70, 70));
  CHECK(track[1].outer_pressure_pa == 100500);
  CHECK(track[1].outer_radius_m == 210 * nmi_m);
  CHECK(parsed(resolved_config(settings)) == settings);
}

TEST_CASE("a forecast's rows lie at their lead times") {
  const Track track = track_from(forecast(GENERATE("OFCL", "HWRF"), "2008091006", 90));
  CHECK(track == Track{{6 * 3600, {-88, 24}, 90 * knot_m_s, 96000, 20 * nmi_m},
                       {18 * 3600, {-88, 25.2}, 90 * knot_m_s, 96000, 20 * nmi_m},
                       {30 * 3600, {-88, 26.4}, 90 * knot_m_s, 96000, 20 * nmi_m}});
}

TEST_CASE("one forecast is chosen from an a-deck") {
  const std::string models = forecast("CARQ", "2008091000", 70) + forecast("HWRF", "2008091000", 75) +
                             "AL, 07, 2008091000, 03, HWRF, 36, 0N, 0W, 0, 0\n";
  const std::string deck = models + forecast("OFCL", "2008091000", 80) + forecast("OFCL", "2008091006", 85);
  CHECK(track_from(deck, {track_key("issued=2008-09-10 06:00")}).back().max_wind_m_s == 85 * knot_m_s);
  CHECK(track_from(deck, {track_key("issued=2008091000")}).front().max_wind_m_s == 80 * knot_m_s);
  CHECK(track_from(deck, {track_key("technique=hwrf")}).back().max_wind_m_s == 75 * knot_m_s);
  CHECK_THROWS_WITH(track_from(deck), mentions("`issued`, such as 2008-09-10T00:00:00"));
  CHECK(track_from(deck, {track_key("issued=2008-09-10 09:00")}).back().max_wind_m_s == 85 * knot_m_s);
  CHECK_THROWS_WITH(track_from(deck, {track_key("issued=2008-09-10 08:00")}),
                    mentions("such as 2008-09-10T06:00:00"));
  CHECK_THROWS_WITH(track_from(models), mentions("`technique` one of CARQ, HWRF"));
  CHECK_THROWS_WITH(track_from(best_track, {track_key("issued=2008-09-10")}), mentions("is a best track"));
}

TEST_CASE("a deck may hold several storms, and a storm may change its number") {
  const std::string deck =
      "AL, 91, 2008091000, , BEST, 0, 230N, 845W, 30, 1005\n"
      "AL, 09, 2008091006, , BEST, 0, 235N, 850W, 35, 1000" +
      std::string(18, ',') + "ADA\n" + best_track;
  CHECK(track_from(deck, {track_key(GENERATE("storm=Ada", "storm=al092008"))}).size() == 2);
  CHECK(track_from(deck, {track_key("storm=SH07")}).size() == 4);
  CHECK_THROWS_WITH(track_from(deck), mentions("holds 2 storms"));
}

TEST_CASE("HURDAT2 is read, with or without its last column") {
  const std::string storm = hurdat_storm("AL012008", "ADA", 90);
  CHECK(track_from(storm) == Track{{0, {-88, 24}, 90 * knot_m_s, 96000, 25 * nmi_m},
                                   {23400, {-88.1, 24.1}, 90 * knot_m_s, 96000, 25 * nmi_m}});
  const TrackPoint point =
      track_from(replace_all(storm, ", 25\n", ",\n"), {fitted, "forcing.cyclone.radius=9 km"}).front();
  CHECK(point.max_wind_radius_m == 9e3);
  CHECK(point.wind_radii_m == std::array{in_nmi(120, 110, 100, 90), in_nmi(60, 50, 0, 0), QuadrantRadii{}});
}

TEST_CASE("a name that several years have used means the storm of the run's dates") {
  const std::string archive = hurdat_storm("AL012002", "ADA", 70) + hurdat_storm("AL012008", "ADA", 80) +
                              hurdat_storm("AL022008", "BO", 90) + hurdat_storm("AL012014", "ADA", 100);
  CHECK(track_from(archive, {track_key("storm=ada")}).front().max_wind_m_s == 80 * knot_m_s);
  CHECK(track_from(archive, {track_key("storm=AL022008")}).front().max_wind_m_s == 90 * knot_m_s);
  CHECK_THROWS_WITH(track_from(archive), mentions("holds 4 storms; give `storm`"));
  CHECK_THROWS_WITH(track_from(archive, {track_key("storm=Cy")}), mentions("AL022008 (BO, from 2008-09-10)"));
  CHECK_THROWS_WITH(track_from(archive, {track_key("storm=Ada"), "time.start=2010-01-01"}),
                    mentions("3 storms named 'Ada', and 0 of them during the run"));
}

TEST_CASE("a typo in another storm bars no archive") {
  const auto [from, to] =
      GENERATE(table<std::string, std::string>({{"24.1N,", "24.1N"}, {"0910", "0931"}, {"AL01", "AL1"}}));
  const std::string bad = replace_all(hurdat_storm("AL012002", "ADA", 70), from, to);
  CHECK(track_from(bad + hurdat_storm("AL012008", "ADA", 80) + bad, {track_key("storm=ada")}).size() == 2);
}

TEST_CASE("an archive may be larger than other text inputs") {
  std::string archive = hurdat_storm("AL012008", "ADA", 80);
  archive = "#" + std::string(4'100'000, '-') + '\n' + archive;
  CHECK(track_from(archive).size() == 2);
}

TEST_CASE("a damaged deck is refused at its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>(
      {{replace_all(best_track, "160S", "16.0"), "storm.txt:4: not an ATCF record"},
       {replace_all(best_track, "2008091012", "2008093112"), "storm.txt:5, time"},
       {replace_all(forecast("OFCL", "2008091000", 80), " 12,", " 1x,"), "storm.txt:2: the lead time"},
       {replace_all(hurdat_storm("AL012008", "ADA", 90), "24.1N", "24.1"),
        "storm.txt:3: not a HURDAT2 record"}}));
  CHECK_THROWS_WITH(track_from(text), mentions(message));
}

}  // namespace swsim::test
