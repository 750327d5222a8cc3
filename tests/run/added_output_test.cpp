// Output that --resume adds, and --branch. Neither may change a bit of the solution.
#include <algorithm>
#include <cmath>

#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

bool all_gaps(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return std::isnan(value); });
}

/// The records from this time on.
Records from(double time_s, Records records) {
  records.erase(records.begin(), records.lower_bound(time_s));
  return records;
}

}  // namespace

TEST_CASE_METHOD(BasinRun,
                 "a resumed run adds variables and stations, which have gaps in the earlier records") {
  const std::string format = GENERATE("--set output.format=classic ", "--set output.format=netcdf4 ");
  const std::string all = "--set 'output.variables=[eta1, u1, hu1, eta1_max]' ";
  REQUIRE(basin(format + all + "-o whole.nc") == 0);
  REQUIRE(
      basin(format +
            "--set time.duration=1h --set 'output.variables=[u1, eta1_max]' --set output.stations.Deep=") ==
      0);
  REQUIRE(basin(format + all + "--resume --set time.duration=100min") == 0);
  REQUIRE(basin(format + all + "--resume") == 0);

  CHECK(from(3601, records_of(folder / "basin.nc")) == from(3601, records_of(folder / "whole.nc")));
  CHECK(from(3601, records_of(folder / "basin.diag.nc")) == from(3601, records_of(folder / "whole.diag.nc")));
  const auto snapshots = open("basin.nc");
  CHECK(snapshots.read<float>("u1") == open("whole.nc").read<float>("u1"));
  CHECK(all_gaps(snapshots.read("eta1", {3})));
  CHECK(snapshots.variable("hu1").has_gaps);
  CHECK(all_gaps(snapshots.read("hu1", {0})));

  const auto series = open("basin.diag.nc");
  CHECK(series.read_labels("station_name") == std::vector<std::string>{"Deep", "Écueil"});
  CHECK(std::isnan(series.read("station_eta1", {6}).front()));
  CHECK(series.read("station_eta1", {6}).back() == open("whole.diag.nc").read("station_eta1", {6}).back());
}

TEST_CASE_METHOD(BasinRun, "a run that had no stations gains some") {
  REQUIRE(basin("--set time.duration=1h --set output.stations=") == 0);
  REQUIRE(basin("--resume") == 0);
  CHECK(all_gaps(open("basin.diag.nc").read("station_eta1", {6})));
  CHECK(from(3601, records_of(folder / "basin.diag.nc")) ==
        from(3601, records_of(unbroken().folder / "basin.diag.nc")));
}

TEST_CASE_METHOD(BasinRun, "a station that moves is refused") {
  take_output_of(unbroken().folder.path());
  CHECK(basin("--resume --set time.duration=3h --set 'output.stations.Deep=[55 km, 45 km]'") == 2);
  CHECK_THAT(output, mentions("output.stations.Deep has changed"));
}

TEST_CASE_METHOD(BasinRun,
                 "a branch carries on with the same bits in new files, and leaves its parent alone") {
  REQUIRE(basin("-o parent.nc --set time.duration=44min") == 0);
  const auto parent = contents_of(folder / "parent.checkpoint.nc");
  REQUIRE(basin("--branch parent.nc --resume --set time.duration=1h") == 0);
  REQUIRE(basin("--branch parent.nc --resume") == 0);
  CHECK(open("basin.nc").read("time") == std::vector<double>{2640, 3600, 4800, 6000, 7200});
  for (const char* const name : {"basin.nc", "basin.diag.nc"}) {
    CHECK(from(2641, records_of(folder / name, false)) ==
          from(2641, records_of(unbroken().folder / name, false)));
  }
  CHECK(records_of(folder / "basin.nc").at(2640) == records_of(folder / "parent.nc").at(2640));
  CHECK(contents_of(folder / "parent.checkpoint.nc") == parent);
}

TEST_CASE_METHOD(BasinRun, "a branch may change the physics, and fan out into an ensemble") {
  REQUIRE(basin("-o parent.nc --set time.duration=1h") == 0);
  REQUIRE(basin("--branch parent.checkpoint.nc --set 'ensemble.vary={physics.viscosity: [100, 300]}'") == 0);
  const auto whole = records_of(unbroken().folder / "basin.nc");
  CHECK(records_of(folder / "basin/member_0000.nc") == from(3600, whole));
  CHECK(records_of(folder / "basin/member_0001.nc").at(3600) == whole.at(3600));
  CHECK(records_of(folder / "basin/member_0001.nc").at(7200) != whole.at(7200));

  // From an ensemble, each member follows the one of its number.
  REQUIRE(basin("--branch basin.nc -o next.nc --set time.duration=3h --set "
                "'ensemble.vary={physics.viscosity: [50, 50]}'") == 0);
  CHECK(records_of(folder / "next/member_0001.nc").at(7200) ==
        records_of(folder / "basin/member_0001.nc").at(7200));
}

TEST_CASE_METHOD(BasinRun, "a branch that cannot be an exact copy is refused") {
  REQUIRE(basin("-o parent.nc --set time.duration=1h") == 0);
  const auto before = fingerprints();
  for (const auto& [options, cause] :
       {std::pair{"--set layers.upper_thickness=90", "layers.upper_thickness was"},
        std::pair{"--set time.duration=1h", "Give a longer duration"},
        std::pair{"--set physics.viscosity=1e6 --set time.step=auto", "stability limit"},
        std::pair{"--set 'ensemble={members: 2, perturb: {eta1: {amplitude: 1, length: 3e4}}}'",
                  "ensemble.perturb"},
        std::pair{"-o parent.nc --overwrite", "it is an input"}}) {
    CHECK(basin(std::string("--branch parent.nc ") + options) == 2);
    CHECK_THAT(output, mentions(cause));
  }
  CHECK(basin("--branch absent.nc") == 2);
  CHECK(fingerprints() == before);
}
