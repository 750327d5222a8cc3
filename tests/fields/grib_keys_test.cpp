// GRIB fields that ecCodes's grib_filter writes from its samples, key by key.
#include <fmt/format.h>

#include "sim/core/typed_text.hpp"
#include "tests/fields/lambert.hpp"

namespace swsim::test {
namespace {

using Placement = std::function<Position(int column, int row)>;

double slanted(double lon, double lat) { return std::remainder(lon, 360.0) / 10 + lat / 5; }

const std::string ten_metre_wind =
    "parameterCategory = 2; parameterNumber = 2; typeOfLevel = \"heightAboveGround\"; level = 10;";

struct GribKeysRegion : Region {
  /// Appends to w.grb a field from 1 January 2000. `keys` are assignments, each ended by a semicolon.
  void add(const std::string& keys, const Numbers& values,
           const std::string& sample = "regular_ll_sfc_grib2") {
    const std::string all =
        fmt::format("dataDate = 20000101; dataTime = 0; {} bitsPerValue = 16; values = {{{:.5f}}};", keys,
                    fmt::join(values, ", "));
    std::string rules;
    for (const std::string_view assignment : split(all, ';')) {
      rules += assignment.empty() ? "" : fmt::format("set {};\n", assignment);
    }
    folder.write("rules", rules + "write \"one.grb\";");
    run("grib_filter rules \"$(codes_info -s)/" + sample + ".tmpl\" && cat one.grb >> w.grb");
  }

  /// One value all over the default Region.
  void add_uniform(const std::string& keys, double value,
                   const std::string& sample = "regular_ll_sfc_grib2") {
    add(corners({-50, 30}, {-20, 10}, 2, 2) + keys, Numbers(4, value), sample);
  }

  static std::string corners(Position first, Position last, int columns, int rows) {
    return fmt::format(
        "Ni = {}; Nj = {}; longitudeOfFirstGridPointInDegrees = {}; latitudeOfFirstGridPointInDegrees = {};"
        "longitudeOfLastGridPointInDegrees = {}; latitudeOfLastGridPointInDegrees = {};",
        columns, rows, first.x, first.y, last.x, last.y);
  }

  static Numbers slanted_at(int columns, int rows, const Placement& place) {
    Numbers values;
    for (int n = 0; n < columns * rows; ++n) {
      const Position point = place(n % columns, n / columns);
      values.push_back(slanted(point.x, point.y));
    }
    return values;
  }

  double wind_error() { return error(inputs()->field(wind_key), slanted); }

  const std::string wind_key = "forcing.wind_u";
  FileField& wind = file_of(settings.fields[wind_key] = from("w.grb"));
};

}  // namespace

TEST_CASE_METHOD(GribKeysRegion, "GRIB points lie where each scanning order puts them") {
  const int mode = GENERATE(0, 64, 128, 192, 32, 96, 80);
  CAPTURE(mode);
  const bool westward = (mode & 128) != 0;
  const bool northward = (mode & 64) != 0;
  const auto point = [&](int i, int j) {
    return Position{westward ? 332.5 - 5 * i : 312.5 + 5 * i, northward ? 15.0 + 5 * j : 30.0 - 5 * j};
  };
  const Numbers values = (mode & 32) != 0 ? slanted_at(4, 5, [&](int j, int i) { return point(i, j); })
                                          : slanted_at(5, 4, [&](int i, int j) {
                                              return point((mode & 16) != 0 && j % 2 == 1 ? 4 - i : i, j);
                                            });
  add(fmt::format("scanningMode = {}; {}{}", mode, corners(point(0, 0), point(4, 3), 5, 4), ten_metre_wind),
      values);
  CHECK(wind_error() < 1e-3);
}

TEST_CASE_METHOD(GribKeysRegion, "GRIB maps are placed as coded") {
  constexpr double radius_m = lambert::radius_m;
  settings.grid =
      SphereSettings{{-40, -32}, {20, 25}, 0.25};  // finer than the maps, which are then interpolated
  const auto first_point = [](Position first) {
    return fmt::format(
        "shapeOfTheEarth = 0; longitudeOfFirstGridPointInDegrees = {}; latitudeOfFirstGridPointInDegrees = "
        "{}; {}",
        std::fmod(first.x + 360, 360), first.y, ten_metre_wind);
  };
  SECTION("Lambert, from the north") {
    const Placement place = [](int i, int j) {
      return lambert::lon_lat(lambert::first_m.x + i * 50e3, lambert::first_m.y + (29 - j) * 50e3);
    };
    add("gridDefinitionTemplateNumber = 30; Nx = 30; Ny = 30; scanningMode = 0; LoVInDegrees = 274; "
        "LaDInDegrees = 30;"
        "Latin1InDegrees = 30; Latin2InDegrees = 30; DxInMetres = 50000; DyInMetres = 50000;" +
            first_point(place(0, 0)),
        slanted_at(30, 30, place));
  }
  SECTION("Mercator, across the date line and over half the globe") {
    const Placement place = [](int i, int j) {
      return Position{130 + i * 200e3 / radius_m / radians_per_degree,
                      std::atan(std::sinh(j * 200e3 / radius_m)) / radians_per_degree};
    };
    add("gridDefinitionTemplateNumber = 10; Ni = 120; Nj = 20; scanningMode = 64; LaDInDegrees = 0;"
        "DiInMetres = 200000; DjInMetres = 200000;" +
            first_point(place(0, 0)),
        slanted_at(120, 20, place));
  }
  SECTION("the south pole's, in edition 1") {
    settings.grid = SphereSettings{{-40, -32}, {-65, -60}, 0.25};
    const Placement place = [](int i, int j) {  // true to scale at 60°S, with y along 30°W
      const double x_m = -1000e3 + i * 50e3;
      const double y_m = 2300e3 + j * 50e3;
      return Position{
          -30 + std::atan2(x_m, y_m) / radians_per_degree,
          2 * std::atan(std::hypot(x_m, y_m) / radius_m / (1 + std::sqrt(0.75))) / radians_per_degree - 90};
    };
    add(fmt::format("Nx = 30; Ny = 30; scanningMode = 64; projectionCentreFlag = 128; "
                    "orientationOfTheGridInDegrees = -30;"
                    "DxInMetres = 50000; DyInMetres = 50000; longitudeOfFirstGridPointInDegrees = {};"
                    "latitudeOfFirstGridPointInDegrees = {}; paramId = 165; typeOfLevel = \"surface\";",
                    place(0, 0).x, place(0, 0).y),
        slanted_at(30, 30, place), "polar_stereographic_sfc_grib1");
  }
  wind.components = Components::earth;
  CHECK(wind_error() < 3e-3);
}

TEST_CASE_METHOD(GribKeysRegion, "GRIB members that share a number stay apart") {
  for (const int kind : {2, 3}) {
    add_uniform(
        fmt::format(
            "productDefinitionTemplateNumber = 1; typeOfEnsembleForecast = {}; perturbationNumber = 1; {}",
            kind, ten_metre_wind),
        kind);
  }
  CHECK_THAT(refusal(), mentions("2 ensemble members"));
  wind.member = 1;
  CHECK_THAT(value(wind_key), about(3));
}

TEST_CASE_METHOD(GribKeysRegion, "An ensemble's spread never stands in for its mean") {
  const auto derived = [](int code) {
    return fmt::format("productDefinitionTemplateNumber = 2; derivedForecast = {}; {}", code, ten_metre_wind);
  };
  add_uniform(derived(4), 2);
  CHECK_THAT(refusal(), mentions("only statistics of the uncertainty"));
  add_uniform(derived(0), 20);
  wind.variable = GENERATE("", "u10");
  CHECK_THAT(value(wind_key), about(20));
  wind.variable = "u10:spread";
  CHECK_THAT(value(wind_key), about(2));
}

TEST_CASE_METHOD(GribKeysRegion, "A GRIB field may stand twice, but two that differ are refused") {
  add_uniform(ten_metre_wind, 5);
  add_uniform(ten_metre_wind, 5);
  CHECK_THAT(value(wind_key), about(5));
  add_uniform(ten_metre_wind, 6);
  CHECK_THAT(refusal(), mentions("two different fields"));
}

TEST_CASE_METHOD(GribKeysRegion, "A GRIB message whose sections do not fit is refused") {
  add_uniform(ten_metre_wind, 5);
  std::string message = contents_of(folder / "w.grb");
  message.at(GENERATE(16, 19, 20)) += 7;  // the length or the number of its first section
  folder.write("w.grb", message);
  CHECK_THAT(refusal(), mentions("damaged"));
}

TEST_CASE_METHOD(GribKeysRegion, "A GRIB wind aloft must be asked for") {
  add_uniform(ten_metre_wind + "level = 100;", 9);
  CHECK_THAT(refusal(), mentions("the wind at 100-HTGL"));
  wind.variable = "UGRD:100-HTGL";
  CHECK_THAT(value(wind_key), about(9));
  CHECK_THAT(reporter.notes, mentions("100-HTGL"));
}

TEST_CASE_METHOD(GribKeysRegion, "GRIB leads and means have the units that the file gives") {
  settings.time.duration_s = 600;
  const auto add_edition_1 = [&](const std::string& keys, double value) {
    add_uniform("paramId = 165;" + keys, value, "regular_ll_sfc_grib1");
  };
  SECTION("quarters of an hour") {
    add_edition_1("indicatorOfUnitOfTimeRange = 13; P1 = 0;", 0);
    add_edition_1("indicatorOfUnitOfTimeRange = 13; P1 = 1;", 3);
    CHECK_THAT(value(wind_key, 600), about(2));
  }
  SECTION("monthly means") {
    add_edition_1("timeRangeIndicator = 123; P2 = 24; numberIncludedInAverage = 31;", 1);
    add_edition_1("month = 2; timeRangeIndicator = 123; P2 = 24; numberIncludedInAverage = 29;", 2);
    settings.time.start = parse_date("2000-02-15 12:00");
    CHECK_THAT(value(wind_key), about(2));
  }
}

TEST_CASE_METHOD(GribKeysRegion, "GRIB stresses: running totals, and fluxes of either sign") {
  settings.fields[wind_key].reset();
  settings.time.duration_s = 6 * hour_s;
  FileField& stress = file_of(settings.fields["forcing.tau_x"] = from("w.grb"));
  SECTION("ECMWF's totals") {
    for (const int hours : {3, 6}) {
      add_uniform(
          fmt::format(
              "productDefinitionTemplateNumber = 8; typeOfStatisticalProcessing = 1; lengthOfTimeRange = {};"
              "indicatorOfUnitForTimeRange = 1; parameterCategory = 2; parameterNumber = 38; typeOfLevel = "
              "\"surface\";",
              hours),
          hours * hours * 360);
    }
    stress.variable = GENERATE("ewss", "ETSS:0-SFC:mean");
    CHECK_THAT(value("forcing.tau_x", 4.5 * hour_s), about(0.9, 1e-6));
  }
  SECTION("NCEP's upward flux") {
    add_uniform("centre = 7; parameterCategory = 2; parameterNumber = 17;", -0.25);
    CHECK_THAT(value("forcing.tau_x"), about(0.25));
  }
  SECTION("another centre's") {
    add_uniform("centre = 78; parameterCategory = 2; parameterNumber = 17;", 0.25);
    CHECK_THAT(refusal(), mentions("whether it is positive downward"));
    stress.units = "N/m2";
    CHECK_THAT(value("forcing.tau_x"), about(0.25));
  }
}

TEST_CASE_METHOD(GribKeysRegion, "GRIB rain: totals that start afresh every six hours, as GFS's do") {
  settings.fields[wind_key].reset();
  settings.time.duration_s = 9 * hour_s;
  for (const auto [from, hours, depth_mm] : {std::array{0, 3, 3}, {0, 6, 9}, {6, 3, 12}}) {
    add_uniform(
        fmt::format("centre = 7; productDefinitionTemplateNumber = 8; typeOfStatisticalProcessing = 1;"
                    "forecastTime = {}; lengthOfTimeRange = {}; indicatorOfUnitForTimeRange = 1;"
                    "parameterCategory = 1; parameterNumber = 8; typeOfLevel = \"surface\";",
                    from, hours),
        depth_mm);
  }
  settings.fields["forcing.rain"] = from("w.grb", GENERATE("", "APCP", "tp"));
  for (const auto [hours, mm_an_hour] : {std::array{1.5, 1.0}, {4.5, 2}, {7.5, 4}}) {
    CHECK_THAT(value("forcing.rain", hours * hour_s) * 1e3 * hour_s, about(mm_an_hour, 1e-4));
  }
}

TEST_CASE_METHOD(GribKeysRegion, "A wildcard passes over indexes, and the files of other variables") {
  for (const int hour : {0, 24}) {
    for (const int component : {2, 3}) {
      add_uniform(fmt::format("{} parameterNumber = {}; forecastTime = {};", ten_metre_wind, component, hour),
                  hour + component);
      run(fmt::format("mv w.grb f{0}_{1} && echo 1:0:d=2000010100 > f{0}_{1}.idx", hour, component));
    }
  }
  settings.fields[wind_key] = from("f*", "u10");
  CHECK_THAT(value(wind_key, 12 * hour_s), about(14));
  settings.fields[wind_key] = from("f*", "msl");
  CHECK_THAT(refusal(), mentions("no variable 'msl'"));
}

}  // namespace swsim::test
