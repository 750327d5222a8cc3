// Each command that a message suggests is run as it stands, and what it makes must give the right values.
#include "tests/fields/region.hpp"

namespace swsim::test {
namespace {

struct Advised : Region {
  /// Runs the command that ends `message`, and gives the file that it made.
  FieldSpec follow(const std::string& message, const std::string& variable = "") {
    INFO(message);
    const std::size_t end = message.rfind('`');
    const std::size_t start = message.rfind('`', end - 1);
    REQUIRE(start != std::string::npos);
    run(message.substr(start + 1, end - start - 1));
    return from("mended_*", variable);
  }

  FieldSpec write(const SyntheticFile& file, const std::string& variable = "") {
    file.write(folder / name);
    return from(name, variable);
  }

  std::string name = "Ann's file.nc";
  OptionalField& wind = settings.fields["forcing.wind_u"];
};

}  // namespace

TEST_CASE_METHOD(Advised, "Advice: cutting out a level") {
  SyntheticFile file = regional_file();
  file.axis("level", {1000, 850});
  file.field("u", {"level", "lat", "lon"}, "m/s", [](auto& at) { return at[0] / 100; });
  wind = write(file);
  wind = follow(refusal());
  CHECK_THAT(value("forcing.wind_u"), about(10));
}

TEST_CASE_METHOD(Advised, "Advice: dropping the records that a restart wrote twice") {
  wind = write(series_file("u", "m/s", {0, 6, 12, 6, 12, 24}, {0, 50, 50, 6, 12, 24}));
  wind = follow(refusal());
  CHECK_THAT(value("forcing.wind_u", 3 * hour_s), about(3));
  CHECK_THAT(value("forcing.wind_u", 18 * hour_s), about(18));
}

TEST_CASE_METHOD(Advised, "Advice: declaring a mask, and the sign of a relief") {
  SyntheticFile file = regional_file();
  file.field("z", {"lat", "lon"}, "m", [](auto& at) { return 100 * (at[1] + 38); });
  SECTION("the sign") {
    settings.bathymetry.depth = write(file);
    settings.bathymetry.depth = follow(warnings());
    CHECK_THAT(depth()->back(), about(550));
  }
  SECTION("the mask") {
    file.variables["z"].texts["positive"] = "down";
    file.field("mask", {"lat", "lon"}, "", [](auto& at) { return at[0] > 23 ? 0 : 1; });
    settings.bathymetry.depth = write(file, "z");
    settings.bathymetry.depth = follow(warnings(), "z");
    CHECK(depth()->back() == 0);
  }
  CHECK(warnings().empty());
}

TEST_CASE_METHOD(Advised, "Advice: a pressure at sea level that is named as one at the ground") {
  settings.fields["forcing.pressure"] = write(series_file("PSFC", "Pa", {0, 24}, {101000, 101000}));
  settings.fields["forcing.pressure"] = follow(refusal());
  CHECK_THAT(value("forcing.pressure"), about(-325, 1e-6));
}

TEST_CASE_METHOD(Advised, "Advice: GRIB on a reduced grid, or packed by CCSDS") {
  name = GENERATE("Ann's file.grb", "plain.grb");
  wind = from(name);
  SECTION("reduced") {
    folder.write(
        "grid",
        "gridtype = gaussian_reduced\ngridsize = 24\nxsize = 2\nysize = 4\nnumLPE = 2\nxvals = 0 315\n"
        "yvals = 59.444 19.876 -19.876 -59.444\nreducedPoints = 4 8 8 4\n");
    run("cdo -f grb -setparam,165.128 -settaxis,2000-01-01,00:00:00 -const,7,grid made && mv made \"" + name +
        '"');
    wind = follow(refusal());
  }
  SECTION("CCSDS, which needs none") {
    run("cdo -f grb2 -z aec -setparam,2.2.0 -settaxis,2000-01-01,00:00:00 -expr,'u=clat(const)>0?7:3' "
        "-const,0,r36x18 "
        "made && mv made \"" +
        name + '"');
  }
  CHECK_THAT(value("forcing.wind_u"), about(7, 1e-3));
}

}  // namespace swsim::test
