// The same field, saved in the ways that well-known sources save theirs.
#include <cmath>

#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

double slope_on_lat_lon(const Numbers& at) { return sloping(at.back(), at[at.size() - 2]); }
double floor_on_lat_lon(const Numbers& at) { return -slope_on_lat_lon(at); }

double elevation_error(Region& region, const SyntheticFile& file) {
  region.settings.bathymetry.depth.reset();
  region.settings.bathymetry.elevation = region.save(file);
  return region.error(region.depth(), sloping);
}

double wind_error(Region& region, const SyntheticFile& file) {
  region.settings.fields["forcing.wind_u"] = region.save(file);
  return region.error(region.inputs()->field("forcing.wind_u", 0), sloping);
}

}  // namespace

TEST_CASE_METHOD(Region, "Ferret's ETOPO: odd names, longitudes from 20 to 380, a repeated column") {
  SyntheticFile file;
  file.axis("ETOPO20X1_1081", steps(20, 2, 181), "degrees_east");
  file.axis("ETOPO20Y", steps(-89, 2, 90), "degrees_north");
  file.field("ROSE", {"ETOPO20Y", "ETOPO20X1_1081"}, "METERS", floor_on_lat_lon).type = NC_FLOAT;
  const double west = GENERATE(-40.0, 16.0, -4.0, 356.0);
  settings.grid = SphereSettings{{west, west + 8}, {20, 25}, 1};
  CHECK(elevation_error(*this, file) < 1e-9);
}

TEST_CASE_METHOD(Region, "GEBCO: shorts on a finer grid that runs north to south") {
  SyntheticFile file;
  file.format = GENERATE(NC_CLOBBER, NC_64BIT_DATA, NC_NETCDF4);
  file.axis("lon", steps(-41.875, 0.25, 48), "degrees_east");
  file.axis("lat", steps(26.875, -0.25, 32), "degrees_north");
  const auto terraces = [](double lon, double lat) { return 2000 + 8 * lon + 10 * std::floor(lat); };
  file.field("elevation", {"lat", "lon"}, "m", [&](auto& at) { return -terraces(at[1], at[0]); }).type =
      NC_SHORT;
  settings.bathymetry.depth.reset();
  settings.bathymetry.elevation = save(file);
  CHECK(error(depth(), terraces) < 1e-9);
}

TEST_CASE_METHOD(Region, "GMT: z(y, x) with no units, plain degrees, both date lines and a crs") {
  SyntheticFile file;
  file.axis("x", steps(-180, 2, 181), "degrees");
  file.axis("y", steps(-90, 2, 91), "degrees");
  file.field("crs", {}, "", [](auto&) { return 0; });
  file.field("z", {"y", "x"}, "", floor_on_lat_lon).numbers["_FillValue"] = {NC_DOUBLE, {NAN}};
  CHECK(elevation_error(*this, file) < 1e-9);
  CHECK_THAT(reporter.notes, mentions("z has no units, so they are taken as m"));
}

TEST_CASE_METHOD(Region, "A region across a seam is the same in every longitude convention") {
  const auto lons = GENERATE(steps(0, 2, 180), steps(-180, 2, 181), steps(358, -2, 180), steps(170, 2, 11),
                             Numbers{174, 176, 178, -180, -178, -176, -174},
                             Numbers{-180, -178, -176, -174, 174, 176, 178});
  const double west = GENERATE(176.0, -184.0);
  settings.grid = SphereSettings{{west, west + 8}, {20, 25}, 1};
  const auto eastward = [](double lon, double lat) {
    return 500 + std::remainder(lon - 180, 360.0) + 7 * lat;
  };
  SyntheticFile file = regional_file();
  file.axis("lon", lons, "degrees_east");
  file.field("h", {"lat", "lon"}, "m", [&](auto& at) { return eastward(at[1], at[0]); });
  settings.bathymetry.depth = save(file);
  CHECK(error(depth(), eastward) < 1e-9);
}

TEST_CASE_METHOD(Region, "Older ERA5: packed shorts, falling latitudes and an expver axis") {
  SyntheticFile file;
  file.axis("longitude", steps(316, 2, 9), "degrees_east");
  file.axis("latitude", steps(28, -2, 7), "degrees_north");
  file.axis("expver", {1, 5});
  file.axis("time", {876576, 876600}, "hours since 1900-01-01 00:00:00.0").texts["calendar"] = "gregorian";
  auto& wind = file.field("u10", {"time", "expver", "latitude", "longitude"}, "m s**-1", [](auto& at) {
    const bool present = (at[0] == 876576) == (at[1] == 1);
    return present ? (slope_on_lat_lon(at) + at[0] - 876576 - 2000) / 0.5 : -32767;
  });
  wind.type = NC_SHORT;
  wind.numbers = {{"scale_factor", {NC_DOUBLE, {0.5}}},
                  {"add_offset", {NC_DOUBLE, {2000}}},
                  {"_FillValue", {NC_SHORT, {-32767}}}};
  settings.fields["forcing.wind_u"] = save(file);
  CHECK(error(inputs()->field("forcing.wind_u", 18 * hour_s),
              [](double x, double y) { return sloping(x, y) + 18; }) < 1e-9);
  CHECK(reporter.notes.empty());
}

TEST_CASE_METHOD(Region, "Newer ERA5: NetCDF-4, an int64 valid_time and string attributes") {
  SyntheticFile file = regional_file();
  file.format = NC_NETCDF4;
  file.axis("valid_time", {946684800, 946771200}, "seconds since 1970-01-01").type = NC_INT64;
  file.variables["valid_time"].texts["calendar"] = "proleptic_gregorian";
  file.field("number", {}, "1", [](auto&) { return 0; });
  auto& wind = file.field("u10", {"valid_time", "lat", "lon"}, "m s**-1", slope_on_lat_lon);
  wind.type = NC_FLOAT;
  wind.numbers["_FillValue"] = {NC_FLOAT, {NAN}};
  CHECK(wind_error(*this, file) < 1e-9);
}

TEST_CASE_METHOD(Region, "NCEP: uneven latitudes, and valid_range in either kind of units") {
  SyntheticFile file = regional_file();
  file.axis("lat", {27.6, 25.7, 23.8, 21.5, 20.1, 18}, "degrees_north");
  auto& wind = file.field("uwnd", {"lat", "lon"}, "m/s",
                          [](auto& at) { return std::round(slope_on_lat_lon(at) - 2500); });
  wind.type = NC_SHORT;
  wind.numbers["add_offset"] = {NC_FLOAT, {2500}};
  wind.numbers["valid_range"] =
      GENERATE(NumberAttribute{NC_FLOAT, {2000, 2400}}, NumberAttribute{NC_SHORT, {-500, -100}});
  CHECK(wind_error(*this, file) < 1e-9);
  wind.values[3 * 9 + 4] = 0;
  CHECK(wind_error(*this, file) < 20);
  CHECK_THAT(reporter.notes, mentions("1 of the 20 values"));
}

TEST_CASE_METHOD(Region, "CMEMS: singleton axes, and longitude before latitude on a square grid") {
  SyntheticFile file = regional_file();
  file.axis("lat", steps(14, 2, 9), "degrees_north");
  file.axis("time", {5}, "days since 1950-01-01");
  file.axis("depth", {0.49}, "m");
  file.field("uo", {"time", "depth", "lon", "lat"}, "m s-1", [](auto& at) { return sloping(at[2], at[3]); });
  CHECK(wind_error(*this, file) < 1e-9);
}

TEST_CASE_METHOD(Region, "ROMS: 2-D coordinates are read with the mask, straight or not") {
  SyntheticFile file;
  file.axis("xi_rho", steps(-40.5, 1, 10));
  file.axis("eta_rho", steps(19.5, 1, 7));
  file.variables.clear();
  const std::vector<std::string> rho{"eta_rho", "xi_rho"};
  file.field("lon_rho", rho, "degree_east", [](auto& at) { return at[1]; });
  file.field("lat_rho", rho, "degree_north", [](auto& at) { return at[0]; });
  file.field("mask_rho", rho, "", [](auto& at) { return at[1] < -38 ? 0 : 1; });
  file.field("h", rho, "meter", slope_on_lat_lon);
  settings.bathymetry.depth = save(file);
  CHECK(error(depth(), [](double x, double y) { return x < -38 ? 0 : sloping(x, y); }) < 1e-9);
  CHECK_THAT(reporter.notes, mentions("masked by mask_rho"));

  file.field("lon_rho", rho, "degree_east", [](auto& at) { return at[1] + 0.1 * (at[0] - 22); });
  file.variables.erase("mask_rho");
  settings.bathymetry.depth = save(file);
  CHECK(error(depth(), [](double x, double y) { return sloping(x - 0.1 * (y - 22), y); }) < 1e-9);
}

TEST_CASE_METHOD(Region, "Axes are found by attributes before names, or named by the user") {
  SyntheticFile file;
  file.axis("a", steps(-44, 2, 9));
  file.axis("b", steps(16, 2, 7));
  file.field("w", {"a", "b"}, "m/s", [](auto& at) { return sloping(at[0], at[1]); });
  settings.fields["forcing.wind_u"] = save(file);
  CHECK_THAT(refusal(), mentions("`axes: {x: NAME, y: NAME}`") && mentions("a, b"));
  file_of(settings.fields["forcing.wind_u"]).x_axis = "c";
  CHECK_THAT(refusal(), mentions("`axes: {x: c}` is no free axis"));
  file_of(settings.fields["forcing.wind_u"]).x_axis = "a";
  CHECK(error(inputs()->field("forcing.wind_u", 0), sloping) < 1e-9);

  SyntheticFile misnamed;
  misnamed.axis("y", steps(-44, 2, 9)).texts["standard_name"] = "longitude";
  misnamed.axis("x", steps(16, 2, 7)).texts["axis"] = "Y";
  misnamed.field("w", {"x", "y"}, "m/s", slope_on_lat_lon);
  CHECK(wind_error(*this, misnamed) < 1e-9);
}

TEST_CASE_METHOD(Region, "Longitudes may count westward, or outlive their valid range") {
  SyntheticFile file = regional_file();
  file.field("w", {"lat", "lon"}, "m/s", slope_on_lat_lon);
  file.variables["lon"].numbers["valid_range"] = {NC_DOUBLE, {0, 360}};
  CHECK(wind_error(*this, file) < 1e-9);
  file.axis("lon", steps(44, -2, 9), "degrees_west");
  CHECK(wind_error(*this, file) < 1e-9);
}

TEST_CASE_METHOD(Region, "Units are read however they are spelt") {
  const auto [units, factor] = GENERATE(table<std::string, double>({{"M/S", 1},
                                                                    {"m.s-1", 1},
                                                                    {"m s^-1", 1},
                                                                    {"meter second-1", 1},
                                                                    {"Metres per second", 1},
                                                                    {"m s⁻¹", 1},
                                                                    {"cm/sec", 0.01},
                                                                    {"0.1 m/s", 0.1},
                                                                    {"knots", 1852.0 / 3600},
                                                                    {"km h-1", 1 / 3.6}}));
  SyntheticFile file = regional_file();
  file.field("u", {"lat", "lon"}, units, [by = factor](auto& at) { return slope_on_lat_lon(at) / by; });
  CHECK(wind_error(*this, file) < 1e-9);
}

TEST_CASE_METHOD(Region, "A plane reads axes in kilometres, and a bare array of its own shape") {
  use_plane(6, 4, 1000);
  SyntheticFile file;
  file.axis("x", steps(0.5, 1, 6), "km");
  file.axis("y", steps(0.5, 1, 4), "km");
  file.field("tau", {"y", "x"}, "dyn cm-2", [](auto& at) { return at[1] + 10 * at[0]; });
  if (GENERATE(false, true)) {
    file.variables.erase("x");
    file.variables.erase("y");
  }
  settings.fields["forcing.tau_x"] = save(file);
  CHECK(error(inputs()->field("forcing.tau_x", 0), [](double x, double y) { return (x + 10 * y) / 1e4; }) <
        1e-12);
}

TEST_CASE_METHOD(Region, "A finer source is averaged over each cell, across the blocks that it is read in") {
  use_plane(3, 3, 900);
  SyntheticFile file;
  file.axis("x", steps(0.5, 1, 2700), "m");
  file.axis("y", steps(5, 10, 270), "m");
  file.field("h", {"y", "x"}, "m", [](auto& at) { return 100 + at[1] * at[1] / 1e3 + at[0]; });
  settings.bathymetry.depth = save(file);
  const double variance = (900.0 * 900 - 1) / 12;  // of 900 points 1 m apart
  CHECK(error(depth(), [&](double x, double y) { return 100 + (x * x + variance) / 1e3 + y; }) < 1e-7);
}

TEST_CASE_METHOD(Region, "The shipped cuts cover their regions") {
  const auto shipped = [](const std::string& name) {
    FileField file;
    file.paths = {source_folder() / "data" / name};
    return FieldSpec{file, {}};
  };
  settings.bathymetry.depth.reset();
  settings.grid = SphereSettings{{-98, -80}, {18, 31}, 1};
  settings.bathymetry.elevation = shipped("etopo5_gulf_of_mexico.nc");
  CHECK_THAT(depth()->at(Grid(settings).index(6, 5)), WithinAbs(3700, 200));  // the Sigsbee Deep

  settings.grid = SphereSettings{{-100, 0}, {5, 65}, 1};
  settings.bathymetry.elevation = shipped("etopo20_north_atlantic.nc");
  OptionalField& wind = settings.fields["forcing.wind_u"] = shipped("coads_north_atlantic.nc");
  file_of(wind).variable = "UWND";
  file_of(wind).time = TimeChoice::cycle;
  const SharedField january = inputs()->field("forcing.wind_u", 0);
  CHECK(january->at(Grid(settings).index(55, 10)) < -4);  // the trades
  CHECK(january->at(Grid(settings).index(65, 43)) > 3);   // the westerlies
}

}  // namespace swsim::test
