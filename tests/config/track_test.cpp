#include "sim/core/typed_text.hpp"
#include "tests/config/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

using Track = std::vector<TrackPoint>;
constexpr double knot_m_s = 1852.0 / 3600;

Track track_from(const std::string& file_text, std::vector<std::string> overrides = {on_a_sphere}) {
  const ScratchFolder folder;
  folder.write("storm.txt", file_text);
  overrides.emplace_back("forcing.cyclone.track.file=storm.txt");
  return load_config(folder.write("sea.yaml", plane_config), overrides).forcing.cyclone->track;
}

const std::string track_header = "time,lon,lat,max_wind (kt),central_pressure (hPa),radius (km)\n";
const std::string track_csv =
    track_header + "2008-09-10 00:00,-84.5,23,65,968,20\n2008-09-10 06:00,-85,23.5,70,964,30\n";
const Track track_points{{0, {-84.5, 23}, 65 * knot_m_s, 96800, 20e3},
                         {21600, {-85, 23.5}, 70 * knot_m_s, 96400, 30e3}};

// An invented storm that crosses the date line in the south.
const std::string best_track =
    "SH, 07, 2008091000,   , BEST,   0, 155S, 1795E,  60,  980, TS,  34, NEQ, 90, 90, 90, 90, 1006, 200,  "
    "20,\n"
    "SH, 07, 2008091000,   , BEST,   0, 155S, 1795E,  60,  980, TS,  50, NEQ, 30, 30, 30, 30,\n"
    "SH, 07, 2008091001, 30, BEST,   0, 157S, 1799W,  65,    0, TY,  34, NEQ, 90, 90, 90, 90, 1006, 200,   "
    "0,\n"
    "SH, 07, 2008091006,   , BEST,   0, 160S, 1790W,  70,  972, TY,  34, NEQ, 90, 90, 90, 90, 1006, 200,  "
    "40,\n"
    "SH, 07, 2008091012,   , BEST,   0, 170S, 1780W,  45,  990, EX\n";

}  // namespace

TEST_CASE("inline rows take dates or spans") {
  const Settings settings =
      plane_with({on_a_sphere,
                  "forcing.cyclone.track=[[2008-09-10, 84.5W, 23N, 65 kt, 968 hPa, 20 km], "
                  "[6 h, -85, 23.5, 70 kt, 96400, 30 km]]"});
  CHECK(settings.forcing.cyclone->track == track_points);
}

TEST_CASE("a best track is merged, filled in and unwrapped") {
  CHECK(track_from(best_track) == Track{{0, {179.5, -15.5}, 60 * knot_m_s, 98000, 20 * 1852},
                                        {5400, {180.1, -15.7}, 65 * knot_m_s, 97800, 25 * 1852},
                                        {21600, {181, -16}, 70 * knot_m_s, 97200, 40 * 1852},
                                        {43200, {182, -17}, 45 * knot_m_s, 99000, 40 * 1852}});
}

TEST_CASE("CSV is read as spreadsheets save it") {
  const std::string text = GENERATE(
      as<std::string>{}, track_csv, "\ufeff" + replace_all(track_csv, "\n", "\r\n"),
      replace_all(track_csv, "time,lon,lat", "time (UTC),lon (°E),lat (°N)"),
      replace_all(replace_all(replace_all(track_csv, "time", "time (UTC+9)"), "06:00", "15:00"), "00:00",
                  "09:00"),
      replace_all(track_csv, ",", "\t"), "sep=;\n" + replace_all(replace_all(track_csv, ",", ";"), ".", ","),
      "Storm 7,,,\n\n" + replace_all(track_csv, "\n", ",\n,,,\n") + "# end\n",
      '"' + replace_all(replace_all(track_csv, ",", "\",\""), "\n", "\"\n\"") + '"',
      std::string("time,lon,lat,max_wind,central_pressure,radius\n"
                  "UTC,degrees_east,degrees_north,kts,[mb],km\n"
                  "2008-09-10,-84.5,23,65,968,20\n2008-09-10 06:00,-85,23.5,70,964,30\n"),
      std::string(
          "Note,Latitude [\xb0],Longitude,Time (h),Max Wind,Central Pressure [mb],Radius\n"
          "\"late,\n\"\"strong\"\"\",\"23,5\",85 W,6,70 kt,964,30000\n,23,-84.5,0,65 kt,968,20 km\n"));
  CAPTURE(text);
  CHECK(track_from(text) == track_points);
}

TEST_CASE("a track on a plane has x and y") {
  CHECK(track_from("time,x (km),y,max_wind,central_pressure,radius\n60,1,2,40,95000,3e4", {}) ==
        Track{{60, {1000, 2}, 40, 95000, 3e4}});
  CHECK_THROWS_WITH(track_from(track_csv, {}), mentions("time,x,y"));
  CHECK_THROWS_WITH(track_from(best_track, {}), mentions("lon and lat"));
}

TEST_CASE("a track file is an input, and the resolved config does without it") {
  const ScratchFolder folder;
  const auto file = folder.write("b.dat", best_track);
  const Settings settings =
      load_config(folder.write("sea.yaml", plane_config), {on_a_sphere, "forcing.cyclone.track.file=b.dat"});
  CHECK(input_files(settings) == std::vector{std::filesystem::canonical(file)});
  std::filesystem::remove(file);
  CHECK(parsed(resolved_config(settings)) == settings);
}

TEST_CASE("a bad track is refused at its row") {
  const auto [text, message] = GENERATE(table<std::string, std::string>(
      {{"", "neither"},
       {track_header, "no rows"},
       {replace_all(track_csv, "time", "time (CDT)"), "in UTC or with an offset"},
       {replace_all(track_csv, "radius", "rmw"), "storm.txt:1: no column is headed radius"},
       {replace_all(track_csv, "23.5", "NA"), "storm.txt:3 lacks its time or its position"},
       {replace_all(track_csv, " (hPa)", ""), "storm.txt:2, central pressure: 968 Pa is out of range"},
       {replace_all(track_csv, "2008-09-10", "9/10/2008"),
        "storm.txt:2, time: '9/10/2008 00:00' does not show"},
       {replace_all(track_csv, "23.5", "23,5"), "storm.txt:3: more cells than headings"},
       {replace_all(track_csv, "06:00", "00:00"), "storm.txt:3 has the time of"},
       {replace_all(track_csv, "2008", "2018"), "set time.start"},
       {track_csv + "\"2008-09-11,-86,24,70,964,30\n", "storm.txt:4"},
       {track_header + "0,-84,23,65,968,20\n6,-85,23,65,968,20\n", "give each time its unit"},
       {track_header + "0,-84,23,65,968,\n", "gives the radius"},
       {replace_all(best_track, "BEST", "OFCL"), "best track"},
       {replace_all(best_track, "160S", "16.0"), "storm.txt:4: not an ATCF record"}}));
  CHECK_THROWS_WITH(track_from(text), mentions(message));
}
