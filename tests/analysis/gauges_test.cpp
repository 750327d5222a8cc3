#include "sim/io/gauges/gauges.hpp"

#include "sim/config/config.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim {
namespace {

constexpr double first_of_2020_s = 1577836800;

struct GaugeFiles : test::UserShell {
  GaugeSet from_table(const std::string& text) {
    request.file = folder.write("gauges.csv", text);
    return read_gauges(request);
  }

  GaugeSet from_cdl(const std::string& text) {
    folder.write("gauges.cdl", "netcdf gauges {" + text + "}");
    REQUIRE(run("ncgen -k nc4 gauges.cdl") == 0);
    request.file = folder / "gauges.nc";
    return read_gauges(request);
  }

  GaugeRequest request;
};

/// Pier reads 0.5 m and then 1.5 m an hour later, and Cape 2 m at that later time.
void check_pier_and_cape(const GaugeSet& set) {
  CHECK((set.kind == GaugeKind::series && set.dated));
  REQUIRE(set.gauges.size() == 2);
  const Gauge& pier = set.gauges[0];
  const Gauge& cape = set.gauges[1];
  CHECK((pier.name == "Pier" && cape.name == "Cape"));
  REQUIRE((pier.readings.size() == 2 && cape.readings.size() == 1));
  CHECK(pier.readings[0].time_s == first_of_2020_s);
  CHECK_THAT(pier.readings[1].level_m, WithinAbs(1.5, 1e-6));
  CHECK(cape.readings[0].time_s == first_of_2020_s + 3600);
  CHECK_THAT(cape.readings[0].level_m, WithinAbs(2, 1e-6));
}

}  // namespace

TEST_CASE_METHOD(GaugeFiles, "series are read from tables of any usual shape") {
  request.station_names = {"Pier", "Cape"};
  check_pier_and_cape(from_table(GENERATE(
      "station,time,water_level\nPier,2020-01-01T01:00Z,1.5\nCape,2020-01-01 "
      "01:00,2\nPier,2020-01-01,0.5\nCape,2020-01-01,-999",
      "Tide gauges\n\nName;Date;Time (UTC);Water level "
      "(cm)\nPier;2020-01-01;00:00;50\nPier;2020-01-01;01:00;150,0\nCape;2020-01-01;01:00;200\n",
      "time,Pier (mm),cape_m\n2020-01-01 00:00,500,NaN\n2020-01-01 01:00,1500,2\n2020-01-01 01:00,1500,2")));
}

TEST_CASE_METHOD(GaugeFiles, "series are read from each CF layout") {
  const std::string places = R"(string name(station); name:cf_role = "timeseries_id";
      float lon(station); float lat(station); time:units = "hours since 2020-01-01"; level:units = "cm";
      data: name = "Pier", "Cape"; lon = -90, -91; lat = 28, 29;)";
  const auto [variables, data] = GENERATE(table<std::string, std::string>(
      {{"int time(two); short level(station, two);", "time = 0, 1; level = 50, 150, _, 200;"},
       {"int time(two); short level(two, station); level:scale_factor = 10.; level:_FillValue = -1s;",
        "time = 0, 1; level = 5, _, 15, 20;"},
       {"int time(station, two); float level(station, two);", "time = 0, 1, 1, _; level = 50, 150, 200, _;"},
       {"int time(obs); float level(obs); int n(station); n:sample_dimension = \"obs\";",
        "time = 0, 1, 1; level = 50, 150, 200; n = 2, 1;"},
       {"int time(obs); float level(obs); int n(obs); n:instance_dimension = \"station\";",
        "time = 0, 1, 1; level = 50, 200, 150; n = 0, 1, 0;"}}));
  CAPTURE(variables);
  const GaugeSet set =
      from_cdl("dimensions: station = 2; two = 2; obs = 3; variables: " + variables + places + data);
  check_pier_and_cape(set);
  CHECK(set.gauges[1].position == Position{-91, 29});
}

TEST_CASE_METHOD(GaugeFiles, "peaks are chosen by a column, and may have a prediction taken from them") {
  request.where = {{"storm", "ike"}, {"flag", ""}};
  request.subtracted = "tide";
  const GaugeSet set = from_table(
      "storm,noaa_id,lon_deg_east,lat,peak_ft_navd88,tide,flag\nIke,7,94.5W,29N,10,0.048,\nIke,8,-94,29,9,0,"
      "bad\nRita,7,-94.5,29,3,0,");
  CHECK(set.kind == GaugeKind::peaks);
  REQUIRE(set.gauges.size() == 1);
  CHECK((set.gauges[0].name == "7" && set.gauges[0].position == Position{-94.5, 29}));
  CHECK_THAT(set.gauges[0].readings.at(0).level_m, WithinAbs(3, 1e-12));
}

TEST_CASE_METHOD(GaugeFiles, "tidal constants stand in columns or in rows") {
  const GaugeSet set = from_table(GENERATE(
      "name,lon,lat,M2 amplitude (cm),M2 phase,K1_amp_m,K1_phase_deg\nApia,-171,-13,40,90,0.1,180",
      "station,lon,lat,constituent,amplitude,phase\nApia,-171,-13,M2,0.4,90\nApia,-171,-13,K1,0.1,180"));
  CHECK(set.kind == GaugeKind::tidal_constants);
  REQUIRE(set.gauges.size() == 1);
  CHECK(std::abs(set.gauges[0].tide_m.at("M2") - std::complex(0.0, 0.4)) < 1e-12);
  CHECK(std::abs(set.gauges[0].tide_m.at("K1") + 0.1) < 1e-12);
}

TEST_CASE_METHOD(GaugeFiles, "a table of gauges that cannot be right is refused") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>(
      {{"a,b\n1,2", "no line of headings"},
       {"lon,lat,depth\n1,2,3", "--var"},
       {"lon,lat,peak\n29,-94,3", "gauges.csv:2: 29, -94 is not a longitude and a latitude"},
       {"time,level\n2020-01-01,1\n2020-01-01,2", "two readings at one time"},
       {"time,level\n39703.75,1\n39704.25,2", "a spreadsheet's day numbers"},
       {"date,hour,level\n2020-01-01,6,1", "the column 'hour'"},
       {"Date,Time (LST/LDT),Verified (ft)\n2008/09/13,06:00,3", "in UTC or with an offset"},
       {"time,level\n2020-01-01,1\n3600,2", "gauges.csv:3: some times are dates"}}));
  CHECK_THROWS_WITH(from_table(text), mentions(cause));
}

TEST_CASE_METHOD(GaugeFiles, "a config takes from a file the stations that lie on its grid") {
  folder.write("gauges.csv",
               "name,lon,lat,storm\nPier,-94,29,Ike\nPier,-94,29,Ike\nPier,267,28,Ike\nFar,10,50,Ike\nCape,-"
               "93,29,Rita");
  const Settings settings = parse_config(R"(
grid: {lon: [-98, -90], lat: [25, 30], resolution: 1}
bathymetry: {depth: 100}
layers: {upper_thickness: 50}
time: {duration: 1 h}
output: {stations: {Own: [-95, 26], file: gauges.csv, where: {storm: Ike}}})",
                                         folder / "a.yaml");
  CHECK(settings.output.stations ==
        std::vector<Station>{{"Own", {-95, 26}}, {"Pier", {-94, 29}}, {"Pier (2)", {267, 28}}});
  CHECK(settings.output.station_file.left_out == std::vector<std::string>{"Far"});
  CHECK(input_files(settings).back().filename() == "gauges.csv");
  std::filesystem::remove(folder / "gauges.csv");
  CHECK(parse_config(resolved_config(settings), folder / "a.yaml") == settings);
}

}  // namespace swsim
