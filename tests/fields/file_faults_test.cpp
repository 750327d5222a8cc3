// Files that cannot serve, and files with gaps.
#include <algorithm>
#include <cmath>
#include <random>

#include "sim/fields/regrid/gaps.hpp"
#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

SyntheticFile file_with(const std::string& name, const std::string& units, double (*value)(double, double)) {
  SyntheticFile file = regional_file();
  file.field(name, {"lat", "lon"}, units, [&](auto& at) { return value(at[1], at[0]); });
  return file;
}

double coast_with_hills(double lon, double /*lat*/) { return -100 * (lon + 38); }

}  // namespace

TEST_CASE_METHOD(Region, "A file that cannot be opened is named with its key") {
  FileField file;
  file.paths = {folder / "absent.nc"};
  settings.bathymetry.depth = FieldSpec{file, {}};
  CHECK_THAT(refusal(), mentions("bathymetry.depth") && mentions("absent.nc") && mentions("No such file"));
  file_of(settings.bathymetry.depth).paths = {folder.write("page.nc", "<html>Not found</html>")};
  CHECK_THAT(refusal(), mentions("page.nc is not a NetCDF file"));
  file_of(settings.bathymetry.depth).paths = {folder.path()};
  CHECK_THAT(refusal(), mentions("not a regular file"));
}

TEST_CASE_METHOD(Region, "A truncated file is refused, wherever it was cut") {
  SyntheticFile file = regional_file();
  file.format = GENERATE(NC_CLOBBER, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4);
  file.unlimited = GENERATE("", "time");
  file.axis("time", {0, 1}, "days since 2000-01-01");
  file.field("u", {"time", "lat", "lon"}, "m/s", [](auto&) { return 5; });
  settings.fields["forcing.wind_u"] = save(file);
  CHECK(inputs()->field("forcing.wind_u", 0)->front() == 5);
  const auto path = file_of(settings.fields["forcing.wind_u"]).paths.front();
  for (const auto length : {file_size(path) - 1, file_size(path) / 2, std::uintmax_t{60}}) {
    resize_file(path, length);
    CHECK_THAT(refusal(), mentions("truncated") && mentions(path.string()));
  }
}

TEST_CASE_METHOD(Region, "A relief is found among other fields, but only for the bathymetry") {
  SyntheticFile file = file_with("depth", "m", [](double, double) { return 40.0; });
  file.field("uncertainty", {"lat", "lon"}, "m", [](auto&) { return 2; });
  settings.fields["initial.eta1"] = save(file);
  CHECK_THAT(refusal(), mentions("initial.eta1") && mentions("several fields"));
  settings.fields["initial.eta1"].reset();
  settings.bathymetry.depth = save(file);
  CHECK_THAT(depth()->front(), about(40));
}

TEST_CASE_METHOD(Region, "The variable must be beyond doubt, and of the right kind") {
  SyntheticFile file = file_with("u10", "m/s", sloping);
  file.field("t2m", {"lat", "lon"}, "K", [](auto&) { return 290; });
  file.axis("level", {1000, 850});
  file.field("u", {"level", "lat", "lon"}, "m/s", [](auto&) { return 1; });
  OptionalField& wind = settings.fields["forcing.wind_u"] = save(file);
  CHECK_THAT(refusal(), mentions("forcing.wind_u") && mentions("`variable:` to one of: t2m, u, u10"));
  file_of(wind).variable = "U10";
  CHECK_THAT(refusal(), mentions("no variable") && mentions("u10"));
  file_of(wind).variable = "u";
  CHECK_THAT(refusal(), mentions("2 levels along level"));
  file_of(wind).variable = "t2m";
  CHECK_THAT(refusal(), mentions("cannot be turned into m/s") && mentions("`units:`"));
  file_of(wind).units = "cm/s";
  CHECK_THAT(inputs()->field("forcing.wind_u", 0)->front(), WithinRel(2.9, 1e-12));
}

TEST_CASE_METHOD(Region, "A file must cover the region, in the grid's kind of coordinates") {
  settings.bathymetry.depth = save(file_with("h", "m", sloping));
  settings.grid = SphereSettings{{-40, -20}, {20, 25}, 1};
  CHECK_THAT(refusal(),
             mentions("does not cover") && mentions("lon spans -45 to -27") && mentions("-40 to -20"));
  settings.grid = SphereSettings{{-40, -32}, {10, 25}, 1};
  CHECK_THAT(refusal(), mentions("lat spans 15 to 29"));
  use_plane(9, 7, 1000);
  CHECK_THAT(refusal(), mentions("the grid is a plane"));
}

TEST_CASE_METHOD(Region, "A sign that contradicts the key is refused") {
  settings.bathymetry.depth = save(file_with("elevation", "m", coast_with_hills));
  CHECK_THAT(refusal(), mentions("by its description") && mentions("as bathymetry.elevation"));
  settings.bathymetry.depth = save(file_with("z", "m", coast_with_hills));
  CHECK_THAT(refusal(), mentions("by its values") && mentions("as bathymetry.elevation"));
  settings.bathymetry.depth = save(file_with("depth", "m", coast_with_hills));
  CHECK_THAT(refusal(), mentions("by its values") && mentions("as bathymetry.elevation"));

  settings.bathymetry.depth.reset();
  settings.bathymetry.elevation = save(file_with("depth", "m", sloping));
  CHECK_THAT(refusal(), mentions("as bathymetry.depth"));
  settings.bathymetry.elevation = save(file_with("depth", "m", coast_with_hills));  // misnamed, but plausible
  CHECK_THAT(depth()->back(), WithinRel(550.0, 1e-12));
}

TEST_CASE_METHOD(Region, "A sign that nothing settles is warned of") {
  SyntheticFile file =
      file_with("z", "m", [](double lon, double lat) { return -coast_with_hills(lon, lat); });
  const bool as_depth = GENERATE(true, false);
  settings.bathymetry.depth.reset();
  OptionalField& floor = as_depth ? settings.bathymetry.depth : settings.bathymetry.elevation;
  floor = save(file);
  inputs();
  CHECK_THAT(reporter.warnings,
             mentions(as_depth ? "25% of the region is land" : "75% of the region is land"));
  reporter.warnings.clear();
  file.variables["z"].texts["positive"] = as_depth ? "down" : "up";
  floor = save(file);
  inputs();
  CHECK(reporter.warnings.empty());
}

TEST_CASE_METHOD(Region, "A variable that looks like the wrong one is warned of") {
  SECTION("the other component") {
    settings.fields["forcing.wind_u"] =
        save(file_with("v10", "m/s", [](double lon, double) { return lon / 4; }));
    CHECK_THAT(warnings(), mentions("forcing.wind_u") && mentions("v10 is the northward component"));
    std::swap(settings.fields["forcing.wind_u"], settings.fields["forcing.wind_v"]);
  }
  SECTION("a mask that does not explain itself") {
    SyntheticFile file = file_with("h", "m", sloping);
    auto& mask = file.field("mask", {"lat", "lon"}, "", [](auto& at) { return at[1] < -37 ? 0 : 1; });
    file_of(settings.bathymetry.depth = save(file)).variable = "h";
    CHECK_THAT(warnings(), mentions("mask is not applied"));
    mask.texts["standard_name"] = "sea_binary_mask";
    settings.bathymetry.depth = save(file);
    CHECK(depth()->front() == 0);
  }
  CHECK(warnings().empty());
}

TEST_CASE_METHOD(Region, "Fill values in a file of depths are land") {
  SyntheticFile file =
      file_with("deptho", "m", [](double lon, double /*lat*/) { return lon < -37 ? -999.9 : 80; });
  file.variables["deptho"].type = NC_FLOAT;
  file.variables["deptho"].numbers["missing_value"] = {NC_DOUBLE, {-999.9}};
  settings.bathymetry.depth = save(file);
  CHECK(error(depth(), [](double lon, double /*lat*/) { return lon < -37 ? 0 : 80; }) < 1e-9);
  CHECK_THAT(reporter.notes, mentions("count as land"));
}

TEST_CASE_METHOD(Region, "Attributes mean the same in either precision, and 1e20 is always a gap") {
  SyntheticFile file = file_with("u", "m/s", [](double lon, double lat) {
    return lon > -37 ? 0.1 : lat > 22 ? 1e20 : -999.9;
  });
  SyntheticVariable& wind = file.variables["u"];
  if (GENERATE(true, false)) {
    wind.numbers["missing_value"] = {NC_FLOAT, {-999.9}};
  } else {
    wind.type = NC_FLOAT;
    wind.numbers["valid_range"] = {NC_DOUBLE, {0, 0.1}};
  }
  settings.fields["forcing.wind_u"] = save(file);
  CHECK(error(inputs()->field("forcing.wind_u", 0), [](double, double) { return 0.1; }) < 1e-8);
}

TEST_CASE_METHOD(Region, "Gaps in forcing take the nearest valid value, and are counted") {
  const SyntheticFile file =
      file_with("UWND", "M/S", [](double lon, double /*lat*/) { return lon < -37 ? -1e34 : -lon; });
  settings.fields["forcing.wind_u"] = save(file);
  CHECK(error(inputs()->field("forcing.wind_u", 0),
              [](double lon, double /*lat*/) { return std::min(-lon, 36.0); }) < 1e-9);
  CHECK_THAT(reporter.notes, mentions("8 of the 20 values in the region are missing"));

  settings.grid = SphereSettings{{-40, -39}, {20, 21}, 0.25};  // wholly within the gap
  CHECK_THAT(inputs()->field("forcing.wind_u", 0)->front(), WithinRel(36.0, 1e-12));
  settings.fields["forcing.wind_u"] = save(file_with("UWND", "M/S", [](double, double) { return -1e34; }));
  CHECK_THAT(refusal(), mentions("no valid value in or near the region"));
}

TEST_CASE_METHOD(Region, "A parent run's land stays out of the values along its coast") {
  SyntheticFile file =
      file_with("eta1", "m", [](double lon, double lat) { return lon + lat < -15 ? NC_FILL_FLOAT : 0.5; });
  file.field("eta2", {"lat", "lon"}, "m", [](auto&) { return NC_FILL_FLOAT; });

  settings.fields["initial.eta1"] = settings.fields["initial.eta2"] = save(file);
  file_of(settings.fields["initial.eta1"]).variable = "eta1";
  file_of(settings.fields["initial.eta2"]).variable = "eta2";
  CHECK(error(inputs()->flow(input::initial).eta1, [](double, double) { return 0.5; }) < 1e-15);
  CHECK(error(inputs()->flow(input::initial).eta2, [](double, double) { return 0; }) == 0);
}

TEST_CASE_METHOD(Region, "Filling finds the nearest cell, as a search of all cells does") {
  settings.grid = PlaneSettings{23, 17, 1000, 1700, 0, 0};
  const Grid grid(settings);
  std::mt19937 random(GENERATE(1, 2, 3));
  Field field(grid.cell_count(), NAN);
  std::vector<std::size_t> valid(12);
  for (std::size_t& n : valid) {
    n = random() % field.size();
    field[n] = static_cast<double>(n);
  }
  const auto distance = [&](std::size_t a, std::size_t b) {
    const auto from = std::div(static_cast<int>(a), grid.nx);
    const auto to = std::div(static_cast<int>(b), grid.nx);
    return std::hypot(from.rem - to.rem, 1.7 * (from.quot - to.quot));
  };
  REQUIRE(fill_from_nearest(field, grid));
  for (std::size_t n = 0; n < field.size(); ++n) {
    const auto nearest = std::ranges::min(valid, {}, [&](std::size_t other) { return distance(n, other); });
    REQUIRE_THAT(distance(n, static_cast<std::size_t>(field[n])), WithinAbs(distance(n, nearest), 1e-9));
  }
}

}  // namespace swsim::test
