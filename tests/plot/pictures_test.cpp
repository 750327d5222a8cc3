// Flooded land, contours, sections, markers and sweeps.
#include <numbers>

#include "sim/plot/figures/contours.hpp"
#include "sim/plot/figures/section_figure.hpp"
#include "sim/plot/figures/series_figure.hpp"
#include "tests/plot/sample_figure.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::plot {
namespace {

MapField field_of(double (*formula)(double x, double y)) {
  const CellAxis axis{-2, 0.1, 40};
  MapField field{axis, axis, {}};
  for (int j = 0; j < axis.count; ++j) {
    for (int i = 0; i < axis.count; ++i) {
      field.values.push_back(formula(axis.centre(i), axis.centre(j)));
    }
  }
  return field;
}

struct SlopeRun : test::UserShell {
  explicit SlopeRun(const std::string& options = "") {
    folder.write("slope.yaml", R"(
grid: {nx: 20, ny: 10, dx: 10 km, f0: 1e-4}
bathymetry: {depth: 20 + 200 * x / Lx}
layers: {upper_thickness: 100}
initial: {eta2: "x > 160000 ? 30 : 0"}
forcing:
  cyclone:
    track: [[0, 20 km, 50 km, 20, 990 hPa, 20 km], [1 h, 180 km, 50 km, 20, 990 hPa, 20 km]]
    shift_y: 20 km
time: {duration: 30 min}
output: {stations: {Pier: [45 km, 25 km]}}
)");
    REQUIRE(run("swsim slope.yaml " + options) == 0);
    request.input = folder / "slope.nc";
    request.output = folder / "figure.png";
    request.magnification = 1;
  }

  Raster draw() {
    make_figure(request, reporter);
    return test::read_png(request.output);
  }

  Request request;
  test::RecordingReporter reporter;
};

}  // namespace

TEST_CASE_METHOD(SampleFigure, "a 2 in a variable's name does not put it in the lower layer") {
  const OutputReader file(request.input);
  CHECK(meaning_of(file, "eta1_M2_amplitude").layer() == 0);
  CHECK(meaning_of(file, "h2").layer() == 1);
  request.variables = {"eta1_M2_amplitude"};
  CHECK(at(draw(), -94.5, 59.5) == sequential.at(1));
}

TEST_CASE_METHOD(SampleFigure,
                 "flooded land is coloured behind the resting coastline, and a dried bed is land") {
  test::UserShell shell;
  REQUIRE(shell.run(fmt::format("ncap2 -O -s 'eta1(2,2,0)=2f; eta1(2,2,3)=eta1(1,2,0)' '{0}' '{0}'",
                                request.input.string())) == 0);
  const Raster flooded = draw();
  CHECK(at(flooded, -97.5, 61.5) == diverging.at(1));
  CHECK(at(flooded, -94.5, 61.5) == land_colour);
  CHECK(blue_of(pixel_at(flooded, {view.place(-97, 0).x, view.place(0, 61.5).y})) < 200);  // on white water
  request.time = "6h";
  CHECK(at(draw(), -97.5, 61.5) == land_colour);
}

TEST_CASE("a contour of a cone is one closed circle, and one of a phase is a single ray") {
  const auto circles = contour_lines(field_of([](double x, double y) { return std::hypot(x, y); }), 1, false);
  REQUIRE(circles.size() == 1);
  CHECK((circles[0].front().x == circles[0].back().x && circles[0].front().y == circles[0].back().y));
  CHECK(
      std::ranges::all_of(circles[0], [](Point at) { return std::abs(std::hypot(at.x, at.y) - 1) < 2e-3; }));

  CHECK(contour_lines(field_of([](double x, double y) { return x * y; }), 1e-4, false).size() ==
        2);  // a saddle

  const MapField amphidrome =
      field_of([](double x, double y) { return 180 + std::atan2(y, x) * 180 / std::numbers::pi; });
  const auto rays = contour_lines(amphidrome, 0, true);
  REQUIRE(rays.size() == 1);
  CHECK(std::ranges::all_of(rays[0], [](Point at) { return at.x < 0 && std::abs(at.y) < 1e-9; }));
}

TEST_CASE_METHOD(SampleFigure, "contours are drawn over another field") {
  request.contours = "eta1_M2_amplitude";
  request.variables = {"eta1"};
  request.levels = {2.75};
  request.magnification = 4;
  const Point place = view.place(-95.75, 61.3);
  CHECK(red_of(pixel_at(draw(), {4 * place.x, 4 * place.y})) < 100);
}

TEST_CASE("a section shows both layers over the bed, from the interface or from the thickness") {
  SlopeRun slope(GENERATE("", "--set output.variables=[eta1,h2]"));
  slope.request.section = {"0", "50km", "200km", "50km"};
  slope.request.time = "first";
  const Raster picture = slope.draw();
  const OutputReader file(slope.request.input);
  const SectionSource source(file, slope.request.section);
  const SectionFigure figure(source, slope.request, "", {0});
  const auto at = [&](double x_m, double z_m) {
    return pixel_at(picture, figure.layers_view().place(x_m, z_m));
  };
  CHECK(at(15e3, -30) == figure.layer_colour(0));
  CHECK(at(15e3, -40) == land_colour);
  CHECK(at(145e3, -95) == figure.layer_colour(0));
  CHECK(at(145e3, -105) == figure.layer_colour(1));
  CHECK(at(185e3, -75) == figure.layer_colour(1));
  CHECK(at(185e3, -210) == land_colour);
  CHECK(slope.run("swsim plot slope.nc --section 0,0,300km,0 -o a.png") == 2);
}

TEST_CASE("a map marks the stations, and the storm's centre on its shifted track") {
  SlopeRun slope;
  slope.request.range = {-1000, 1000};
  const Viewport view = lay_out_map({0, 200e3}, {0, 100e3}, false).view;
  const auto has_ring = [&](double x_m, double y_m, double radius) {
    const Point centre = view.place(x_m, y_m);
    return red_of(pixel_at(slope.draw(), {centre.x, centre.y + radius})) < 140;
  };
  CHECK((has_ring(100e3, 70e3, 3.2) && has_ring(45e3, 25e3, 2.5)));
  slope.request.no_markers = true;
  CHECK_FALSE((has_ring(100e3, 70e3, 3.2) || has_ring(45e3, 25e3, 2.5)));
}

TEST_CASE("statistics show the track of each member when asked") {
  SlopeRun slope("--set 'ensemble.vary={forcing.cyclone.shift_y: [-30 km, 30 km]}'");
  slope.request.range = {-1000, 1000};
  slope.request.magnification = 4;
  const Raster plain = slope.draw();
  slope.request.tracks = true;
  const Raster marked = slope.draw();
  const auto is_marked = [&](double y_m) {
    const Point place = lay_out_map({0, 200e3}, {0, 100e3}, false).view.place(100e3, y_m);
    return pixel_at(marked, {4 * place.x, 4 * place.y}) != pixel_at(plain, {4 * place.x, 4 * place.y});
  };
  CHECK((is_marked(20e3) && is_marked(80e3)));
  CHECK_FALSE(is_marked(70e3));
}

TEST_CASE("the sponge of an open side does not look like the sea") {
  SlopeRun slope("--set 'boundaries={east: open, sponge_width: 4}'");
  slope.request.range = {-1000, 1000};
  const Viewport view = lay_out_map({0, 200e3}, {0, 100e3}, false).view;
  const Raster marked = slope.draw();
  slope.request.no_markers = true;
  const Raster plain = slope.draw();
  const auto is_marked = [&](double x_m) {
    return pixel_at(marked, view.place(x_m, 10e3)) != pixel_at(plain, view.place(x_m, 10e3));
  };
  CHECK((is_marked(162e3) && is_marked(198e3)));
  CHECK_FALSE((is_marked(158e3) || is_marked(2e3)));
}

TEST_CASE("drifters are drawn where they are at the map's time, alone or over a field") {
  SlopeRun slope(
      "--set 'drifters={raft: {at: [150 km, 20 km]}, late: {at: [120 km, 20 km], start: 20 min}}'");
  const Viewport view = lay_out_map({0, 200e3}, {0, 100e3}, false).view;
  const auto shows = [&](double x_m, Colour colour) {
    return pixel_at(slope.draw(), view.place(x_m, 20e3)) == colour;
  };
  slope.request.variables = {"eta1"};
  CHECK_FALSE(shows(150e3, line_colour(1)));
  slope.request.drifters = true;
  CHECK((shows(150e3, line_colour(1)) && shows(120e3, line_colour(2))));

  slope.request.input = slope.folder / "slope.drifters.nc";
  slope.request.variables = {};
  slope.request.drifters = false;
  slope.request.region = {"0", "200km", "0", "100km"};
  slope.request.time = "15min";
  CHECK((shows(150e3, line_colour(1)) && shows(120e3, background_colour)));
  std::filesystem::remove(slope.folder / "slope.nc");
  CHECK(slope.run("swsim plot slope.drifters.nc -o a.png") == 2);
}

TEST_CASE("a sweep has a line for each member, named by its value") {
  SlopeRun slope("--set 'ensemble.vary={physics.viscosity: [10, 200, 3000]}'");
  const OutputReader file(slope.request.input);
  const Panel pier = read_series(file, slope.request).panels.back();
  CHECK(pier.heading == "Pier");
  REQUIRE(pier.curves.size() == 3);
  CHECK(pier.curves[1].label == "200");
  CHECK(pier.curves[1].mean == file.read("station_eta1", {1}));
  slope.request.members = "range";
  CHECK(read_series(file, slope.request).panels.back().curves.size() == 1);
}

TEST_CASE("a thousand stations make a figure of the usual size") {
  SeriesSet series{TimeAxis(Date{}, {0, 1})};
  series.panels.push_back({"level", "m", std::vector<Curve>(1000, {"gauge", {0, 1}})});
  CHECK(SeriesFigure(series, "").size().height < 500);
}

}  // namespace swsim::plot
