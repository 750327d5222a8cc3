// The files of means and harmonics, through resumes, extensions, branches and ensembles.
#include <algorithm>
#include <cmath>
#include <csignal>

#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

// Few samples, so that a checkpoint falls between two of them.
const std::string means =
    "--set 'output.means={every: 30 min, samples: 8, variables: [eta1, eke2, hu1, tau_x]}' ";
const std::string harmonics = "--set 'output.harmonics={constituents: [M4], after: 1 h}' ";

std::vector<float> m4_of(const ResultFile& file) { return file.read<float>("eta1_M4_amplitude"); }

}  // namespace

TEST_CASE_METHOD(BasinRun,
                 "means have CF bounds, and a period cut short is made whole when the run goes on") {
  REQUIRE(basin(means + "-o whole.nc") == 0);
  CHECK(records_of(folder / "whole.nc") == records_of(unbroken().folder / "basin.nc"));
  CHECK(open("whole.mean.nc").read("time") == std::vector<double>{900, 2700, 4500, 6300});
  CHECK(open("whole.mean.nc").text_attribute("cell_methods", "eke2") == "time: mean");

  REQUIRE(basin(means + "--set time.duration=44min --set output.format=netcdf4") == 0);
  CHECK(open("basin.mean.nc").read("time_bounds") == std::vector<double>{0, 1800, 1800, 2640});
  REQUIRE(basin(means + "--resume", with_fault(SIGKILL, {"basin.checkpoint.nc.partial", 2})) ==
          128 + SIGKILL);
  REQUIRE(basin(means + "--resume") == 0);
  CHECK(records_of(folder / "basin.mean.nc") == records_of(folder / "whole.mean.nc"));

  const auto before = fingerprints();
  CHECK(basin(means + "--resume") == 0);
  CHECK(basin(means + "--resume --set time.duration=3h --set output.means.every=1h") == 2);
  CHECK_THAT(output, mentions("output.means has other periods"));
  CHECK(fingerprints() == before);
  REQUIRE(basin("--overwrite") == 0);
  CHECK_FALSE(exists(folder / "basin.mean.nc"));
}

TEST_CASE_METHOD(BasinRun,
                 "a resumed run begins means and harmonics, as if it had been told to begin them then") {
  const std::string all =
      means + harmonics +
      "--set output.means.after=1h --set time.duration=9h --set forcing.cyclone.delay=3h ";
  REQUIRE(basin(all + "-o whole.nc") == 0);
  REQUIRE(basin(all + "--set output.means= --set output.harmonics= --set time.duration=1h") == 0);
  const std::string added = all + "--resume --set output.means.after=0 --set output.harmonics.after=0 ";
  CHECK(basin(added + "--set time.duration=7h") == 2);
  CHECK_THAT(output, mentions("window of 6.21 h") && mentions("from 60 min on"));
  REQUIRE(basin(added + "--set time.duration=8h") == 0);
  REQUIRE(basin(added) == 0);
  for (const std::string suffix : {".nc", ".mean.nc"}) {
    CHECK(records_of(folder / ("basin" + suffix)) == records_of(folder / ("whole" + suffix)));
  }
  const auto constants = open("basin.harmonics.nc");
  CHECK(m4_of(constants) == m4_of(open("whole.harmonics.nc")));
  CHECK(constants.read("analysis_start").front() == 3600);
  CHECK(constants.read("station_eta1_M4_amplitude").front() > 0.01);
  CHECK_THAT(constants.read("station_eta1_M4_phase").front(),
             WithinRel(constants.read("eta1_M4_phase", {4}).at(7), 1e-6));
}

TEST_CASE_METHOD(BasinRun, "a variable that joins the means in mid-period has a gap for that period") {
  REQUIRE(basin(means + "--set time.duration=44min --set 'output.means.variables=[eke2, hu1, tau_x]'") == 0);
  REQUIRE(basin(means + "--resume") == 0);
  REQUIRE(basin(means + "-o whole.nc") == 0);
  const auto file = open("basin.mean.nc");
  CHECK(file.read<float>("eke2") == open("whole.mean.nc").read<float>("eke2"));
  CHECK(std::ranges::all_of(file.read("eta1", {1}), [](double value) { return std::isnan(value); }));
  CHECK(records_of(folder / "basin.mean.nc").at(4500) == records_of(folder / "whole.mean.nc").at(4500));
}

TEST_CASE_METHOD(BasinRun, "a branch carries on its parent's means, unless it changes the solution") {
  REQUIRE(basin(means + "-o parent.nc --set time.duration=44min") == 0);
  REQUIRE(basin(means + "--branch parent.nc -o same.nc") == 0);
  CHECK(open("same.mean.nc").read("time_bounds", {0}) == std::vector<double>{1800, 3600});
  REQUIRE(basin(means + "--branch parent.nc -o other.nc --set physics.viscosity=50") == 0);
  CHECK(open("other.mean.nc").read("time_bounds", {0}) == std::vector<double>{2640, 3600});
}
