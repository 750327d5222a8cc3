#include <utility>

#include "sim/plot/figures/series_figure.hpp"
#include "tests/plot/sample_figure.hpp"
#include "tests/support/catch.hpp"

namespace swsim::plot {

TEST_CASE_METHOD(SampleFigure, "a map has north up, grey land, and zero in the middle of a signed scale") {
  const Raster picture = draw();
  CHECK(at(picture, -97.5, 59.5) == diverging.at(0));
  CHECK(at(picture, -94.5, 59.5) == diverging.at(0.75));
  CHECK(at(picture, -95.5, 60.5) == diverging.at(0.5));
  CHECK(at(picture, -97.5, 61.5) == land_colour);
  CHECK_THAT(view.box.width / view.box.height, WithinRel(4 * 0.4924 / 3, 0.005));  // cos 60.5 degrees
}

TEST_CASE_METHOD(SampleFigure, "water without the layer is neither land nor a value") {
  request.variables = {"h2"};
  const Raster picture = draw();
  CHECK(at(picture, -97.5, 59.5) == sequential.at(0));
  CHECK(at(picture, -94.5, 60.5) == sequential.at(1));
  CHECK(at(picture, -97.5, 61.5) == land_colour);
  const Colour shelf = at(picture, -95.5, 61.5);
  CHECK(shelf == grey(red_of(shelf)));
  CHECK((shelf > land_colour && shelf <= absent_colour));
}

TEST_CASE_METHOD(SampleFigure, "a variable on faces is centred on them") {
  request.variables = {"hu1"};
  const Raster picture = draw();
  CHECK(at(picture, -97.6, 59.5) == diverging.at(0.5));
  CHECK(at(picture, -97.4, 59.5) == diverging.at(1));
  CHECK(at(picture, -96.6, 59.5) == diverging.at(1));
  CHECK(at(picture, -96.4, 59.5) == diverging.at(0.5));
  CHECK(at(picture, -97.2, 61.5) == land_colour);
}

TEST_CASE_METHOD(SampleFigure, "an exceedance is drawn for the threshold asked for") {
  request.variables = {"eta1_max_exceedance"};
  CHECK(at(draw(), -96.5, 60.5) == sequential.at(1));
  request.threshold = 2.5;
  CHECK(at(draw(), -96.5, 60.5) == sequential.at(0));
}

TEST_CASE_METHOD(SampleFigure, "a map of statistics says how many members it rests on") {
  const OutputReader file(request.input);
  CHECK(MapSource(file, "eta1_max_exceedance").caption(1) == "2008-09-10 06:00 UTC (6 h), 3 members");
  CHECK(MapSource(file, "depth").caption(0).empty());
}

TEST_CASE_METHOD(SampleFigure, "a time is a date or a span, and finds the nearest record") {
  request.time = GENERATE("6h", "7 h", "21600", "2008-09-10 06:00", "2008-09-10T05:00:00Z");
  request.range = {-2, 2};
  CHECK(make_figure(request, reporter) == "eta1 at 2008-09-10 06:00 UTC (6 h)");
  CHECK(at(test::read_png(request.output), -97.5, 59.5) == diverging.at(0.25));
}

TEST_CASE_METHOD(SampleFigure, "a region fills the map and sets the scale, in either longitude convention") {
  request.region = {"264", "266", "59", "60"};
  view = lay_out_map({-96, -94}, {59, 60}, true).view;
  CHECK(at(draw(), -94.5, 59.5) == diverging.at(1));
}

TEST_CASE_METHOD(SampleFigure, "arrows point with the current") {
  request.arrows = true;
  const Raster picture = draw();
  const auto is_dark = [&](double right, double down) {
    const Point centre = view.place(-95.5, 60.5);
    return red_of(pixel_at(picture, {centre.x + right, centre.y + down})) < 200;
  };
  CHECK((is_dark(0, -10) && is_dark(0, 10)));
  CHECK_FALSE(is_dark(10, 0));
  CHECK(is_dark(1.5, -8));  // the head is wider than the tail
  CHECK_FALSE(is_dark(1.5, 8));
}

TEST_CASE_METHOD(SampleFigure, "an animation has a frame a record, on one colour scale") {
  request.output = folder / "figure.gif";
  make_figure(request, reporter);
  const auto frames = test::read_gif(request.output);
  REQUIRE(frames.size() == 3);
  for (int record = 0; record < 3; ++record) {
    CHECK(at(frames[record], -97.5, 59.5) == diverging.at(0.5 - 0.25 * record));
    CHECK(at(frames[record], -97.5, 61.5) == land_colour);
  }
}

TEST_CASE_METHOD(SampleFigure, "vector formats follow the ending") {
  for (const auto& [name, mark] : {std::pair{"a.pdf", "%%EOF"}, std::pair{"a.SVG", "</svg>"}}) {
    request.output = folder / name;
    make_figure(request, reporter);
    CHECK(test::contents_of(request.output).find(mark) != std::string::npos);
  }
}

TEST_CASE_METHOD(SampleFigure, "an ensemble's series show the mean and range of the members that remain") {
  request.stations = {"Cape"};
  const SeriesSet series = read_series(OutputReader(request.input), request);
  REQUIRE(series.panels.size() == 2);
  const Curve& cape = series.panels[1].curves.at(0);
  CHECK(cape.mean == std::vector<double>{11, 12, 12.5});
  CHECK(cape.least == std::vector<double>{10, 11, 12});
  CHECK(cape.most == std::vector<double>{12, 13, 13});

  request.series = true;
  const Raster picture = draw();
  view = SeriesFigure(series, "").view(1);
  const Colour line = at(picture, 10800, 11.5);
  const Colour band = at(picture, 10800, 12.2);
  CHECK(red_of(line) < 120);
  CHECK((red_of(band) > 180 && blue_of(band) > red_of(band) + 10));
  CHECK(at(picture, 10800, 12.8) == background_colour);
}

TEST_CASE_METHOD(SampleFigure, "a request that cannot be met names its cure, and writes nothing") {
  const auto refusal_of = [&](auto member, const std::remove_reference_t<decltype(request.*member)>& value) {
    const auto before = std::exchange(request.*member, value);
    std::string message = refusal();
    request.*member = before;
    return message;
  };
  CHECK_THAT(refusal_of(&Request::variables, {"eta3"}), mentions("maps: depth eta1 h2"));
  CHECK_THAT(refusal_of(&Request::variables, {"eta1", "energy"}), mentions("give it alone"));
  CHECK_THAT(refusal_of(&Request::time, "3 days"), mentions("to 2008-09-10 12:00 UTC"));
  CHECK_THAT(refusal_of(&Request::time, "noon"), mentions("first, last, a date"));
  CHECK_THAT(refusal_of(&Request::range, {2, 1}), mentions("LOW below HIGH"));
  CHECK_THAT(refusal_of(&Request::region, {"0", "9", "59", "60"}), mentions("-98 to -94"));
  CHECK_THAT(refusal_of(&Request::magnification, 1e6), mentions("--scale"));
  CHECK_THAT(refusal_of(&Request::output, folder / "a.jpg"), mentions(".png"));
  CHECK_THAT(refusal_of(&Request::output, folder / "none/a.png"), mentions("no folder"));
  CHECK_THAT(refusal_of(&Request::input, folder.write("text.nc", "hello")), mentions("text.nc"));
  test::write_sample(folder / "foreign.nc", 0);
  CHECK_THAT(refusal_of(&Request::input, folder / "foreign.nc"), mentions("not output of swsim"));
  test::write_sample(folder / "future.nc", 99);
  CHECK_THAT(refusal_of(&Request::input, folder / "future.nc"), mentions("newer swsim"));
  request.variables = {"h2"};
  CHECK_THAT(refusal_of(&Request::arrows, true), mentions("u2 and v2"));
  request.variables = {"eta1_max_exceedance"};
  CHECK_THAT(refusal_of(&Request::threshold, 3), mentions("1 2.5"));
  request.variables = {"station_eta1"};
  CHECK_THAT(refusal_of(&Request::stations, {"Reef"}), mentions("Cape"));
}

}  // namespace swsim::plot
