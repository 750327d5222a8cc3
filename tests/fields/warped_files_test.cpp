// NetCDF files whose axes are not longitude and latitude, and other layouts that are far from CF's.
#include "tests/fields/lambert.hpp"

namespace swsim::test {
namespace {

/// Winds U10 and V10 along the map's axes, and a depth h, with 2-D coordinates.
SyntheticFile on_lambert(const std::string& x, const std::string& y) {
  SyntheticFile file;
  file.axis(x, steps(lambert::first_m.x, lambert::spacing_m, lambert::columns), "m");
  file.axis(y, steps(lambert::first_m.y, lambert::spacing_m, lambert::rows), "m");
  file.axis("Time", {0, 1440});
  const auto add = [&](const char* name, const char* units, double (*value)(Position)) {
    file.field(name, {"Time", y, x}, units, [=](auto& at) { return value(lambert::lon_lat(at[2], at[1])); });
  };
  add("XLONG", "degree_east", [](Position place) { return place.x; });
  add("XLAT", "degree_north", [](Position place) { return place.y; });
  add("U10", "m s-1", [](Position place) { return lambert::east_wind(place).x; });
  add("V10", "m s-1", [](Position place) { return lambert::east_wind(place).y; });
  add("h", "m", [](Position place) { return sloping(place.x, place.y); });
  file.variables["Time"].texts["units"] = "minutes since 2000-01-01";
  return file;
}

void use_winds(Region& region, const SyntheticFile& file, const std::string& u = "U10",
               const std::string& v = "V10") {
  auto& fields = region.settings.fields;
  fields["forcing.wind_u"] = fields["forcing.wind_v"] = region.save(file);
  file_of(fields["forcing.wind_u"]).variable = u;
  file_of(fields["forcing.wind_v"]).variable = v;
}

}  // namespace

TEST_CASE_METHOD(Region, "WRF: a curvilinear file is interpolated or averaged, and its winds are turned") {
  SyntheticFile file = on_lambert("west_east", "south_north");
  file.variables.erase("west_east");
  file.variables.erase("south_north");
  use_winds(*this, file);
  if (GENERATE(false, true)) {  // naming the dimensions must not discard the coordinates
    file_of(settings.fields["forcing.wind_u"]).x_axis = "west_east";
    file_of(settings.fields["forcing.wind_u"]).y_axis = "south_north";
  }
  FileField& relief = file_of(settings.bathymetry.depth = settings.fields["forcing.wind_u"]);
  relief.variable = "h";
  relief.time = TimeChoice::first;
  const auto [resolution, margin_m] = GENERATE(table<double, double>({{0.25, 0.01}, {1, 0.2}}));
  settings.grid = SphereSettings{{-40, -32}, {20, 25}, resolution};
  CHECK(error(depth(), sloping) < margin_m);
  CHECK(lambert::east_wind_error(*this) < 0.03);  // the angle is that of each cell's sides
  CHECK(reporter.warnings.empty());

  settings.fields["forcing.wind_v"] = FieldSpec{};
  CHECK_THAT(warnings(), mentions("cannot be turned"));
  settings.grid = SphereSettings{{-60, -32}, {20, 25}, 1};
  CHECK_THAT(refusal(), mentions("does not cover the region") && mentions("59.5°W"));
}

TEST_CASE_METHOD(Region, "WRF: dates in text, and straight coordinates that are repeated for each time") {
  folder.write("wrf.cdl",
               R"(netcdf w { dimensions: Time = UNLIMITED; len = 19; south_north = 2; west_east = 2;
      variables: char Times(Time, len); float XLONG(Time, south_north, west_east), XLAT(Time, south_north, west_east),
      U10(Time, south_north, west_east); data: Times = "2000-01-01_00:00:00", "2000-01-02_00:00:00";
      XLONG = -50, -30, -50, -30, -50, -30, -50, -30; XLAT = 10, 10, 30, 30, 10, 10, 30, 30;
      U10 = 0, 20, 0, 20, 24, 44, 24, 44; })");
  run("ncgen -o wrf.nc wrf.cdl");
  settings.fields["forcing.wind_u"] = from("wrf.nc");
  CHECK(error(inputs()->field("forcing.wind_u", 3 * hour_s), [](double lon, double) { return lon + 53; }) <
        1e-9);
}

TEST_CASE_METHOD(Region, "A grid mapping places axes in metres, and a vector must say which way it points") {
  SyntheticFile file = on_lambert("x", "y");
  file.variables.erase("XLONG");
  file.variables.erase("XLAT");
  file.variables["a"] = file.variables["U10"];
  file.variables["b"] = file.variables["V10"];
  use_winds(*this, file, "a", "b");
  CHECK_THAT(refusal(), mentions("`crs: EPSG:32615`"));
  auto& mapping = file.field("map", {}, "", [](auto&) { return 0; });
  mapping.texts["grid_mapping_name"] = "lambert_conformal_conic";
  mapping.numbers = {{"standard_parallel", {NC_DOUBLE, {30}}},
                     {"longitude_of_central_meridian", {NC_DOUBLE, {274}}},
                     {"latitude_of_projection_origin", {NC_DOUBLE, {30}}},
                     {"earth_radius", {NC_DOUBLE, {lambert::radius_m}}}};
  file.variables["a"].texts["grid_mapping"] = file.variables["b"].texts["grid_mapping"] = "map";
  use_winds(*this, file, "a", "b");
  CHECK_THAT(warnings(), mentions("turned by up to 27°") && mentions("`components: grid`"));
  file.variables["a"].texts["standard_name"] = "x_wind";
  use_winds(*this, file, "a", "b");
  file_of(settings.fields["forcing.wind_v"]).components = Components::grid;
  CHECK(lambert::east_wind_error(*this) < 0.003);
}

TEST_CASE_METHOD(Region, "A rotated pole is undone") {
  SyntheticFile file;  // the rotated equator passes through 36°W 22°N, where the rotated longitude is 0
  file.axis("rlon", steps(-10, 0.25, 81), "degrees").texts["standard_name"] = "grid_longitude";
  file.axis("rlat", steps(-10, 0.25, 81), "degrees").texts["standard_name"] = "grid_latitude";
  auto& pole = file.field("pole", {}, "", [](auto&) { return 0; });
  pole.texts["grid_mapping_name"] = "rotated_latitude_longitude";
  pole.numbers = {{"grid_north_pole_longitude", {NC_DOUBLE, {144}}},
                  {"grid_north_pole_latitude", {NC_DOUBLE, {68}}}};
  file.field("h", {"rlat", "rlon"}, "m",
             [](auto& at) {
               const double lat = at[0] * radians_per_degree;
               const double lon = at[1] * radians_per_degree;
               const double tilt = 22 * radians_per_degree;
               return 1000 *
                      (std::sin(lat) * std::cos(tilt) + std::cos(lat) * std::cos(lon) * std::sin(tilt));
             })
      .texts["grid_mapping"] = "pole";
  settings.bathymetry.depth = save(file);
  settings.grid = SphereSettings{{-40, -32}, {20, 25}, 0.25};
  CHECK(error(depth(), [](double, double lat) { return 1000 * std::sin(lat * radians_per_degree); }) < 0.01);
}

TEST_CASE_METHOD(Region, "ROMS: stresses on staggered points are turned, even by right angles") {
  const double turn = GENERATE(30, 90, 180) * radians_per_degree;
  const double shrink = std::cos(22.5 * radians_per_degree);
  SyntheticFile file;
  for (const std::string point : {"u", "v"}) {
    const std::vector axes{"eta_" + point, "xi_" + point};
    file.axis(axes[0], steps(point == "v" ? -7.5 : -8, 1, 17));
    file.axis(axes[1], steps(point == "u" ? -7.5 : -8, 1, 17));
    file.field("lon_" + point, axes, "degree_east",
               [=](auto& at) { return -36 + (at[1] * std::cos(turn) - at[0] * std::sin(turn)) / shrink; });
    file.field("lat_" + point, axes, "degree_north",
               [=](auto& at) { return 22.5 + at[1] * std::sin(turn) + at[0] * std::cos(turn); });
    file.field(point, axes, "m/s",
               [=](auto&) { return 10 * (point == "u" ? std::cos(turn) : -std::sin(turn)); });
  }
  use_winds(*this, file, "u", "v");
  CHECK(lambert::east_wind_error(*this) < 0.08);  // the axes are square only at 22.5°N
}

TEST_CASE_METHOD(Region, "Grid-relative winds on longitudes and latitudes are warned of") {
  SyntheticFile file = regional_file();
  file.field("u", {"lat", "lon"}, "m/s", [](auto&) { return 10; }).texts["standard_name"] = "x_wind";
  FileField& spec = file_of(settings.fields["forcing.wind_u"] = save(file));
  CHECK_THAT(warnings(), mentions("is not turned"));
  spec.components = Components::earth;
  CHECK(warnings().empty());
}

TEST_CASE_METHOD(Region, "A variable in a group, and GMT's old flat array, are read") {
  const std::string layout = GENERATE(
      R"(dimensions: lat = 2; variables: double lat(lat); data: lat = 30, 20; group: grid { dimensions: lon = 2;
         variables: double lon(lon); float z(lat, lon); data: lon = -40, -30; z = 2180, 2210, 2080, 2110; })",
      R"(dimensions: side = 2; xysize = 4; variables: double x_range(side), y_range(side), spacing(side);
         int dimension(side); short z(xysize); data: x_range = -45, -25; y_range = 20, 30; spacing = 10, 10;
         dimension = 2, 2; z = 2180, 2210, 2080, 2110;)");
  folder.write("z.cdl", "netcdf z {" + layout + "}");
  run("ncgen -k nc4 -o z.nc z.cdl");
  settings.bathymetry.depth = from("z.nc", GENERATE("", "z", "/grid/z"));
  CHECK(error(depth(), sloping) < 1e-9);
}

}  // namespace swsim::test
