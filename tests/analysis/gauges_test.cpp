#include "sim/io/gauges/gauges.hpp"

#include "sim/analysis/observation_options.hpp"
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

/// One gauge reads 0.5 m and then 1.5 m an hour later. A third reading is left out.
void check_two_of_three(const GaugeSet& set) {
  REQUIRE((set.kind == GaugeKind::series && set.gauges.size() == 1));
  const Gauge& gauge = set.gauges[0];
  REQUIRE(gauge.readings.size() == 2);
  for (const int n : {0, 1}) {
    CHECK(gauge.readings[n].time_s == first_of_2020_s + 3600 * n);
    CHECK_THAT(gauge.readings[n].level_m, WithinAbs(0.5 + n, 1e-3));
  }
  CHECK(gauge.missing_times_s.size() + gauge.rejected_times_s.size() == 1);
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

TEST_CASE_METHOD(GaugeFiles, "agencies' tables are read unaided") {
  const auto [text, name, lon] = GENERATE(table<std::string, std::string, double>(
      {{"Date,Time (GMT),Predicted (ft),Preliminary (ft),Verified (ft)\n2020/01/01,00:00,0,9,1.64\n"
        "2020/01/01,01:00,0,4.92,-\n2020/01/01,02:00,0,-,-",
        "line 2", 0},
       {"Date Time, Water Level, Sigma, O or I (for verified), F, R, L, Quality \n2020-01-01 "
        "00:00,0.5,0,0,0,0,1,v\n"
        "2020-01-01 01:00,1.5,0,1,0,0,0,p\n2020-01-01 02:00,7,0,0,0,1,0,p",
        "line 2", 0},
       {"2020,1,1,0,500\n2020,1,1,1,1500\n2020,1,1,2,-32767", "line 1", 0},
       {"sea_level,time,latitude,longitude,station_name,uhslc_id,quality\nmillimeters,UTC,degrees_north,"
        "degrees_east,,,\n"
        "500,2020-01-01T00:00:00Z,29,266,Pier,7,4\n1500,2020-01-01T01:00:00Z,29,266,Pier,7,3\n"
        "NaN,2020-01-01T02:00:00Z,29,266,Pier,7,0",
        "Pier", 266},
       {"variable,platform_id,time,longitude,latitude,value,value_qc\nSLEV,Pier,2020-01-01T00:00:00Z,3,50,0."
        "5,0\n"
        "SLEV,Pier,2020-01-01T01:00:00Z,3,50,1.5,1\nSLEV,Pier,2020-01-01T02:00:00Z,3,50,7,4",
        "Pier", 3},
       {"# SITE NAME Pier\n# LATITUDE 29\n# LONGITUDE 94\n# TIME ZONE HOURS 6\n# NULL VALUE -99.9999\n# "
        "COLUMN 1 Date yyyy/mm/dd\n"
        "2020/01/01 06:00:00 0.5 0 1\n2020/01/01 07:00:00 1.5 1 1\n2020/01/01 08:00:00 7 1 0",
        "Pier", 94},
       {"#YY  MM DD hh mm ss T   HEIGHT\n#yr  mo dy hr mn  s -        m\n2020 01 01 01 00 00 2 1.500\n"
        "2020 01 01 01 00 00 1 1.502\n2020 01 01 00 00 00 1 0.500",
        "line 3", 0},
       {"Site: Pier\nLatitude: 50\nLongitude: -1.5\n  Cycle    Date      Time    ASLVBG02   Residual\n"
        " Number yyyy mm dd hh mi ssf         f          f\n 1) 2020/01/01 00:00:00 0.5 0.1\n"
        " 2) 2020/01/01 01:00:00 1.5T 0.1T\n 3) 2020/01/01 02:00:00 7.0M 6.0M",
        "Pier", -1.5},
       {"Station_Name,Pier\nStation_Number,9\nLatitude_Decimal_Degrees,44\nLongitude_Decimal_Degrees,63."
        "5\nDatum,CD\n"
        "Time_zone,AST\nSLEV=Observed Water Level\nObs_date,SLEV(metres)\n2019/12/31 20:00,0.5,\n2019/12/31 "
        "21:00,1.5,\n"
        "2019/12/31 22:00,,",
        "Pier", -63.5},
       {" Date & UTC Time,Sea Level,Residuals,Wind Speed,Pier\n01-Jan-2020 00:00, 0.5,0,3\n01-Jan-2020 "
        "01:00, 1.5,0,3\n"
        "01-Jan-2020 02:00,-9999 ,0,3",
        "Pier", 0},
       {"station,time,level,peak,wind,wind_flag,qualifier\nPier,2020-01-01,0.5,9,1,bad,Approved\n"
        "pier,2020-01-01 01:00,1.5,9,1,bad,\nPIER,2020-01-01 02:00,7,9,1,ok,suspect",
        "Pier", 0}}));
  CAPTURE(text);
  request.station_names = {"Pier"};
  const GaugeSet set = from_table(text);
  check_two_of_three(set);
  CHECK(set.gauges[0].name == name);
  CHECK(set.gauges[0].position.value_or(Position{}).x == lon);
}

TEST_CASE_METHOD(GaugeFiles, "options read any other layout") {
  const std::string rows = "2020-01-01 01:00;50;X\n2020-01-01 02:00;150;X\n2020-01-01 03:00;;X\n";
  request.zone = "Europe/Berlin";
  request.units = "cm";
  request.columns = {{"time", "Zeit"}, {"level", "Pegel"}, {"flag", ""}};
  check_two_of_three(from_table("Zeit;Pegel;Status\n" + rows));
  request.columns = {{"time", "1"}, {"level", "2"}};
  check_two_of_three(from_table(rows));
  request.columns.clear();
  CHECK_THROWS_WITH(from_table("time,level (ft)\n2020-01-01,1"), mentions("in ft, and --units says cm"));
}

TEST_CASE_METHOD(GaugeFiles, "NetCDF flags, zones, long units and repeated positions are obeyed") {
  const auto file = [&](const std::string& flags, const std::string& codes) {
    return from_cdl(R"(dimensions: TIME = 3; DEPTH = 1; LATITUDE = 3; LONGITUDE = 3; variables:
        double TIME(TIME); TIME:units = "hours since 2020-01-01"; TIME:time_zone = "UTC+2";
        float LATITUDE(LATITUDE); float LONGITUDE(LONGITUDE); :platform_code = "Pier";
        short SLEV(TIME, DEPTH); SLEV:units = "millimeters above MSL";
        SLEV:ancillary_variables = "check sensor";
        byte sensor(TIME); sensor:flag_values = 1b; sensor:flag_meanings = "radar";
        byte check(TIME, DEPTH);)" +
                    flags + R"(data: TIME = 2, 3, 4; LATITUDE = 50, 50, 50; LONGITUDE = 3, 3, 3;
        SLEV = 500, 1500, 7000; sensor = 1, 1, 1; check = )" +
                    codes + ';');
  };
  const std::string legend =
      R"(check:flag_values = 0b, 1b, 2b, 3b; check:flag_meanings = "no_qc_performed bad_data good_data odd";)";
  const GaugeSet set = file(legend, "0, 2, 1");
  check_two_of_three(set);
  CHECK((set.gauges[0].name == "Pier" && set.gauges[0].position == Position{3, 50} && set.datum == "msl"));
  check_two_of_three(
      file(R"(check:flag_masks = 1b, 2b; check:flag_meanings = "interpolated spike";)", "0, 1, 3"));
  CHECK_THROWS_WITH(file(legend, "0, 2, 3"),
                    mentions("'check' looks like a quality flag, and its value 'odd'"));
}

TEST_CASE_METHOD(GaugeFiles, "readings that are left out are counted and named") {
  const ObservationOptions options{
      folder.write("g.csv",
                   "station,time,level (m MLLW),qc\nPier,2020-01-01 00:00,1,1\nPier,2020-01-01 01:00,7,4\n"
                   "Pier,2020-01-01 02:00,7,4\nPier,2020-01-01 03:00,,1\nPier,2020-01-02 00:00,7,4")};
  const Date start = parse_date("2020-01-01");
  test::RecordingReporter reporter;
  options.report_on(options.read(true, {}, start), TimeAxis(start, {0, 3 * 3600}), reporter);
  CHECK_THAT(reporter.warnings,
             mentions("2 readings of 1 gauge (Pier) as flagged 4 in qc, from 2020-01-01 01:00") &&
                 mentions("1 reading of 1 gauge (Pier) as missing, at 2020-01-01 03:00"));
  CHECK_THAT(reporter.notes, mentions("'mllw'"));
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
      {{"a,b\n1,2", "--column time=1 --column level=2"},
       {"lon,lat,depth\n1,2,3", "--var"},
       {"lon,lat,peak\n29,-94,3", "gauges.csv:2: 29, -94 is not a longitude and a latitude"},
       {"time,level\n2020-01-01,1\n2020-01-01,2", "two readings at one time"},
       {"time,level\n39703.75,1\n39704.25,2", "a spreadsheet's day numbers"},
       {"station,lon,lat,Zeit,level\nPier,1,2,6,1\nPier,1,2,7,2", "--column time=NAME"},
       {"station,logger_time,level\nPier,2020-01-01,1", "--column 'time=logger_time'"},
       {"time,level (furlongs)\n2020-01-01,1", "'furlongs' is not understood"},
       {"time,level (ft below deck)\n2020-01-01,1", "--units"},
       {"Stage in feet\ntime,level\n2020-01-01,1", "'Stage in feet' may give the unit"},
       {"time,level,qc\n2020-01-01,1,Q7", "'qc' looks like a quality flag"},
       {"time,level,flag\n2020-01-01,1,0\n2020-01-02,1,1", "'flag' looks like a quality flag"},
       {"time,level,datum\n2020-01-01,1,MLLW\n2020-01-02,1,MSL", "above 'MLLW' and some above 'MSL'"},
       {"station,constituent,amplitude,phase,timezone\nPier,M2,1,20,EST", "Greenwich lags"},
       {"Date,Time (LST/LDT),Verified (ft)\n2008/09/13,06:00,3", "--zone"},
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
