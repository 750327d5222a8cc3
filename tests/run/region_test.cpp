// `output.region`, and nests in what it leaves.
#include <algorithm>

#include "sim/config/config.hpp"
#include "sim/io/output/map_window.hpp"
#include "tests/ensemble/same_statistics.hpp"
#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

/// Its window is columns 4 to 11 of rows 3 to 9.
const std::string with_region = "--set 'output.region=[50 km, 110 km, 40 km, 90 km]' ";
const std::string as_parent = "--set output.every=2min --set forcing.tau_x= ";

void write_nest(const BasinRun& run) {
  run.folder.write("nest.yaml", R"(
grid: {nx: 18, ny: 15, dx: 10/3 km, origin: [50 km, 40 km], f0: 1e-4}
bathymetry: {depth: 400}
layers: {upper_thickness: 100 m, density: [1020, 1028]}
physics: {viscosity: 100, quadratic_drag: 0.0025}
boundaries: {parent: basin.nc, sponge_width: 3}
forcing: {interval: 1 min}
time: {duration: 30 min, step: 10 s}
output: {every: 15 min, variables: [eta1, u2, tau_x]}
)");
}

/// Of every map of `part`, in all its records.
void check_is_window_of(const OutputReader& part, const OutputReader& whole) {
  for (const ResultVariable& map : part.variables()) {
    if (map.shape.size() < 2 || !(map.dimensions.back() == "x" || map.dimensions.back() == "x_u")) {
      continue;
    }
    const auto& shape = whole.variable(map.name).shape;
    const std::size_t rows = shape.end()[-2] - 5;
    const std::size_t width = shape.back() - 8;
    std::vector<float> expected;
    for (std::size_t n = 0; const float value : whole.read<float>(map.name)) {
      const std::size_t i = n % shape.back();
      const std::size_t j = n++ / shape.back() % shape.end()[-2];
      if (i >= 4 && i < 4 + width && j >= 3 && j < 3 + rows) {
        expected.push_back(value);
      }
    }
    CAPTURE(map.name);
    CHECK(part.read<float>(map.name) == expected);
  }
  CHECK(part.read("x").front() == 45e3);
  CHECK(part.read("y").back() == 95e3);
}

}  // namespace

TEST_CASE("a window spans its region with cell centres, on any side of the date line") {
  const auto window = [](const std::string& lon, const std::string& region) {
    const Settings settings =
        parse_config(fmt::format("{{grid: {{lon: [{}], lat: [0, 20], resolution: 1}}, bathymetry: {{depth: "
                                 "9}}, time: {{duration: 1 h}}, output: {{region: [{}]}}}}",
                                 lon, region),
                     "window.yaml");
    CHECK(parse_config(resolved_config(settings), "window.yaml").output.region == settings.output.region);
    return output_window(settings, Grid(settings));
  };
  CHECK(window("260, 280", "96W, 93W, 5, 7.5") == CellBox{3, 8, 4, 8});
  CHECK(window("170, -170", "178.6, -178.6, -5, 30") == CellBox{8, 12, 0, 20});
  CHECK(window("0, 360", "-5, 5, 5, 7.5") == CellBox{0, 360, 4, 8});
  CHECK_THROWS_WITH(window("260, 280", "0, 5, 5, 7"),
                    mentions("output.region") && mentions("outside the grid"));
  CHECK_THROWS_WITH(window("260, 280", "-93, -96, 5, 7"), mentions("in that order"));
}

TEST_CASE_METHOD(BasinRun, "maps cover only output.region, also after a resume, and series are as before") {
  const std::string all =
      "--set 'output.means={every: 30 min, variables: [eta1, hu1]}' --set time.duration=7h --set "
      "forcing.cyclone.delay=1h "
      "--set 'output.harmonics={constituents: [M4], after: 0, variables: [eta1, hv1]}' ";
  REQUIRE(basin(all + "-o whole.nc") == 0);
  REQUIRE(basin(all + with_region + "--set time.duration=400min") == 0);
  CHECK(basin(all + "--resume") == 2);
  CHECK_THAT(output, mentions("output.region was"));
  REQUIRE(basin(all + with_region + "--resume") == 0);
  for (const std::string ending : {".nc", ".mean.nc", ".harmonics.nc"}) {
    check_is_window_of(open("basin" + ending), open("whole" + ending));
  }
  CHECK(open("basin.diag.nc").read("station_eta1") == open("whole.diag.nc").read("station_eta1"));
  CHECK(open("basin.harmonics.nc").read("station_eta1_M4_phase") ==
        open("whole.harmonics.nc").read("station_eta1_M4_phase"));
  CHECK(run("swsim plot basin.nc --var eta1 -o map.png") == 0);
}

TEST_CASE_METHOD(BasinRun, "a nest is the same in its parent's region as in the whole, and must lie in it") {
  write_nest(*this);
  REQUIRE(basin(as_parent + with_region) == 0);
  REQUIRE(basin(as_parent + "-o whole.nc") == 0);
  REQUIRE(run("swsim nest.yaml && swsim nest.yaml -o in_whole.nc --set boundaries.parent=whole.nc") == 0);
  const Field in_whole = open("in_whole.nc").read("eta1");
  CHECK(std::ranges::equal(open("nest.nc").read("eta1"), in_whole,
                           [](double a, double b) { return std::abs(a - b) < 1e-6; }));
  CHECK(run("swsim nest.yaml -o wide.nc --set grid.nx=24") == 2);
  CHECK_THAT(output, mentions("beyond the parent's output.region"));
}

TEST_CASE_METHOD(BasinRun, "each member of a nest follows that of its parent, with its storm") {
  write_nest(*this);
  REQUIRE(basin(as_parent + with_region +
                "--set 'ensemble={members: 3, vary: {forcing.cyclone.shift_y: {normal: [0, 20 km]}}}'") == 0);
  REQUIRE(run("swsim nest.yaml --set time.duration=15min && swsim nest.yaml --resume && swsim stats nest") ==
          0);
  CHECK_THAT(output, !mentions("parent's members differ"));
  REQUIRE(run("swsim nest.yaml -o alone.nc --set boundaries.parent=basin/member_0002.nc") == 0);
  CHECK(records_of(folder / "nest/member_0002.nc") == records_of(folder / "alone.nc"));
  CHECK(open("nest/member_0002.nc").read("tau_x") != open("nest/member_0000.nc").read("tau_x"));
  REQUIRE(run("swsim nest.yaml -o lean.nc --set ensemble.keep=statistics") == 0);
  CHECK(differing_statistics(folder / "lean.nc", folder / "nest.nc", true).empty());

  CHECK(run("swsim nest.yaml --dry-run --set forcing.tau_x=0.1") == 0);
  CHECK_THAT(output, mentions("parent's members differ in forcing.cyclone.shift_y"));
  CHECK(run("rm basin/member_0001.nc && swsim nest.yaml --dry-run") == 2);
  CHECK_THAT(output, mentions("member_0001.nc is missing"));
}
