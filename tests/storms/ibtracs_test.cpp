// The same two invented storms, as IBTrACS lays them out in CSV and in NetCDF.
#include "tests/storms/samples.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {
namespace {

const std::string ibtracs_csv =
    "SID,NAME,ISO_TIME,LAT,LON,WMO_WIND,WMO_PRES,WMO_AGENCY,USA_ATCF_ID,USA_LAT,USA_WIND,USA_PRES,USA_RMW,"
    "USA_R34_NE,USA_R34_SE,USA_R34_SW,USA_R34_NW,USA_POCI,USA_ROCI,USA_LON,TOKYO_WIND,TOKYO_PRES\n"
    " , , ,degrees_north,degrees_east,kts,mb, , "
    ",degrees_north,kts,mb,nmile,nmile,nmile,nmile,nmile,mb,nmile,degrees_east,kts,mb\n"
    "2008253N24272,ADA,2008-09-09 21:00:00,23.9,-87.9, , , , , , , , , , , , , , , , , \n"
    "2008253N24272,ADA,2008-09-10 00:00:00,24.0,-88.0,90,960,hurdat_atl,AL012008,24.1,90,960,25,120,110,100, "
    ",1008,200,-88.1, , \n"
    "2008253N24272,ADA,2008-09-10 06:00:00,24.5,-88.5,95,955,hurdat_atl,AL012008, "
    ",95,955,20,120,110,100,90,1008,200, , , \n"
    "2008254N15130,BO:CY,2008-09-10 00:00:00,15.0,130.0,80,950,tokyo, , , , , , , , , , , , ,80,950\n";

const std::string ibtracs_cdl = R"(netcdf ibtracs {
dimensions: storm = 2; date_time = 4; quadrant = 4; letters = 19;
variables:
  char sid(storm, letters), name(storm, letters), iso_time(storm, date_time, letters);
  char usa_atcf_id(storm, date_time, letters), wmo_agency(storm, date_time, letters);
  double time(storm, date_time); time:units = "days since 1858-11-17 00:00:00";
  float lat(storm, date_time), lon(storm, date_time), usa_lat(storm, date_time), usa_lon(storm, date_time);
  lat:units = "degrees_north"; lon:units = "degrees_east"; usa_lat:_FillValue = -9999.f;
  short usa_wind(storm, date_time), usa_pres(storm, date_time), usa_rmw(storm, date_time);
  short usa_poci(storm, date_time), usa_roci(storm, date_time), usa_r34(storm, date_time, quadrant);
  short wmo_wind(storm, date_time), wmo_pres(storm, date_time), tokyo_wind(storm, date_time), tokyo_pres(storm, date_time);
  usa_wind:units = "kts"; usa_wind:_FillValue = -9999s; usa_pres:units = "mb"; usa_r34:units = "nmile";
data:
  sid = "2008253N24272", "2008254N15130"; name = "ADA", "BO:CY";
  iso_time = "2008-09-09 21:00:00", "2008-09-10 00:00:00", "2008-09-10 06:00:00", " ", "2008-09-10 00:00:00";
  time = 54718.875, 54719.0000000005, 54719.25, _, 54719;
  usa_atcf_id = " ", "AL012008"; wmo_agency = " ", "hurdat_atl", "hurdat_atl", " ", "tokyo";
  lat = 23.9, 24, 24.5, _, 15; lon = -87.9, -88, -88.5, _, 130; usa_lat = _, 24.1; usa_lon = _, -88.1;
  usa_wind = _, 90, 95; usa_pres = _, 960, 955; usa_rmw = _, 25, 20; usa_poci = _, 1008, 1008; usa_roci = _, 200, 200;
  usa_r34 = _, _, _, _, 120, 110, 100, _, 120, 110, 100, 90;
  wmo_wind = _, 90, 95, _, 80; wmo_pres = _, 960, 955, _, 950; tokyo_wind = _, _, _, _, 80; tokyo_pres = _, _, _, _, 950;
})";

std::string netcdf_bytes(const std::string& cdl, const std::string& kind) {
  UserShell shell;
  shell.folder.write("storms.cdl", cdl);
  REQUIRE(shell.run("ncgen -k " + kind + " -o storms.nc storms.cdl") == 0);
  return contents_of(shell.folder / "storms.nc");
}

}  // namespace

TEST_CASE("IBTrACS gives one agency's values for one storm") {
  const std::string bytes = GENERATE(as<std::string>{}, ibtracs_csv, netcdf_bytes(ibtracs_cdl, "nc4"),
                                     netcdf_bytes(replace_all(ibtracs_cdl, "iso_time", "unused"), "classic"));
  const Track ada{{0,
                   {-88.1, 24.1},
                   90 * knot_m_s,
                   96000,
                   25 * nmi_m,
                   100800,
                   200 * nmi_m,
                   60,
                   {in_nmi(120, 110, 100, 0)}},
                  {21600,
                   {-88.5, 24.5},
                   95 * knot_m_s,
                   95500,
                   20 * nmi_m,
                   100800,
                   200 * nmi_m,
                   60,
                   {in_nmi(120, 110, 100, 90)}}};
  for (const char* storm : {"storm=Ada", "storm=2008253N24272", "storm=AL012008"}) {
    CHECK(track_from(bytes, {fitted, track_key(storm)}) == ada);
  }
  CHECK(track_from(bytes, {track_key("storm=Ada"), track_key("agency=wmo")}).front().averaging_s == 60);
  for (const char* agency : {"agency=", "agency=Tokyo", "agency=wmo"}) {
    const Settings settings = settings_with_track(bytes, {track_key("storm=Cy"), track_key(agency)});
    const TrackPoint point = settings.forcing.cyclone->track.at(0);
    CHECK(point.max_wind_m_s == 80 * knot_m_s);
    CHECK(point.averaging_s == 600);
    CHECK(parsed(resolved_config(settings)) == settings);
  }
  CHECK_THROWS_WITH(track_from(bytes), mentions("holds 2 storms"));
  CHECK_THROWS_WITH(track_from(bytes, {track_key("storm=Bo"), track_key("agency=usa")}),
                    mentions("one of tokyo, wmo"));
}

TEST_CASE("a NetCDF file that is cut short or damaged, or is not IBTrACS, is refused") {
  const std::string bytes = netcdf_bytes(ibtracs_cdl, "classic");
  CHECK_THROWS_WITH(track_from(bytes.substr(0, bytes.size() - 40), {track_key("storm=Ada")}),
                    mentions("truncated"));
  using namespace std::string_literals;
  const std::string long_name = "\0\0\4\0"s + std::string(1024, 'x');
  CHECK_THROWS_WITH(track_from(replace_all(bytes, "\0\0\0\10quadrant"s, long_name)), mentions("damaged"));
  CHECK_THROWS_WITH(track_from(netcdf_bytes("netcdf wind { variables: float u; }", "classic")),
                    mentions("not IBTrACS"));
}

}  // namespace swsim::test
