// Tracks as rows in the config, and as CSV.
#include "tests/storms/samples.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

const std::string track_csv =
    track_header + "2008-09-10 00:00,-84.5,23,65,968,20\n2008-09-10 06:00,-85,23.5,70,964,30\n";
const Track track_points{{0, {-84.5, 23}, 65 * knot_m_s, 96800, 20e3},
                         {21600, {-85, 23.5}, 70 * knot_m_s, 96400, 30e3}};

}  // namespace

TEST_CASE("inline rows take dates or spans") {
  const Settings settings =
      plane_with({on_a_sphere,
                  "forcing.cyclone.track=[[2008-09-10, 84.5W, 23N, 65 kt, 968 hPa, 20 km], "
                  "[6 h, -85, 23.5, 70 kt, 96400, 30 km]]"});
  CHECK(settings.forcing.cyclone->track == track_points);
}

TEST_CASE("a row may end with the storm's size, which the resolved config keeps") {
  const std::string size =
      "r34: [100 km, 90 km, 0, 70 km], r64: 30 km, outer_pressure: 1008 hPa, outer_radius: 400 km, "
      "averaging: 10 min";
  const Settings settings = plane_with(
      {on_a_sphere, fitted, "forcing.cyclone.track=[[0, -85, 23, 40, 96000, 20 km, {" + size + "}]]"});
  const Track expected{{0,
                        {-85, 23},
                        40,
                        96000,
                        20e3,
                        100800,
                        400e3,
                        600,
                        {{{100e3, 90e3, 0, 70e3}, {}, {30e3, 30e3, 30e3, 30e3}}}}};
  CHECK(settings.forcing.cyclone->track == expected);
  CHECK(parsed(resolved_config(settings)) == settings);
  CHECK(track_from("time,lon,lat,vmax,mslp,rmw,poci (mb),roci (km),r34_ne,r34_se,r34_sw,r34_nw,R64 NE,R64 "
                   "SE,R64 SW,R64 NW\n"
                   "0,-85,23,40,96000,2e4,1008,400,1e5,9e4,,7e4,3e4,3e4,3e4,3e4",
                   {fitted, track_key("averaging=10 min")}) == expected);

  const auto [bad_size, message] =
      GENERATE(table<std::string, std::string>({{"r35: 90 km", "unknown key 'r35'"},
                                                {"r34: [90 km, 80 km]", "four wind radii"},
                                                {"r50: 90", "r50 ne: 90 m is out of range"},
                                                {"averaging: 1 h", "out of range"}}));
  CHECK_THROWS_WITH(plane_with({"forcing.cyclone.track=[[0, 0, 0, 40, 96000, 20 km, {" + bad_size + "}]]"}),
                    mentions(message));
}

TEST_CASE("one storm can be chosen from a table of several") {
  const std::string text = "name," + track_header + "Ada,0,-84.5,23,65,968,20\nBo,0,-60,12,30,1005,90\n";
  CHECK(track_from(text, {track_key("storm=ADA")}) == Track{track_points.front()});
  CHECK_THROWS_WITH(track_from(text, {track_key("storm=Cy")}), mentions("it has Ada, Bo"));
  CHECK_THROWS_WITH(track_from(text, {track_key("agency=usa")}), mentions("remove `agency`"));
  CHECK_THROWS_WITH(track_from(text, {track_key("technique=OFCL")}), mentions("is not an ATCF deck"));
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
  const Overrides plane{"grid={nx: 9, ny: 9, dx: 1 km}"};
  CHECK(track_from("time,x (km),y,max_wind,central_pressure,radius\n60,1,2,40,95000,3e4", plane) ==
        Track{{60, {1000, 2}, 40, 95000, 3e4}});
  CHECK_THROWS_WITH(track_from(track_csv, plane), mentions("time,x,y"));
  CHECK_THROWS_WITH(track_from("AL, 01, 2008091000, , BEST, 0, 230N, 845W, 65, 968", plane),
                    mentions("lon and lat"));
}

TEST_CASE("a track file is an input, and the resolved config does without it") {
  const ScratchFolder folder;
  const auto file = folder.write("b.dat", track_csv);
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
       {replace_all(track_csv, "time", "time (local)"), "in UTC or with an offset"},
       {replace_all(track_csv, "lat", "north"), "storm.txt:1: no column is headed lat"},
       {replace_all(track_csv, "23.5", "NA"), "storm.txt:3 lacks its time or its position"},
       {replace_all(track_csv, " (hPa)", ""), "storm.txt:2, central pressure: 968 Pa is out of range"},
       {replace_all(track_csv, "2008-09-10", "9/10/2008"),
        "storm.txt:2, time: '9/10/2008 00:00' does not show"},
       {replace_all(track_csv, "23.5", "23,5"), "storm.txt:3: more cells than headings"},
       {replace_all(track_csv, "06:00", "00:00"), "storm.txt:3 has the time of"},
       {replace_all(track_csv, "2008", "2018"), "set time.start"},
       {track_csv + "\"2008-09-11,-86,24,70,964,30\n", "storm.txt:4"},
       {track_header + "0,-84,23,65,968,20\n6,-85,23,65,968,20\n", "give each time its unit"},
       {track_header + "0,-84,23,,,20\n", "no row of the track gives"}}));
  CHECK_THROWS_WITH(track_from(text), mentions(message));
}
