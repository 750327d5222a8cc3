// Values and variables that cannot be what the key wants.
#include "sim/checks/forcing_warnings.hpp"
#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

/// `usual` everywhere, but `odd` at 36°W 22°N.
SyntheticFile with_odd_point(const std::string& name, const std::string& units, double usual, double odd) {
  SyntheticFile file = regional_file();
  file.field(name, {"lat", "lon"}, units,
             [=](auto& at) { return at[0] == 22 && at[1] == -36 ? odd : usual; });
  return file;
}

}  // namespace

TEST_CASE_METHOD(Region, "A flag that the file does not declare is a gap, and is named with its place") {
  const auto [key, units, usual, flag] =
      GENERATE(table<std::string, std::string, double, double>({{"forcing.wind_u", "m/s", 8, -999},
                                                                {"forcing.wind_u", "m/s", 8, 99.9},
                                                                {"forcing.wind_u", "m/s", 8, -327.68},
                                                                {"forcing.wind_u", "m/s", 8, 1e10},
                                                                {"forcing.tau_x", "Pa", 0.1, -9999},
                                                                {"initial.eta1", "m", 0.1, -99},
                                                                {"initial.u1", "m/s", 0.1, 9999.9},
                                                                {"forcing.pressure", "Pa", 101000, -999},
                                                                {"forcing.pressure", "Pa", 101000, 0}}));
  CAPTURE(key, flag);
  settings.forcing.reference_pressure_pa = 1;
  settings.fields[key] = save(with_odd_point("f", units, usual, flag));
  CHECK_THAT(warnings(), mentions("input1.nc") && mentions("at 36°W 22°N") && mentions("missing value"));
  const double expected = usual - (key == "forcing.pressure" ? 1 : 0);
  CHECK(error(inputs()->field(key), [=](double, double) { return expected; }) < 1e-9);
}

TEST_CASE_METHOD(Region, "A gap may be declared in ways that the conventions do not know") {
  SyntheticFile file = with_odd_point("u", "m/s", 16, -100);
  SyntheticVariable& wind = file.variables["u"];
  wind.type = NC_SHORT;
  wind.numbers["scale_factor"] = {NC_DOUBLE, {0.5}};
  SECTION("under another name") {
    wind.numbers[GENERATE("FillValue", "_fillvalue", "NODATA")] = {NC_SHORT, {-100}};
  }
  SECTION("as text") { wind.texts["missing_value"] = "-100"; }
  SECTION("in unpacked units") { wind.numbers["missing_value"] = {NC_FLOAT, {-50}}; }
  SECTION("as an unsigned number") {
    wind.texts["_Unsigned"] = "true";
    wind.numbers["missing_value"] = {NC_INT, {65436}};
  }
  settings.fields["forcing.wind_u"] = save(file);
  CHECK(error(inputs()->field("forcing.wind_u"), [](double, double) { return 8; }) < 1e-9);
  CHECK(reporter.warnings.empty());
}

TEST_CASE_METHOD(Region, "A depth of 9999 m is a flag on a shelf, and true in a trench") {
  settings.bathymetry.depth = save(with_odd_point("depth", "m", 30, 9999));
  CHECK_THAT(warnings(), mentions("is 9999 at 36°W 22°N"));
  CHECK_THAT(std::ranges::max(*depth()), about(30));
  settings.bathymetry.depth = save(with_odd_point("depth", "m", 30, 999));
  CHECK_THAT(warnings(), mentions("may mark a missing value"));
  settings.bathymetry.depth = save(with_odd_point("depth", "m", 9900, 9999));
  CHECK(warnings().empty());
}

TEST_CASE_METHOD(Region,
                 "A wild wind is named with its place and time, even if a cell's mean would hide it") {
  SyntheticFile file = series_file("u10", "m/s", {0, 12, 24}, {8, 8, 8});
  file.variables["u10"].values[7 * 9 + 3 * 9 + 4] = 130;
  settings.grid = SphereSettings{{-44, -28}, {18, 26}, 8};
  settings.fields["forcing.wind_u"] = save(file);
  CHECK(value("forcing.wind_u", 12 * hour_s) < 20);
  CHECK_THAT(reporter.warnings,
             mentions("input1.nc: u10 is 130 at 36°W 22°N in record 2 (2000-01-01T12:00:00)"));
}

TEST_CASE_METHOD(Region, "A record of zeros does not pass for a calm or a vacuum") {
  SyntheticFile file = series_file("u10", "m/s", {0, 12, 24}, {8, 0, 8});
  file.variables["u10"].values[3 * 9 + 4] = 9;
  settings.fields["forcing.wind_u"] = save(file);
  value("forcing.wind_u", hour_s);
  CHECK_THAT(reporter.warnings, mentions("record 2 (2000-01-01T12:00:00) of u10 is 0 all over"));
  settings.fields["forcing.pressure"] =
      save(series_file("msl", "Pa", {0, 24}, GENERATE(Numbers{0, 101300}, Numbers{101300, 0})));
  CHECK_THROWS_WITH(value("forcing.pressure", hour_s), mentions("record 2") && mentions("written"));
}

TEST_CASE_METHOD(Region, "Pressure at the ground is known by its many names") {
  const auto [name, attribute, text, at_ground] = GENERATE(table<std::string, std::string, std::string, bool>(
      {{"PSFC", "description", "SFC PRESSURE", true},
       {"PRES_surface", "long_name", "Pressure", true},
       {"pres", "level_desc", "Surface", true},
       {"ps", "long_name", "", true},
       {"msl", "level", "surface", false},
       {"Pair", "long_name", "sea surface air pressure", false}}));
  CAPTURE(name);
  SyntheticFile file = with_odd_point(name, "Pa", 101000, 101000);
  file.variables[name].texts[attribute] = text;
  settings.fields["forcing.pressure"] = save(file);
  if (at_ground) {
    CHECK_THAT(refusal(), mentions("pressure at the ground"));
  } else {
    CHECK_NOTHROW(inputs());
  }
}

TEST_CASE_METHOD(Region, "An upward flux is turned into a stress, once") {
  const auto [name, attribute, text] = GENERATE(table<std::string, std::string, std::string>(
      {{"uflx", "long_name", "Momentum flux"},
       {"tau", "standard_name", "surface_upward_eastward_stress"},
       {"tau", "positive", "up"}}));
  SyntheticFile file = with_odd_point(name, "N/m2", -0.25, -0.25);
  file.variables[name].texts[attribute] = text;
  FileField& stress = file_of(settings.fields["forcing.tau_x"] = save(file));
  CHECK_THAT(value("forcing.tau_x"), about(0.25));
  stress.scale = 2;
  CHECK_THAT(value("forcing.tau_x"), about(0.5));
  stress.units = "-1 N/m2";
  CHECK_THAT(value("forcing.tau_x"), about(0.5));
}

TEST_CASE_METHOD(Region, "A wind aloft is refused unless it is asked for") {
  const std::string name = GENERATE("u100", "UGRD_850mb", "U50M", "u");
  SyntheticFile file = with_odd_point(name, "m/s", 8, 8);
  if (name == "u") {
    file.axis("height", {80}, "m");
    file.field(name, {"height", "lat", "lon"}, "m/s", [](auto&) { return 8; });
  }
  FileField& wind = file_of(settings.fields["forcing.wind_u"] = save(file));
  CHECK_THAT(refusal(), mentions("needs that at 10 m"));
  wind.variable = name;
  CHECK_THAT(value("forcing.wind_u"), about(8));
  CHECK_THAT(reporter.notes, mentions("is the wind at"));
}

TEST_CASE_METHOD(Region, "A swapped component, a speed and one field for both components are warned of") {
  settings.fields["forcing.wind_u"] =
      save(with_odd_point(GENERATE("VGRD_10maboveground", "V10", "vas"), "m/s", 8, 9));
  CHECK_THAT(warnings(), mentions("is the northward component"));
  settings.fields["forcing.wind_u"] = save(with_odd_point("si10", "m/s", 8, 9));
  CHECK_THAT(warnings(), mentions("si10 is a speed"));
  const auto doubts = [&](double odd) {
    settings.fields["forcing.wind_v"] = save(with_odd_point("w", "m/s", 8, odd));
    return forcing_warnings({0, settings, inputs()});
  };
  CHECK_THAT(doubts(9).at(0), mentions("take the same values"));
  CHECK(doubts(7).empty());
}

TEST_CASE_METHOD(Region, "A hole in an axis is not interpolated across") {
  SyntheticFile file = regional_file();
  file.axis("lon", {-43, -42, -41, -40, -32, -31, -30}, "degrees_east");
  file.field("h", {"lat", "lon"}, "m", [](auto& at) { return at[1] < -35 ? 100 : 3000; });
  FileField& spec = file_of(settings.bathymetry.depth = save(file));
  CHECK_THAT(refusal(), mentions("lon has a hole from -40 to -32"));
  spec.fill = 50;
  CHECK(error(depth(), [](double lon, double) { return lon < -39 ? 100 : (lon > -33 ? 3000 : 50); }) < 1e-9);
}

TEST_CASE_METHOD(Region, "A lone packed value at the end of its type's range is a gap") {
  SyntheticFile file = with_odd_point("f", "m/s", 8000, GENERATE(-32767, -32768));
  file.variables["f"].type = NC_SHORT;
  file.variables["f"].numbers["scale_factor"] = {NC_DOUBLE, {0.001}};
  settings.fields["forcing.wind_u"] = save(file);
  CHECK(error(inputs()->field("forcing.wind_u"), [](double, double) { return 8; }) < 1e-9);
  CHECK_THAT(reporter.notes, mentions("missing"));
}

}  // namespace swsim::test
