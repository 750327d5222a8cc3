// Floods on pixels, differences, levees, rain and the series of sources.
#include "sim/plot/drawing/labels.hpp"
#include "sim/plot/sources/series_source.hpp"
#include "tests/plot/sample_figure.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::plot {
namespace {

/// Cells are 800 m wide and pixels 100 m. A beach rises by 1 m a kilometre from x = 2 km, and the water
/// starts at 1.5 m. It rains.
struct BeachRun : test::UserShell {
  explicit BeachRun(const std::string& options = "") {
    folder.write("beach.yaml", R"(
grid: {nx: 8, ny: 4, dx: 800}
bathymetry:
  elevation: "x < 2000 ? -5 : (x - 2000) / 1000"
  subgrid: 8
  keep_lakes: true
physics: {wet_dry: true, manning: 0.03}
initial: {eta1: 1.5}
forcing: {rain: 20 mm/h}
time: {duration: 10 s}
output: {variables: [eta1, eta1_max, flood_depth_max, water_depth, rain]}
)");
    REQUIRE(run("swsim beach.yaml " + options) == 0);
    request.input = folder / "beach.nc";
    request.output = folder / "figure.png";
    request.magnification = 1;
    request.variables = {"flood_depth_max"};
    request.time = "first";
  }

  Colour at(double x_m) {
    make_figure(request, reporter);
    return pixel_at(test::read_png(request.output),
                    lay_out_map({0, 6400}, {0, 3200}, false).view.place(x_m, 1250));
  }

  Request request;
  test::RecordingReporter reporter;
};

}  // namespace

TEST_CASE("a flood is drawn on the pixels, with its levees, or on the cells if their file is gone") {
  BeachRun beach;
  beach.folder.write("wall.csv", "x,y\n5000,0\n5000,3200\n");
  REQUIRE(beach.run(
              "swsim beach.yaml --overwrite --set 'bathymetry.levees={wall: {file: wall.csv, crest: 9}}'") ==
          0);
  beach.request.range = {0.1, 1.25};
  CHECK(beach.at(1950) == absent_colour);
  CHECK(beach.at(2250) == ColourMap::sequential().at(1));
  CHECK(beach.at(3650) == land_colour);
  const Colour levee = beach.at(5000);
  CHECK(red_of(levee) > blue_of(levee) + 50);

  std::filesystem::remove(beach.folder / "wall.csv");
  CHECK(beach.at(2250) == absent_colour);
  CHECK_THAT(beach.reporter.notes, mentions("wall.csv") && mentions("cells' means"));
}

TEST_CASE("a difference is centred on zero, and counts land that floods in one run alone") {
  BeachRun beach;
  REQUIRE(beach.run("swsim beach.yaml -o low.nc --set initial.eta1=0.5") == 0);
  beach.request.minus = beach.folder / "low.nc";
  const ColourMap diverging = ColourMap::diverging();
  CHECK(beach.at(2250) == diverging.at(1));
  CHECK(beach.at(2950) == diverging.at(0.775));
  CHECK(beach.at(3650) == land_colour);
  beach.request.variables = {"eta1_max"};
  CHECK(red_of(beach.at(3600)) > blue_of(beach.at(3600)));
  CHECK(beach.at(6000) == land_colour);
}

TEST_CASE("rain is drawn in mm/h, and sections and the volume budget are among the usual series") {
  const BeachRun beach("--set 'output.sections={mouth: [[800, 0], [800, 3200]]}'");
  const MapSource rain(OutputReader(beach.request.input), "rain");
  CHECK(rain.units() == "mm/h");
  CHECK_THAT(rain.read_cells(1).field.at(0, 0), WithinRel(20, 1e-5));

  const SeriesSet series = read_series(OutputReader(beach.folder / "beach.diag.nc"), {});
  REQUIRE(series.panels.size() == 3);
  CHECK(series.panels[1].curves.at(0).label == "Rain");
  CHECK_THAT(series.panels[1].curves[0].mean.back(), WithinRel(6400 * 3200 * 0.02 / 360, 1e-3));
  CHECK(series.panels[2].curves.at(0).label == "mouth");
}

TEST_CASE_METHOD(SampleFigure, "a flooded polder does not stretch the scale of a peak") {
  test::UserShell shell;
  REQUIRE(shell.run(fmt::format("ncap2 -O -s 'eta1_max=abs(eta1); eta1_max(2,2,0)=-6f' '{0}' '{0}'",
                                request.input.string())) == 0);
  request.variables = {"eta1_max"};
  const Raster picture = draw();
  CHECK(at(picture, -94.5, 59.5) == sequential.at(0.5));
  CHECK(at(picture, -97.5, 61.5) == sequential.at(0));
}

TEST_CASE_METHOD(SampleFigure, "a variable that is in no table is drawn from its attributes") {
  test::UserShell shell;
  REQUIRE(
      shell.run(fmt::format(
          R"(ncap2 -O -s 'salt1=h2; salt1(2,0,0)=-1e-9f; salt1@long_name="upper layer salt"' '{0}' '{0}')",
          request.input.string())) == 0);
  request.variables = {"salt1"};
  CHECK(at(draw(), -96.5, 59.5) == sequential.at(0.25));
  CHECK(MapSource(OutputReader(request.input), "salt1").description() == "upper layer salt");
  CHECK((units_text("1e-3") == "1e-3" && units_text("0.001 kg m-3") == "0.001 kg m⁻³"));
}

}  // namespace swsim::plot
