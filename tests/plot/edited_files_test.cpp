// Files that other tools have changed give the right picture, or are refused.
#include "sim/io/results/alterations.hpp"
#include "sim/plot/sources/series_source.hpp"
#include "tests/plot/sample_figure.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::plot {
namespace {

struct EditedSample : SampleFigure {
  /// `command` reads $in and writes $out, which becomes the figure's input.
  void edit(const std::string& command) {
    const auto sample = folder / "sample.nc";
    request.input = folder / "edited.nc";
    CAPTURE(command);
    REQUIRE(shell.run(
                fmt::format("in='{}' out='{}'; {}", sample.string(), request.input.string(), command)) == 0);
  }

  test::UserShell shell;
};

}  // namespace

TEST_CASE_METHOD(EditedSample, "flipped, transposed, packed and extracted maps look as the original does") {
  edit(GENERATE(
      "ncpdq -a -lat,-lon $in $out", "ncpdq -a lon,lat $in $out", "ncks -v eta1 $in $out",
      "ncks -3 -d time,2 $in $out", "cdo -s settunits,hours -selname,eta1 $in $out",
      "ncap2 -s 'where(eta1 > 1e30) eta1 = -32768f; eta1.set_miss(-32768f)' $in $out && ncpdq -O $out $out"));
  request.range = {-2, 2};
  CHECK(make_figure(request, reporter).starts_with("eta1 at 2008-09-10 12:00 UTC"));
  const Raster picture = draw();
  CHECK(at(picture, -97.5, 59.5) == diverging.at(0));
  CHECK(at(picture, -94.5, 59.5) == diverging.at(0.75));
  CHECK(at(picture, -97.5, 61.5) == land_colour);
}

TEST_CASE_METHOD(EditedSample, "a cropped map keeps its place, even beside faces that were not cropped") {
  edit("ncks -d lon,1,3 -d lat,0,1 $in $out");
  view = lay_out_map({-97, -94}, {59, 61}, true).view;
  CHECK(at(draw(), -94.5, 59.5) == diverging.at(1));
  request.variables = {"hu1"};
  CHECK(at(draw(), -96.7, 59.5) == diverging.at(1));
}

TEST_CASE_METHOD(EditedSample, "coordinates, times and packing that make no sense are refused") {
  const auto [command, cause] = GENERATE(table<std::string, std::string>(
      {{"ncap2 -s 'lon=lon*0' $in $out", "lon is not evenly spaced"},
       {"ncap2 -s 'lon(1)=-97.1' $in $out", "lon is not evenly spaced"},
       {"ncap2 -s 'lat=lat*2' $in $out", "pass a pole"},
       {"ncpdq -a -time $in $out", "time do not rise"},
       {"ncatted -a _FillValue,eta1,o,f,9.96921e36 $in $out && ncpdq -O $out $out",
        "cannot hold its _FillValue"}}));
  edit(command);
  CHECK_THAT(refusal(), mentions(cause));
}

TEST_CASE_METHOD(SampleFigure,
                 "a comma may belong to a station's name, and control characters are not drawn") {
  request.stations = {GENERATE("B,C,Cape", "B,C, Cape")};
  const auto curves = read_series(OutputReader(request.input), request).panels.at(1).curves;
  REQUIRE(curves.size() == 2);
  CHECK((curves[0].label == "B,C" && curves[1].label == "Cape"));

  request.stations.clear();
  request.title = "a b";
  const Raster plain = draw();
  request.title =
      "a\x1b"
      "b";
  CHECK((draw().pixels == plain.pixels));
  request.output = folder / "other.png";
  request.title = "caf\xe9";
  CHECK_THAT(refusal(), mentions("not UTF-8"));
}

TEST_CASE("a file that is no longer as swsim wrote it is told from one that is") {
  test::UserShell shell;
  shell.folder.write(
      "a.yaml",
      "{grid: {nx: 8, ny: 8, dx: 1 km}, bathymetry: {depth: 10}, layers: {upper_thickness: 5}, "
      "initial: {eta1: x / 1e5}, time: {duration: 1 min}}");
  REQUIRE(shell.run("swsim a.yaml") == 0);
  const OutputReader original(shell.folder / "a.nc");
  FileLayout written = original.layout();
  std::ranges::find(written.variables, "y", &FileVariable::name)->values = original.read("y");
  const auto change_by = [&](const std::string& command) {
    REQUIRE(shell.run(command + " -O a.nc b.nc") == 0);
    return change_that_bars_appending(OutputReader(shell.folder / "b.nc"), written);
  };
  CHECK(change_by("ncks -4").empty());
  CHECK_THAT(change_by("ncks -v eta1"), mentions("no variable"));
  CHECK_THAT(change_by("ncpdq -4"), mentions("is packed"));
  CHECK_THAT(change_by("ncpdq -a -y"), mentions("y has other coordinates"));
  CHECK_THAT(change_by("ncks --fix_rec_dmn time"), mentions("no longer unlimited"));
  CHECK_THAT(change_by("ncap2 -s more=eta1"), mentions("gained the variable more"));
}

}  // namespace swsim::plot
