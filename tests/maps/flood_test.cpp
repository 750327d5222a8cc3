// Floods on the pixels of the relief.
#include <cmath>
#include <numeric>

#include "sim/maps/level_odds.hpp"
#include "sim/maps/result_map.hpp"
#include "tests/maps/exported_map.hpp"

namespace swsim::test {
namespace {

/// Cells are 800 m wide and pixels 100 m. A beach rises by 1 m a kilometre from x = 2 km, with a ridge 3 m
/// high at 2,750 m, which parts the fourth cell. The water starts at `level`, as far as `reach`.
struct Beach : ExportedMap {
  explicit Beach(const std::string& options = "") {
    folder.write("beach.yaml", R"(
parameters: {level: 1.5, reach: 3200}
grid: {nx: 8, ny: 4, dx: 800, crs: "EPSG:32615"}
bathymetry:
  elevation: "x < 2000 ? -5 : abs(x - 2750) < 50 ? 3 : (x - 2000) / 1000"
  subgrid: 8
  keep_lakes: true
physics: {wet_dry: true, manning: 0.03}
initial: {eta1: "x < reach ? level : -9"}
time: {duration: 10 s}
output: {variables: [eta1, eta1_max, flood_depth_max, water_depth]}
)");
    must("swsim beach.yaml " + options);
  }

  void map(const std::string& options = "", const std::string& variable = "flood_depth_max") {
    make("beach.nc --time first --var " + variable + ' ' + options);
  }
  double at(double x_m) { return ExportedMap::at(x_m, 1250); }
};

auto about(double value) { return WithinAbs(value, 1e-4); }

}  // namespace

TEST_CASE("a pixel floods from its own cell or from a neighbour, but not across a ridge") {
  Beach beach;
  beach.map();
  CHECK_THAT(beach.description(), mentions("Size is 64, 32") && mentions(R"(ID["EPSG",32615])"));
  CHECK(beach.at(1950) == Beach::no_data);
  CHECK_THAT(beach.at(2250), about(1.25));  // land, in a cell of the sea
  CHECK_THAT(beach.at(2650), about(0.85));
  CHECK(beach.at(2850) == 0);
  beach.map("", "water_depth");
  CHECK_THAT(beach.at(1950), about(6.5));
  beach.map("--cells");
  CHECK_THAT(beach.description(), mentions("Size is 8, 4"));

  beach.must("swsim beach.yaml -o far.nc --set parameters.level=2 --set parameters.reach=9000");
  beach.make("far.nc --time first --var flood_depth_max");
  CHECK_THAT(beach.at(2850), about(1.15));
  beach.map("--minus far.nc");
  CHECK_THAT(beach.at(2250), about(-0.5));
  CHECK_THAT(beach.at(2850), about(-1.15));

  beach.must("ncks -O -d x,2,4 -d y,1,2 beach.nc beach.nc");
  beach.map();
  CHECK_THAT(beach.at(2650), about(0.85));
  beach.must("ncks -O -x -v eta1_max beach.nc beach.nc");
  beach.map();
  CHECK_THAT(beach.output, mentions("add eta1_max to output.variables") && mentions("3 x 2 cells"));
}

TEST_CASE("a polder is dry land, even in a cell of the sea") {
  Beach beach(
      "--set parameters.reach=1600 "
      "--set 'bathymetry.levees={dike: {points: [[1400, -10], [1400, 4000]], crest: 2, polder: true}}'");
  beach.map();
  CHECK(beach.at(1350) == Beach::no_data);
  CHECK((beach.at(1450) == 0 && beach.at(1850) == 0));
}

TEST_CASE("another relief gives the pixels, where it has values") {
  Beach beach;
  beach.map("", "water_depth");
  // The same ground, at 50 m, from a part of the map.
  beach.must(
      "gdal_translate -scale 0 1 1.5 0.5 -ot Float32 -tr 50 50 -projwin 1600 2400 3200 800 map.tif "
      "dem.tif && ncap2 -O -s 'eta1_max(:,:,3)=-9f' beach.nc beach.nc");
  beach.map("--relief dem.tif");
  CHECK_THAT(beach.description(), mentions("Size is 32, 32") && mentions("Origin = (1600.0"));
  CHECK(beach.at(1950) == Beach::no_data);
  CHECK_THAT(beach.at(2250), about(1.25));
  CHECK_THAT(beach.at(2650), about(0));
  CHECK_THAT(beach.refusal("beach.nc --var flood_depth_max --relief gone.tif -o map.tif"),
             mentions("gone.tif"));
}

TEST_CASE("an ensemble gives the depth at any quantile, and the chance of passing any depth") {
  Beach beach(
      "--set 'grid={nx: 8, ny: 4, dx: 800}' --set 'ensemble.vary={parameters.level: [0.5, 1, 1.5, 2, 2.5]}' "
      "--set ensemble.quantiles=[0.25,0.5]");
  beach.map("--quantile 0.5", "flood_depth_max_quantile");
  CHECK_THAT(beach.at(2250), about(1.25));
  beach.map("--quantile 0.4", "flood_depth_max_quantile");
  CHECK_THAT(beach.at(2250), about(1.05));
  beach.map("", "flood_depth_max_max");
  CHECK_THAT(beach.at(2650), about(1.85));
  beach.map("--threshold 1", "flood_depth_max_exceedance");
  CHECK_THAT(beach.at(2250), about(0.625));
  CHECK(beach.at(1950) == Beach::no_data);
  beach.map("", "flood_probability");
  CHECK((beach.at(2050) == 1 && beach.at(2850) == 0));
}

TEST_CASE("the odds of a level join quantiles, thresholds and dry members") {
  const LevelOdds odds({{4, 0.1}, {NAN, 0.9}, {NAN, 0.6}, {2, 0.5}, {3, 0.55}}, 1);
  CHECK(odds.chance_above(0) == 0.6);
  CHECK_THAT(odds.chance_above(1.5), about(0.55));
  CHECK_THAT(odds.chance_above(3.5), about(0.3));
  CHECK(odds.chance_above(4) == 0);
  CHECK_THAT(odds.level_m(0.3), about(3.5));
  CHECK(std::isnan(odds.level_m(0.7)));
  CHECK(LevelOdds({{NAN, 0.1}}, 1).chance_above(0) == 0);
}

TEST_CASE("rain leaves no ponds on a hill, and the map holds no more water than the cells") {
  Beach valley(
      "--set 'bathymetry.elevation=1 + x / 50 + abs(y - 1250) / 100' --set initial.eta1=-9 "
      "--set 'forcing.rain=20 mm/h' --set time.duration=2h");
  valley.make("beach.nc --var eta1_max");
  CHECK(valley.ExportedMap::at(6000, 3000) == Beach::no_data);

  Unheard reporter;
  const ResultMap map(valley.folder / "beach.nc", "water_depth", {}, reporter);
  const std::size_t last = map.subject().times.value().find("last");
  const std::vector<float> depths_m = map.pixel_bands(last)({0, 8, 0, 4}).values;
  const MapField held_m = StoredMap(map.run().file, "water_depth").read(last);
  Field mapped_m(held_m.values.size());
  for (std::size_t pixel = 0; pixel < depths_m.size(); ++pixel) {
    mapped_m[pixel / 512 * 8 + pixel % 64 / 8] += depths_m[pixel] / 64;
  }
  CHECK(std::reduce(mapped_m.begin(), mapped_m.end()) <
        std::reduce(held_m.values.begin(), held_m.values.end()));
  for (std::size_t cell = 8; cell < 16; ++cell) {  // along the stream
    CHECK(mapped_m[cell] < held_m.values[cell] + 1e-4);
  }
  CHECK_THAT(mapped_m[8], WithinRel(held_m.values[8], 0.05));  // the pond at the valley's foot
  for (const std::size_t row : {0, 2, 3}) {                    // the stream is in the other
    CHECK(std::ranges::max(std::span(mapped_m).subspan(8 * row + 1, 7)) == 0);
  }
}

}  // namespace swsim::test
