// What a run prints and writes.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/config/config.hpp"
#include "sim/core/text_file.hpp"
#include "sim/core/version.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_writer.hpp"
#include "sim/io/output/record_file.hpp"
#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

using Names = std::vector<std::string>;

// Of basin.yaml.
constexpr std::size_t columns = 16;
constexpr std::size_t island_cell = columns + 1;
constexpr std::size_t shelf_cell = 2 * columns + 14;
constexpr std::size_t deep_cell = 4 * columns + 7;

void check_variables(const OutputReader& file, std::string_view names, const Names& dimensions, bool single) {
  for (const auto name : split(names, ' ')) {
    CAPTURE(name);
    const auto& variable = file.variable(std::string(name));
    CHECK(variable.dimensions == dimensions);
    CHECK(variable.single_precision == single);
    CHECK_FALSE(variable.units.empty());
    CHECK(variable.long_name != variable.name);
  }
}

}  // namespace

TEST_CASE("a run says what it understood and what it wrote, and leaves just its three files") {
  for (const char* const part : {"16 x 12 cells", "183 wet cells", "deformation radius", "40 s, as given",
                                 "device", "100%", "volume drift", "entrained volume", "basin.diag.nc"}) {
    CHECK_THAT(unbroken().output, mentions(part));
  }
  CHECK_THAT(unbroken().output, !mentions("\r"));  // a log gets plain lines
  CHECK(unbroken().files() ==
        std::set<std::string>{"basin.checkpoint.nc", "basin.diag.nc", "basin.nc", "basin.yaml"});
}

TEST_CASE("each file says where it came from, and its config is valid as input") {
  const std::string name = GENERATE("basin.nc", "basin.diag.nc", "basin.checkpoint.nc");
  const auto file = unbroken().open(name);
  CHECK(contents_of(file.path()).starts_with("CDF\x02"));
  CHECK(file.text_attribute("Conventions").value_or("") == "CF-1.8");
  CHECK(file.text_attribute("swsim_version").value_or("") == version());
  CHECK(file.number_attribute("swsim_format").value_or(0) == file_format_version);
  CHECK(file.number_attribute("time_step").value_or(0) == 40);
  CHECK_THAT(unbroken().output, mentions(file.text_attribute("device").value_or("no such attribute")));
  CHECK((parse_config(file.text_attribute("swsim_config").value_or(""), "elsewhere.yaml") ==
         load_config(unbroken().folder / "basin.yaml")));
}

TEST_CASE("snapshots hold every variable on its own points, with gaps where its layer is absent") {
  const auto file = unbroken().open("basin.nc");
  check_variables(
      file,
      "eta1 eta2 h1 h2 u1 v1 u2 v2 speed1 speed2 vorticity1 vorticity2 pv1 pv2 tau_x tau_y pressure "
      "eta1_max",
      {"time", "y", "x"}, true);
  check_variables(file, "hu1 hu2", {"time", "y", "x_u"}, true);
  check_variables(file, "hv1 hv2", {"time", "y_v", "x"}, true);
  check_variables(file, "depth", {"y", "x"}, true);
  CHECK(file.variable("time").units == "seconds since 2000-01-01 00:00:00");
  CHECK(file.read("time") == std::vector<double>{0, 1200, 2400, 3600, 4800, 6000, 7200});
  CHECK(file.read("x").front() == 5e3);
  CHECK(file.read("x_u").back() == 160e3);
  CHECK(file.read("y_v").back() == 120e3);

  const auto last = [&](const char* name, std::size_t index) { return file.read(name, {6}).at(index); };
  CHECK(std::isnan(last("eta1", island_cell)));
  CHECK(std::isnan(last("eta2", shelf_cell)));
  CHECK(last("hv1", island_cell) == 0);
  CHECK_THAT(last("h1", shelf_cell) - last("eta1", shelf_cell), WithinAbs(40, 1e-4));
  CHECK_THAT(last("h1", deep_cell) + last("h2", deep_cell) - last("eta1", deep_cell), WithinAbs(400, 1e-3));
  CHECK_THAT(last("speed2", deep_cell),
             WithinRel(std::hypot(last("u2", deep_cell), last("v2", deep_cell)), 1e-5));
  CHECK_THAT(last("pv1", deep_cell),
             WithinRel((1e-4 + last("vorticity1", deep_cell)) / last("h1", deep_cell), 1e-5));
}

TEST_CASE("time series agree with the snapshots of the same time") {
  const auto series = unbroken().open("basin.diag.nc");
  const auto snapshots = unbroken().open("basin.nc");
  check_variables(
      series,
      "volume1 volume2 mass volume_drift kinetic_energy potential_energy energy eta1_rms eta2_rms "
      "eta1_mean_abs eta2_mean_abs max_speed min_thickness1 min_thickness2 courant entrained_volume",
      {"time"}, false);
  REQUIRE(series.read("time").size() == 13);
  const auto last = [&](const char* name) { return series.read(name).back(); };
  auto upper_m = snapshots.read("h1", {6});
  std::erase_if(upper_m, [](double value) { return std::isnan(value); });
  CHECK_THAT(last("volume1"), WithinRel(1e8 * std::accumulate(upper_m.begin(), upper_m.end(), 0.0), 1e-6));
  CHECK_THAT(last("min_thickness1"), WithinRel(std::ranges::min(upper_m), 1e-6));
  CHECK_THAT(last("mass"), WithinRel(1020 * last("volume1") + 1028 * last("volume2"), 1e-12));
  const double first_m3 = series.read("volume1").front() + series.read("volume2").front();
  CHECK_THAT(last("volume_drift"), WithinAbs((last("volume1") + last("volume2")) / first_m3 - 1, 1e-14));
  CHECK(last("entrained_volume") > 0);

  CHECK(series.read_labels("station_name") == Names{"Deep", "Écueil"});
  for (const std::string name : {"eta1", "eta2", "u1", "v1", "u2", "v2"}) {
    check_variables(series, "station_" + name, {"time", "station"}, false);
    CHECK(series.read("station_" + name, {12}).front() == snapshots.read(name, {6}).at(deep_cell));
  }
  CHECK(std::isnan(series.read("station_u2", {12}).back()));
}

TEST_CASE_METHOD(BasinRun, "a station on land moves to the nearest water, unless that is far") {
  const std::string shore = "--set 'bathymetry.depth=(y > 80e3) * 400' ";
  CHECK(basin(shore) == 2);
  CHECK_THAT(output, mentions("output.stations.Deep") && mentions("40 km away"));
  REQUIRE(basin(shore + "--set 'output.stations={Beach: [5e3, 79e3]}'") == 0);
  CHECK(open("basin.diag.nc").read("station_y") == std::vector{85e3});
}

TEST_CASE_METHOD(BasinRun, "how often output is written changes no bit") {
  REQUIRE(basin("--set output.every=40s --set output.diagnostics_every=40s --set output.checkpoint_every=") ==
          0);
  CHECK(open("basin.nc").read("time").size() == 181);
  unbroken().check_whole_records(*this, false);
}

TEST_CASE_METHOD(BasinRun, "an event between steps happens at the next, and the file holds the true time") {
  REQUIRE(basin("--set output.every=50s --set time.duration=170s") == 0);
  CHECK(open("basin.nc").read("time") == std::vector<double>{0, 80, 120, 160, 200});
}

TEST_CASE_METHOD(BasinRun, "netcdf4 output holds the same values, and can be extended") {
  REQUIRE(basin("--set output.format=netcdf4 --set time.duration=1h") == 0);
  REQUIRE(basin("--set output.format=netcdf4 --resume") == 0);
  CHECK(contents_of(folder / "basin.nc").starts_with("\x89HDF"));
  CHECK(contents_of(folder / "basin.diag.nc").starts_with("\x89HDF"));
  CHECK(open("basin.diag.nc").read_labels("station_name") == Names{"Deep", "Écueil"});
  CHECK(open("basin.nc").read("depth") == unbroken().open("basin.nc").read("depth"));
  check_same_output(unbroken());
}

TEST_CASE("a file whose record is over 4 GiB is CDF-5") {
  const ScratchFolder folder;
  const auto path = folder / "huge.nc";
  OutputWriter(path, {{},
                      {{record_dimension}, {"y", 40000}, {"x", 30000}},
                      {{"eta1", StoredType::float32, {record_dimension, "y", "x"}}}})
      .close();
  commit_files({path});
  CHECK(contents_of(path).starts_with("CDF\x05"));
}

TEST_CASE_METHOD(BasinRun, "--quiet prints nothing, and -o makes its folder") {
  REQUIRE(basin("--quiet -o 'années/first try.nc'") == 0);
  CHECK(output.empty());
  CHECK(records_of(folder / "années/first try.diag.nc") == records_of(unbroken().folder / "basin.diag.nc"));
}

TEST_CASE_METHOD(BasinRun, "--dry-run writes nothing, and prints a config that gives the same run") {
  REQUIRE(run("swsim basin.yaml --dry-run -o deep/down/basin.nc") == 0);
  for (const char* const part : {"#  step", "#  memory", "#  output"}) {
    CHECK_THAT(output, mentions(part));
  }
  CHECK(files() == std::set<std::string>{"basin.yaml"});
  REQUIRE(run("swsim basin.yaml --dry-run > resolved.yaml && swsim resolved.yaml") == 0);
  check_same_output(unbroken());
}

TEST_CASE_METHOD(BasinRun, "a run's snapshots serve another as depth, first state, weather and outside") {
  REQUIRE(basin("-o parent.nc --set output.every=40s") == 0);
  const std::string from_parent =
      "--set time.start=2000-01-01T01:00 --set 'bathymetry.depth={file: parent.nc, variable: depth}' "
      "--set 'initial.eta1={file: parent.nc, variable: eta1, time: 2000-01-01T01:00}' "
      "--set 'initial.eta2={file: parent.nc, variable: eta2, time: last}' "
      "--set 'boundaries.outside.eta1={file: parent.nc, variable: eta1}' "
      "--set 'forcing.tau_x={file: parent.nc, variable: tau_x}' --set forcing.interval=10min ";
  REQUIRE(basin(from_parent + "--set time.duration=1h") == 0);
  const auto parent = open("parent.nc");
  const auto child = open("basin.nc");
  CHECK(child.read("depth") == parent.read("depth"));
  CHECK_THAT(child.read("eta1", {0}).at(shelf_cell),
             WithinRel(parent.read("eta1", {90}).at(shelf_cell), 1e-6));
  CHECK_THAT(child.read("eta2", {0}).at(deep_cell),
             WithinRel(parent.read("eta2", {180}).at(deep_cell), 1e-6));

  BasinRun moved;  // streamed files are taken up where they were left, and from another folder
  REQUIRE(basin(from_parent + "--set time.duration=20min --overwrite -o " +
                (moved.folder / "basin.nc").string()) == 0);
  copy(folder / "parent.nc", moved.folder.path());
  REQUIRE(moved.basin(from_parent + "--set time.duration=1h --resume") == 0);
  moved.check_same_output(*this);

  CHECK(basin(from_parent + "--overwrite") == 2);
  CHECK_THAT(output, mentions("does not cover the period"));
}
