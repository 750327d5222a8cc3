#include <cstdlib>
#include <fstream>

#include "tests/config/reference.hpp"
#include "tests/config/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace swsim;
using namespace swsim::test;

TEST_CASE("defaults follow the keys that they depend on") {
  const Settings settings = parsed(plane_config + "physics:\nsmoothing:\n");
  CHECK(std::get<PlaneSettings>(settings.grid) == PlaneSettings{20, 10, 1e4, 1e4, 0, 0});
  CHECK(settings.layers.min_thickness_m == 10);

  CHECK(settings.output.file == "sea.nc");
  CHECK_FALSE(settings.output.every_s);
  CHECK_FALSE(settings.smoothing);
  CHECK(plane_with({"layers.upper_thickness=60"}).layers.min_thickness_m == 6);
  CHECK(plane_with({"layers.upper_thickness=60", "bathymetry.min_depth=5"}).bathymetry.min_depth_m == 5);
}

TEST_CASE("each key lands in its own setting") {
  const Settings s = parsed(plane_config + R"(
physics: {gravity: 1, viscosity: 2, linear_drag: 3, quadratic_drag: 4, interface_drag: 5}
boundaries: {west: Periodic, east: periodic, north: open, coast: no-slip, sponge_width: 4,
             outside: {v1: t, inverse_barometer: false}}
initial: {eta1: 1, eta2: 2, u1: 3, v1: 4, u2: 5, v2: 6, balance: geostrophic}
forcing: {tau_x: 1, tau_y: 2, wind_u: 3, wind_v: 4, pressure: 5 hPa, ramp: 6, interval: 7}
smoothing: {every: 1 h, kernel: [0.25, 0.5, 0.25], strength: 0.5, variables: [eta1]}
output: {every: 1, diagnostics_every: 2, checkpoint_every: 3, format: netcdf4, stations: {B: [1 km, 2], A: [3, 4]}}
compute: {device: 1, precision: float64, kernel: tiled}
)");
  CHECK(std::tuple(s.physics.gravity_m_s2, s.physics.viscosity_m2_s, s.physics.interface_drag_m_s) ==
        std::tuple(1, 2, 5));
  CHECK(s.boundaries == BoundarySettings{Side::periodic, Side::periodic, Side::wall, Side::open,
                                         Coast::no_slip, 4, false, true, 4});
  CHECK(s.fields["boundaries.outside.v1"] == FieldSpec{FormulaField{"t"}, {}});
  for (const auto& [key, value] : std::map<std::string, double>{{"physics.linear_drag", 3},
                                                                {"physics.quadratic_drag", 4},
                                                                {"initial.eta1", 1},
                                                                {"initial.eta2", 2},
                                                                {"initial.u1", 3},
                                                                {"initial.v1", 4},
                                                                {"initial.u2", 5},
                                                                {"initial.v2", 6},
                                                                {"forcing.tau_x", 1},
                                                                {"forcing.tau_y", 2},
                                                                {"forcing.wind_u", 3},
                                                                {"forcing.wind_v", 4},
                                                                {"forcing.pressure", 500}}) {
    CHECK(s.fields.constant(key) == value);
  }
  CHECK(s.initial.balance == Balance::geostrophic);
  CHECK(std::pair(s.forcing.ramp_s, s.forcing.interval_s) == std::pair(6.0, 7.0));
  CHECK(
      s.smoothing ==
      SmoothingSettings{3600, {FilterShape::separable, 4, 1, {{0.25, 0.5, 0.25}}}, 0.5, true, false, false});
  CHECK(s.output == OutputSettings{"sea.nc",
                                   1,
                                   OutputSettings{}.variables,
                                   OutputFormat::netcdf4,
                                   2,
                                   {{"B", {1000, 2}}, {"A", {3, 4}}},
                                   3});
  CHECK(s.compute == ComputeSettings{"1", Precision::float64, KernelChoice::tiled});
}

TEST_CASE("a file field is found from the config's folder") {
  const Settings settings =
      plane_with({"initial.u1={file: ../données/u.nc, variable: U, units: cm/s, axes: {x: i, y: j, time: n}, "
                  "time: 2001-02-03, "
                  "smooth: {kernel: [[1, 2], [3, 4]], edge: constant, value: 7}}"});
  CHECK(settings.fields["initial.u1"] ==
        FieldSpec{
            FileField{
                {"/données/u.nc"}, "U", "cm/s", "i", "j", "n", TimeChoice::date, parse_date("2001-02-03")},
            SmoothSpec{{FilterShape::full, 4, 1, {{1, 2}, {3, 4}}}, EdgeRule::constant, 7}});
  CHECK(input_files(settings) == std::vector<std::filesystem::path>{"/données/u.nc"});
  CHECK(std::get<FileField>(
            plane_with({"forcing.tau_x={file: a.nc, time: cycle}"}).fields["forcing.tau_x"]->source)
            .time == TimeChoice::cycle);
}

TEST_CASE("lists of files and of reliefs, and a file's other keys, survive being written out") {
  const Settings settings = plane_with(
      {"forcing.tau_x={file: [/a.nc, '/b*.nc'], member: 3, scale: -1, fill: 2 hPa, crs: 'EPSG:32615', "
       "components: grid, accumulation: running}",
       "bathymetry.depth=[50, {file: /fine.tif}]", "bathymetry.depth.1.fill=1 km"});
  CHECK(settings.fields["forcing.tau_x"] == FieldSpec{FileField{.paths = {"/a.nc", "/b*.nc"},
                                                                .member = 3,
                                                                .scale = -1,
                                                                .fill = 200,
                                                                .crs = "EPSG:32615",
                                                                .components = Components::grid,
                                                                .accumulation_s = HUGE_VAL},
                                                      {}});
  CHECK(settings.bathymetry.overlays ==
        std::vector{FieldSpec{FileField{.paths = {"/fine.tif"}, .fill = 1000}, {}}});
  CHECK(input_files(settings).size() == 3);
  CHECK(parse_config(resolved_config(settings), "/elsewhere/case.yaml") == settings);
}

TEST_CASE("longitudes across the date line are put in rising order") {
  const Settings settings = plane_with({"grid={lon: [170, -170], lat: [-5, 5], resolution: 1/12}"});
  CHECK(std::get<SphereSettings>(settings.grid) == SphereSettings{{170, 190}, {-5, 5}, 1.0 / 12});
}

TEST_CASE("overrides reach keys, sections and list items that the file lacks") {
  CHECK(plane_with({"smoothing.every=1h"}).smoothing->every_s == 3600);
  CHECK_FALSE(plane_with({"smoothing.every=1h", "smoothing="}).smoothing);
  CHECK_FALSE(plane_with({"smoothing.every="}).smoothing);
  CHECK(plane_with({"layers.density.1=1030"}).layers.density_kg_m3 == std::array{1025.0, 1030.0});
  CHECK(plane_with({"layers.density=[1, 3]", "layers.density.0=2"}).layers.density_kg_m3 ==
        std::array{2.0, 3.0});
  CHECK(plane_with({"bathymetry.depth.smooth.order=2"}).bathymetry.depth->smooth->filter.order == 2);
  CHECK(plane_with({"output.stations.St. Pete=[1, 2]"}).output.stations.at(0).name == "St. Pete");
  CHECK(plane_with({"title=a=b"}).title == "a=b");
}

TEST_CASE("one layer's density can be set, and the other keeps its own") {
  const std::string key = GENERATE("layers.density.lower", "layers.density.1", "layers.density[1]");
  const std::string both =
      GENERATE("layers.density=[1020, 1022]", "layers.density={upper: 1020, lower: 1022}");
  CHECK(plane_with({both, key + "=1030"}).layers.density_kg_m3 == std::array{1020.0, 1030.0});
}

TEST_CASE("the edges of a sphere may name their hemispheres") {
  CHECK(plane_with({"grid={lon: [170E, 170 W], lat: [5°S, 5N], resolution: 1}"}) ==
        plane_with({"grid={lon: [170, 190], lat: [-5, 5], resolution: 1}"}));
}

TEST_CASE("all the faults of a file come at once, in order, and none twice") {
  CHECK_THROWS_WITH(
      parsed("grid: {nx: 2, ny: 10, dx: 1 h}\nbathymetry: {depth: a}\nlayers: {upper_thicknes: 9}\n"
             "time: {duration: 1}\nparameters: {a: []}\n"),
      R"(5 problems in the config:
  /cases/sea.yaml:1: grid.nx: 2 is out of range; it must be from 3 to 1000000
  /cases/sea.yaml:1: grid.dx: '1 h' is a time; give a length in one of m, km, nmi, cm, mm, ft, mi, fathoms
  /cases/sea.yaml:3: layers.upper_thicknes: unknown key; the nearest valid key is 'upper_thickness'
  /cases/sea.yaml:3: layers.upper_thickness: missing; add it (depth of the interface at rest), or a profile
  /cases/sea.yaml:5: parameters.a: expected a single value but found '[]')");
}

TEST_CASE("a bad setting is refused with its key and cure") {
  const auto [assignment, message] = GENERATE(table<std::string, std::string>(
      {{"physics.viscosty=1", "--set physics.viscosty: unknown key; the nearest valid key is 'viscosity'"},
       {"viscosity=1", "physics.viscosity"},
       {"physics", "KEY=VALUE"},
       {"physics..gravity=1", "KEY=VALUE"},
       {"title=[", "--set title"},
       {"physics.viscosity=-1", "at least 0"},
       {"physics.viscosity=1 km", "no unit"},
       {"grid.nx=10.5", "whole number"},
       {"grid.nx=1e10", "out of range"},
       {"grid.resolution=1", "only applies on a sphere"},
       {"boundaries.west=wal", "the nearest is 'wall'"},
       {"boundaries.east=periodic", "make boundaries.west periodic"},
       {"boundaries.outside.eta1=1", "without an open side"},
       {"layers.density=[1027, 1025]", "denser"},
       {"layers.density=[1025]", "two numbers"},
       {"layers.min_thickness=300", "layers.upper_thickness"},
       {"bathymetry.elevation=-5", "keep one"},
       {"bathymetry.depth=", "bathymetry.depth: missing"},
       {"bathymetry.depth=5 h", "give a length"},
       {"bathymetry.depth=sea.nc", "{file: NAME}"},
       {"bathymetry.depth={file: 'file:///a.nc'}", "URL"},
       {"forcing.wind_u={file: []}", "something in it"},
       {"output.file=s3://bucket/a.nc", "URL"},
       {"output.file=out/", "path of a file"},
       {"initial.u1={file: a.nc, formula: x}", "only applies without file"},
       {"initial.u1={formula: x, variable: u}", "only applies with file"},
       {"initial.u1={}", "formula: missing"},
       {"initial.u1={formula: x, smooth: {sigma: 2}}", "kernel: gaussian"},
       {"initial.u1={formula: x, smooth: {kernel: [[1, 2], [3]]}}", "equally long"},
       {"initial.eta1=sin(t)", "'t' is unknown here"},
       {"forcing.tau_x=lat", "'lat' is unknown here"},
       {"parameters.Lx=1", "already has a meaning"},
       {"parameters.sin=1", "already has a meaning"},
       {"parameters={a: 2, b: pi/a}", "cannot use a"},
       {"time.stop=2009-01-01", "unknown key"},
       {"parameters.a-b=1", "rename"},
       {"parameters.a=log(0)", "not a finite"},
       {"smoothing={every: 1, kernel: [0.5, 0.5]}", "odd"},
       {"smoothing={every: 1, kernel: [0.2, 0.5, 0.3]}", "symmetric"},
       {"smoothing={every: 1, kernel: [1, 2, 1]}", "sum to 4"},
       {"smoothing={every: 1, kernel: [1/3, 1/3, 1/3]}", "response"},
       {"smoothing={every: 1, kernel: [[1]]}", "2-D"},
       {"smoothing={every: 1, edge: wrap}", "unknown key"},
       {"smoothing={every: 1, order: 1000}", "out of range"},
       {"time.step=1e-9", "time.step: 1e-09 s would come"},
       {"output.every=1e-6", "make it at least"},
       {"output.variables=[u1, u1]", "twice"},
       {"output.variables=[]", "something in it"},
       {"output.stations.A=[1]", "name: [x, y]"}}));
  CAPTURE(assignment);
  CHECK_THROWS_WITH(plane_with({assignment}), mentions(message));
}

TEST_CASE("a bad sphere is refused") {
  const auto [assignment, message] = GENERATE(
      table<std::string, std::string>({{"grid.lat=[0, 90]", "pole"},
                                       {"grid.lat=[31, 18]", "south edge first"},
                                       {"grid.lon=[-80, -98]", "west edge first"},
                                       {"grid.lon=[-180, 270]", "360"},
                                       {"grid.lon=[-98, -80.2]", "end it at -80"},
                                       {"grid.lat={1: 31}", "two numbers"},
                                       {"grid.lon=[-98W, -80W]", "both a minus sign and a hemisphere"},
                                       {"grid.lat=[18, 19]", "spans 2 cells"},
                                       {"grid.resolution=1e-300", "must span"},
                                       {"grid.f0=1e-4", "only applies on a plane"},
                                       {"boundaries={south: periodic, north: periodic}", "on a sphere"},
                                       {"initial.u1=x", "'x' is unknown"},
                                       {"output.stations.A=[29N, 94W]", "longitude first"}}));
  CHECK_THROWS_WITH(plane_with({on_a_sphere, assignment}), mentions(message));
}

TEST_CASE("the reference page matches the table of keys", "[reference]") {
  const auto file = source_folder() / "docs/reference/configuration.md";
  const std::string fresh = refreshed_reference(contents_of(file));
  if (std::getenv("SWSIM_UPDATE_DOCS") != nullptr) {
    std::ofstream(file) << fresh;
  }
  INFO("docs/reference/configuration.md is stale; run: SWSIM_UPDATE_DOCS=1 build/test_config '[reference]'");
  const bool up_to_date = contents_of(file) == fresh;
  CHECK(up_to_date);
}

TEST_CASE("the examples on the reference page are valid") {
  const std::string page = contents_of(source_folder() / "docs/reference/configuration.md");
  const std::string fence = "```yaml\n";
  int examples = 0;
  for (auto start = page.find(fence); start != std::string::npos;
       start = page.find(fence, start), ++examples) {
    start += fence.size();
    const std::string example = page.substr(start, page.find("```", start) - start);
    CHECK_NOTHROW(parsed(example.starts_with("grid") ? example : plane_config + example, {"time.start="}));
  }
  CHECK(examples > 0);
}
