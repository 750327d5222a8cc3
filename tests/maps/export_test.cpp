// Where an exported map lies, what it says of itself, and which files it spares.
#include "tests/maps/exported_map.hpp"

namespace swsim::test {
namespace {

/// The surface starts at a hundredth of the longitude plus a thousandth of the latitude. North of 20 N is
/// land.
struct Ocean : ExportedMap {
  explicit Ocean(const std::string& longitudes = "[170, 190]") {
    folder.write("sea.yaml", "grid: {lon: " + longitudes + R"(, lat: [10, 30], resolution: 5}
bathymetry: {depth: "lat < 20 ? 1000 : -10"}
physics: {wet_dry: false}
initial: {eta1: lon / 100 + lat / 1000}
time: {duration: 2 h}
output: {every: 1 h, variables: [eta1, hu1]}
)");
    must("swsim sea.yaml");
  }
};

}  // namespace

TEST_CASE("a map is a Cloud Optimized GeoTIFF that runs on across the date line") {
  Ocean ocean;
  ocean.make("sea.nc --var eta1 --time first");
  CHECK_THAT(ocean.description(), mentions("LAYOUT=COG") && mentions(R"(ID["EPSG",4326])") &&
                                      mentions("Unit Type: m") && mentions("NoData Value=-9999") &&
                                      mentions("time=2000-01-01T00:00:00Z"));
  CHECK_THAT(ocean.at(171, 11), WithinAbs(1.7375, 1e-6));
  CHECK_THAT(ocean.at(189, 19), WithinAbs(1.8925, 1e-6));
  CHECK(ocean.at(189, 21) == Ocean::no_data);

  ocean.make("sea.nc --var hu1");  // on faces, and by default of the last record
  CHECK_THAT(ocean.description(), mentions("Origin = (167.5") && mentions("time=2000-01-01T02:00:00Z"));

  ocean.must("ncpdq -a -lat sea.nc flipped.nc && ncks -d lon,1,2 -v eta1 flipped.nc cut.nc");
  ocean.make("cut.nc --var eta1 --time first");
  CHECK_THAT(ocean.at(176, 19), WithinAbs(1.7925, 1e-6));
}

TEST_CASE("longitudes beyond 180 are given as a GIS has them") {
  Ocean ocean(GENERATE("[260, 280]", "[0, 360]"));
  ocean.make("sea.nc --var eta1 --time first");
  CHECK_THAT(ocean.at(-99, 11), WithinAbs(2.6375, 1e-6));
}

TEST_CASE("an export replaces only an earlier one, and a failure leaves that whole") {
  Ocean ocean;
  ocean.make("sea.nc --var depth");
  ocean.must("gdal_translate NETCDF:sea.nc:depth other.tif -mo swsim_version= && cp map.tif kept.tif");
  CHECK_THAT(ocean.refusal("sea.nc --var eta1 -o other.tif"), mentions("is no map from swsim export"));
  CHECK_THAT(ocean.refusal("sea.nc --var eta1 -o sea.nc"), mentions("is an input"));
  CHECK_THAT(ocean.refusal("sea.nc --var eta1 -o none/a.tif"), mentions("no folder"));
  CHECK_THAT(ocean.refusal("sea.nc --var eta3 -o map.tif"), mentions("It has: depth"));
  CHECK_THAT(ocean.refusal("sea.nc --var eta1 --quantile 0.5 -o map.tif"), mentions("V_quantile"));
  CHECK_THAT(ocean.refusal("sea.nc --var eta1 --relief kept.tif -o map.tif"), mentions("not for eta1"));
  CHECK_THAT(ocean.refusal("sea.nc --var water_depth --relief kept.tif -o map.tif"), mentions("fixed coast"));

  ocean.must("swsim sea.yaml -o second.nc --set 'bathymetry.depth={file: map.tif}'");
  CHECK_THAT(ocean.refusal("second.nc --var eta1 -o map.tif"), mentions("is an input"));

  CHECK(ocean.run("(ulimit -f 1; swsim export sea.nc --var eta1 -o map.tif)") == 1);
  ocean.must("cmp map.tif kept.tif && ls");
  CHECK_THAT(ocean.output, !mentions("partial"));
}

TEST_CASE("a difference needs one grid and one time") {
  Ocean ocean;
  ocean.must("swsim sea.yaml -o level.nc --set initial.eta1=1 --set output.every=2h");
  ocean.make("sea.nc --minus level.nc --var eta1 --time first");
  CHECK_THAT(ocean.at(171, 11), WithinAbs(0.7375, 1e-6));
  CHECK_THAT(ocean.refusal("sea.nc --minus level.nc --var eta1 --time 1h -o map.tif"),
             mentions("level.nc has no record at 2000-01-01 01:00"));
  ocean.must("ncap2 -s lon+=5 level.nc moved.nc");
  CHECK_THAT(ocean.refusal("sea.nc --minus moved.nc --var eta1 -o map.tif"), mentions("needs one grid"));
}

TEST_CASE("files of earlier formats are exported, and a plane with no place on the Earth is warned of") {
  ExportedMap map;
  map.make("--var eta1 '" +
           (source_folder() / GENERATE("tests/run/format1/basin.nc", "tests/run/format2/shore.nc")).string() +
           "'");
  CHECK_THAT(map.output, mentions("no coordinate reference system"));
  CHECK_THAT(map.description(), mentions("sea surface height"));
}

}  // namespace swsim::test
