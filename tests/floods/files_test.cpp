// Discharge tables and the files of levees, as agencies and GIS programs write them.
#include "sim/io/tables/discharge_table.hpp"
#include "sim/io/tables/line_files.hpp"
#include "tests/floods/lowland.hpp"

namespace swsim::test {
namespace {

constexpr double cfs = 0.028316846592;

struct Tables : UserShell {
  Hydrograph read(const std::string& text) {
    spec.file = folder.write("flow.txt", text);
    return read_hydrograph(spec, parse_date("2008-09-13"));
  }

  DischargeTable spec;
};

std::string usgs_readings(const std::string& site, int first_cfs) {
  return fmt::format(
      "# Data provided for site {0}\n#            TS   parameter     Description\n"
      "#        140281       00060     Discharge, cubic feet per second\n#\n"
      "agency_cd\tsite_no\tdatetime\ttz_cd\t140282_00065\t140282_00065_cd\t140281_00060\t140281_00060_cd\n"
      "5s\t15s\t20d\t6s\t14n\t10s\t14n\t10s\n"
      "USGS\t{0}\t2008-09-12 19:00\tCDT\t7.1\tA\t{1}\tA\n"
      "USGS\t{0}\t2008-09-12 19:15\tCDT\t7.2\tA\tEqp\tA\n"
      "USGS\t{0}\t2008-09-12 19:30\tCDT\t7.3\tA\t\t\n"
      "USGS\t{0}\t2008-09-12 20:00\tCDT\t7.4\tA\t3000\tA:e\n",
      site, first_cfs);
}

void check_readings(const Hydrograph& table, const std::map<double, double>& expected_m3_s) {
  REQUIRE(table.m3_s.size() == expected_m3_s.size());
  for (const auto& [time_s, m3_s] : expected_m3_s) {
    CHECK_THAT(table.m3_s.at(time_s), WithinRel(m3_s, 1e-12));
  }
}

struct LeveeFiles : UserShell {
  LeveeFiles() {
    folder.write("walls.geojson", R"({"type": "FeatureCollection", "features": [
      {"type": "Feature", "properties": {"height": 10}, "geometry":
        {"type": "LineString", "coordinates": [[-81, 0, 2], [-81, 0.01, 3]]}},
      {"type": "Feature", "properties": {"height": 20}, "geometry": {"type": "MultiPolygon", "coordinates":
        [[[[-81, 0, 4], [-80.99, 0, 4], [-81, 0.01, 4], [-81, 0, 4]]]]}}]})");
  }

  std::vector<std::vector<LinePoint>> read(const std::string& name) {
    levee.file = folder / name;
    return read_levee_lines(levee, grid);
  }

  LeveeSettings levee;
  Grid grid{lowland({"grid.crs=EPSG:32617"})};
};

/// On UTM's central meridian, a hundredth of a degree north of the equator.
void check_place(Position place) {
  CHECK_THAT(place.x, WithinAbs(500'000, 0.01));
  CHECK_THAT(place.y, WithinAbs(1105.30, 0.01));
}

}  // namespace

TEST_CASE_METHOD(Tables, "the USGS's readings are in cubic feet and local time, with gaps") {
  check_readings(read(usgs_readings("08066500", 1000)), {{0, 1000 * cfs}, {hour_s, 3000 * cfs}});

  const std::string two_sites = usgs_readings("08066500", 1000) + usgs_readings("08067000", 2000);
  CHECK_THROWS_WITH(read(two_sites), mentions("`site:`"));
  spec.site = "8067000";
  check_readings(read(two_sites), {{0, 2000 * cfs}, {hour_s, 3000 * cfs}});
  spec.site = "1";
  CHECK_THROWS_WITH(read(two_sites), mentions("no discharge for the site 1"));
}

TEST_CASE_METHOD(Tables, "the USGS's daily means hold at noon, in its old layout and its new") {
  const Hydrograph table =
      read(GENERATE("agency_cd\tsite_no\tdatetime\t1_00060_00003\t1_00060_00003_cd\n5s\t15s\t20d\t14n\t10s\n"
                    "USGS\t08066500\t2008-09-13\t100\tA\nUSGS\t08066500\t2008-09-14\t200\tA\n",
                    "x,y,monitoring_location_id,parameter_code,statistic_id,time,value,unit_of_measure\n"
                    "-94.8,30.4,USGS-08066500,00060,00003,2008-09-14,200,ft^3/s\n"
                    "-94.8,30.4,USGS-08066500,00065,00003,2008-09-14,7,ft\n"
                    "-94.8,30.4,USGS-08066500,00060,00003,2008-09-13,100,ft^3/s\n"));
  check_readings(table, {{12 * hour_s, 100 * cfs}, {36 * hour_s, 200 * cfs}});
  CHECK(table.reach_s == 12 * hour_s);
}

TEST_CASE_METHOD(Tables, "a typed hydrograph may state its units, and is refused if it contradicts itself") {
  check_readings(read("Time (h);Flow (cfs)\r\n0;1,5\r\n1;-9999\r\n2;30\r\n"),
                 {{0, 1.5 * cfs}, {2 * hour_s, 30 * cfs}});
  CHECK_THROWS_WITH(read("time,discharge\n0,1\n0,2\n"), mentions("the same time"));
  CHECK_THROWS_WITH(read("time,discharge\n0,１０\n60,2\n"), mentions("flow.txt:2"));
  CHECK_THROWS_WITH(read("time,stage\n0,1\n"), mentions("discharge"));
  spec.units = "L/s";
  CHECK_THROWS_WITH(read("time,discharge (cfs)\n0,1\n"), mentions("`units:` says"));
  spec.column = "Trinity";
  check_readings(read("time,Sabine,Trinity\n0,1,2000\n"), {{0, 2}});
}

TEST_CASE_METHOD(LowlandRun, "a hydrograph must cover the run") {
  folder.write("flow.csv", "time,discharge\n2000-01-01,10\n2000-01-01 06:00,20\n");
  CHECK_THAT(refusal({"rivers.river.discharge={file: flow.csv}"}), mentions("does not cover the period"));
}

TEST_CASE_METHOD(LeveeFiles, "lines and outlines come to the grid's map from each GIS format") {
  const std::string name = GENERATE("walls.geojson", "walls.shp", "walls.gpkg");
  if (name != "walls.geojson") {
    REQUIRE(run("ogr2ogr -t_srs EPSG:3857 -nlt MULTILINESTRINGZ " + name + " walls.geojson") == 0);
  }
  const auto lines = read(name);
  REQUIRE(lines.size() == 2);
  check_place(lines[0][1].position);
  CHECK(lines[0][1].height_m == 3);
  CHECK(lines[1].front() == lines[1].back());

  levee.crest_attribute = "height";
  levee.units = "ft";
  CHECK_THAT(read(name)[1][0].height_m.value_or(0), WithinRel(6.096, 1e-12));
  levee.crest_attribute = "top";
  CHECK_THROWS_WITH(read(name), mentions("no attribute 'top'. It has height"));
}

TEST_CASE_METHOD(LeveeFiles, "a table of levees joins the rows of each line") {
  folder.write("walls.csv", "line,lon,lat,crest_ft\na,-81,0,5\na,-81,0.01,10\nb,-81,0,1\nb,-80,0,1\n");
  const auto lines = read("walls.csv");
  REQUIRE(lines.size() == 2);
  check_place(lines[0][1].position);
  CHECK_THAT(lines[0][1].height_m.value_or(0), WithinRel(3.048, 1e-12));

  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"line,x,y,z\na,0,0,1\nb,0,9,1\na,9,9,1\n", "walls.csv:2: its line has only one point"},
      {"x,y,z\n0,0,1\n0,9,-9999\n", "walls.csv:3"},
      {"x,y,z\n0,0,1\n0,nine,1\n", "walls.csv:3"},
      {"x,y,z\n0,0,1\n0,9,\n", "walls.csv:3"},
      {"x,y\n0,0\n0,9\n", "crest"},
  }));
  folder.write("walls.csv", text);
  CHECK_THROWS_WITH(read("walls.csv"), mentions(cause));
}

}  // namespace swsim::test
