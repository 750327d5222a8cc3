// GeoTIFF and ESRI ASCII, tiles, and fine relief over coarse.
#include "tests/fields/lambert.hpp"

namespace swsim::test {
namespace {

struct Rasters : Region {
  /// An ESRI ASCII grid whose south-western point is `first`.
  void write(const std::string& name, Position first, double spacing, int columns, int rows,
             const std::function<double(double, double)>& value) const {
    std::string text =
        fmt::format("ncols {}\nnrows {}\nxllcenter {}\nyllcenter {}\ncellsize {}\nNODATA_value -1\n", columns,
                    rows, first.x, first.y, spacing);
    for (int j = rows - 1; j >= 0; --j) {
      for (int i = 0; i < columns; ++i) {
        text += fmt::format("{}{}", value(first.x + i * spacing, first.y + j * spacing),
                            i + 1 < columns ? " " : "\r\n");
      }
    }
    folder.write(name, text);
  }

  /// The sloping floor on Lambert's map, in units of `unit_m` both across and down.
  void write_projected(const std::string& name, int refinement, double unit_m = 1) const {
    write(name, {lambert::first_m.x / unit_m, lambert::first_m.y / unit_m},
          lambert::spacing_m / refinement / unit_m, refinement * lambert::columns, refinement * lambert::rows,
          [=](double x, double y) {
            const Position place = lambert::lon_lat(x * unit_m, y * unit_m);
            return sloping(place.x, place.y) / unit_m;
          });
  }
};

}  // namespace

TEST_CASE_METHOD(Rasters, "Rasters in degrees are read however they are stored") {
  write("h.asc", {-42, 18}, 1, 13, 10, sloping);
  settings.bathymetry.depth = from("h.asc");
  CHECK(error(depth(), sloping) < 1e-9);
  run("gdal_translate -a_srs EPSG:4326 h.asc h.any " +
      GENERATE(as<std::string>(), "-of GTiff -co TILED=YES -co COMPRESS=DEFLATE",
               "-of GTiff -ot Int16 -scale 2000 2001 0 2 -a_scale 0.5 -a_offset 2000", "-of HFA", "-of XYZ"));
  settings.bathymetry.depth = from("h.any");
  CHECK(error(depth(), sloping) < 1e-9);
}

TEST_CASE_METHOD(Rasters, "A projected raster is reprojected, from a finer grid or a coarser one") {
  const auto [refinement, resolution] = GENERATE(table<int, double>({{1, 0.25}, {5, 1}}));
  settings.grid = SphereSettings{{-40, -32}, {20, 25}, resolution};
  write_projected("h.asc", refinement);
  FileField& spec = file_of(settings.bathymetry.depth = from("h.asc"));
  CHECK_THAT(refusal(), mentions("`crs: EPSG:32615`"));
  spec.crs = lambert::proj;
  CHECK(error(depth(), sloping) < 0.02);
  spec.crs = "the moon";
  CHECK_THAT(refusal(), mentions("the map projection 'the moon' cannot be used"));
}

TEST_CASE_METHOD(Rasters, "A map in feet is placed, and its heights are queried") {
  write_projected("h.asc", 5, 1200.0 / 3937);
  run("gdal_translate -a_srs '" + lambert::proj + " +units=us-ft' h.asc h.tif");
  FileField& spec = file_of(settings.bathymetry.depth = from("h.tif"));
  CHECK_THAT(warnings(), mentions("`units: ft`"));
  spec.units = "US survey foot";
  CHECK(error(depth(), sloping) < 0.02);

  settings.grid = PlaneSettings{4, 3, 1e4, 1e4, 0, 0, {4600e3, 100e3}};
  CHECK(error(depth(), [](double x, double y) {
          return sloping(lambert::lon_lat(x, y).x, lambert::lon_lat(x, y).y);
        }) < 0.02);
}

TEST_CASE_METHOD(Rasters, "A tilted raster is averaged by area") {
  // The rows run at 36.87° to x, and alternate between two depths.
  write("h.asc", {0, 0}, 1, 300, 300,
        [](double column, double row) { return 100 + column + 50 * std::fmod(row, 2); });
  folder.write("h.tfw", "8\n6\n6\n-8\n0\n0\n");
  run("gdal_translate -co PROFILE=BASELINE --config GDAL_PAM_ENABLED NO h.asc plain.tif && mv plain.tif "
      "h.tif");
  settings.bathymetry.depth = from("h.tif");
  settings.grid = PlaneSettings{3, 3, 200, 200, 0, 0, {1800, -600}};
  CHECK(error(depth(), [](double x, double y) { return 125 + 0.08 * x + 0.06 * y; }) < 0.1);
}

TEST_CASE_METHOD(Rasters, "Tiles join without a seam, and must cover the region together") {
  write("tile_1.asc", {-40.875, 19.125}, 0.25, 17, 28, sloping);
  settings.bathymetry.depth = from("tile_*.asc");
  write("tile_2.asc", {-36.625, 19.125}, 0.25, 8, 28, sloping);
  CHECK_THAT(refusal(), mentions("does not cover the region") && mentions("34.5°W"));
  write("tile_3.asc", {-34.625, 19.125}, 0.25, 12, 28, sloping);
  CHECK(error(depth(), sloping) < 0.01);
}

TEST_CASE_METHOD(Rasters, "A cell at the corner of four listed reliefs takes their mean") {
  const auto flat = [](double depth_m) { return [=](double, double) { return depth_m; }; };
  write("sw.asc", {-40.375, 19.625}, 0.25, 16, 12, flat(100));
  write("se.asc", {-36.375, 19.625}, 0.25, 20, 12, flat(200));
  write("nw.asc", {-40.375, 22.625}, 0.25, 16, 12, flat(300));
  write("ne.asc", {-36.375, 22.625}, 0.25, 20, 12, flat(400));
  settings.bathymetry.depth = from("sw.asc");
  settings.bathymetry.overlays = {from("se.asc"), from("nw.asc"), from("ne.asc")};
  CHECK_THAT(inputs()->bed()->depth_m.at(Grid(settings).index(3, 2)), WithinAbs(250, 1));
}

TEST_CASE_METHOD(Rasters, "Fine relief lies over coarse wherever it has values") {
  write("fine.asc", {-37.875, 21.125}, 0.25, 16, 8, [](double lon, double) { return lon > -35 ? -1 : 900; });
  settings.bathymetry.overlays = {from("fine.asc")};
  const auto in_patch = [](double lon, double lat) { return lon > -38 && lon < -35 && lat > 21 && lat < 23; };
  CHECK(error(depth(), [&](double lon, double lat) { return in_patch(lon, lat) ? 900 : 1000; }) < 1e-9);
  CHECK(reporter.warnings.empty());
  std::get<FileField>(settings.bathymetry.overlays[0].source).scale = -1;
  CHECK_THAT(warnings(), mentions("bathymetry.depth.1") && mentions("the other sign"));
  settings.grid = SphereSettings{{0, 8}, {20, 25}, 1};
  CHECK_THAT(warnings(), mentions("changes nothing"));
  settings.bathymetry.depth = from("fine.asc");
  CHECK_THAT(refusal(), mentions("does not cover the region"));
}

TEST_CASE_METHOD(Rasters, "An overlay's flat zero does not erase the sea") {
  write("land.asc", {-37.875, 21.125}, 0.25, 16, 8, [](double lon, double) { return lon > -35 ? 900 : 0; });
  settings.bathymetry.overlays = {from("land.asc")};
  const auto in_patch = [](double lon, double lat) { return lon > -35 && lon < -34 && lat > 21 && lat < 23; };
  CHECK(error(depth(), [&](double lon, double lat) { return in_patch(lon, lat) ? 900 : 1000; }) < 1e-9);
}

TEST_CASE_METHOD(Rasters, "An overlay that is narrower than half a cell counts by its area") {
  // A quarter of each cell from 38°W to 37°W, with nothing or a flat 0 over the rest.
  const double beside = GENERATE(-1, 0);
  write("strip.asc", {-37.9375, 20.0625}, 0.125, 8, 40,
        [&](double lon, double) { return lon < -37.75 ? 600 : beside; });
  settings.bathymetry.overlays = {from("strip.asc")};
  CHECK(error(depth(), [](double lon, double) { return lon == -37.5 ? 900 : 1000; }) < 1e-9);
  CHECK(reporter.warnings.empty());
}

TEST_CASE_METHOD(Rasters, "Heights are in feet wherever the file or its CRS says so") {
  write("h.asc", {-42, 18}, 1, 13, 10,
        [](double lon, double lat) { return -sloping(lon, lat) * 3937 / 1200; });
  settings.bathymetry.depth.reset();
  FileField& spec = file_of(settings.bathymetry.elevation = from("h.asc"));
  SECTION("the key") { spec.crs = "EPSG:4326+6360"; }
  SECTION("an Arc/Info projection file") {
    folder.write("h.prj", "Projection GEOGRAPHIC\nDatum WGS84\nZunits FEET\nUnits DD\nParameters\n");
  }
  SECTION("the file itself") {
    run("gdal_translate h.asc h.any " +
        GENERATE(as<std::string>(), "-of GTiff -a_srs EPSG:4326+6360", "-of GTiff -mo units=feet",
                 "-of AAIGrid -a_srs EPSG:4326+6360", "-of netCDF -a_srs EPSG:4326+6360"));
    spec.paths = {folder / "h.any"};
  }
  CHECK(error(depth(), sloping) < 0.01);
}

TEST_CASE_METHOD(Rasters, "Heights whose two units disagree are refused") {
  write("h.asc", {-42, 18}, 1, 13, 10, sloping);
  run("gdal_translate -mo units=m h.asc h.tif");
  file_of(settings.bathymetry.depth = from("h.tif")).crs = "EPSG:4326+6360";
  CHECK_THAT(refusal(), mentions("Say which with `units:`"));
}

TEST_CASE_METHOD(Rasters, "GeoClaw's topography has its points at xlower and ylower") {
  std::string text =
      GENERATE("3 ncols\n2 nrows\n-42 xlower\n18 ylower\n6 9 cellsize\n-9999 nodata_value\n",
               "ncols 3\nnrows 2\nxlower -42\nylower 18\ncellsize 6 9\nnodata_value -9999\n",
               "3 mx\n2 my\n-45 xllcorner\n13.5 yllcorner\n6 9 cellsize\n-9999 nodata_value\n");
  for (int n = 0; n < 6; ++n) {
    text += fmt::format("{}\n", sloping(-42 + 6 * (n % 3), n < 3 ? 27 : 18));
  }
  folder.write("h.tt2", text);
  settings.bathymetry.depth = from("h.tt2");
  CHECK(error(depth(), sloping) < 1e-9);
  folder.write("h.tt2", text.substr(0, text.size() - 8));
  CHECK_THAT(refusal(), mentions("truncated"));
}

TEST_CASE_METHOD(Rasters, "Rasters that cannot serve are refused with the reason") {
  write("h.asc", {-42, 18}, 0.1, 130, 100, sloping);
  const auto [command, reason] = GENERATE(table<std::string, std::string>(
      {{"gdal_translate h.asc whole.tif && head -c 9000 whole.tif > bad", "truncated"},
       {"head -c 9000 h.asc > bad", "truncated"},
       {"gdal_translate -of VRT h.asc bad", "is not a NetCDF file, nor"},
       {"gdal_translate -of GTiff -b 1 -b 1 h.asc bad", "`variable:` to one of: 1, 2"},
       {"gdal_create -of GTiff -outsize 9 9 -bands 3 bad", "a picture"},
       {"gdal_create -of GTiff -outsize 9 9 bad", "does not say where"}}));
  run(command);
  settings.bathymetry.depth = from("bad");
  CHECK_THAT(refusal(), mentions("bad") && mentions(reason));
}

TEST_CASE_METHOD(Rasters, "Without the GDAL module, the message says what to install") {
  write("h.asc", {-42, 18}, 1, 13, 10, sloping);
  folder.write("c.yaml",
               "grid: {lon: [-40, -32], lat: [20, 25], resolution: 1}\nbathymetry: {depth: {file: "
               "h.asc}}\ntime: {duration: 1 h}");
  run("cp \"$(command -v swsim)\" alone");
  CHECK(shell.run("./alone c.yaml --dry-run") == 2);
  CHECK_THAT(shell.output, mentions("h.asc") && mentions("libgdal-dev"));
}

}  // namespace swsim::test
