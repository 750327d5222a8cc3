// The files of means, harmonics and drifters, through resumes, extensions, branches and ensembles.
#include <algorithm>
#include <cmath>
#include <csignal>

#include "tests/ensemble/same_statistics.hpp"
#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

// Few samples, so that a checkpoint falls between two of them.
const std::string means =
    "--set 'output.means={every: 30 min, samples: 8, variables: [eta1, eke2, hu1, tau_x]}' ";
const std::string harmonics = "--set 'output.harmonics={constituents: [M4], after: 1 h}' ";

const std::string oil =
    "--set 'drifters.oil={at: [75 km, 45 km], radius: 4 km, count: 5, start: 10 min, duration: 40 min, "
    "windage: 0.03, diffusivity: 100}' ";

std::vector<float> m4_of(const OutputReader& file) { return file.read<float>("eta1_M4_amplitude"); }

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

TEST_CASE_METHOD(BasinRun,
                 "drifters have the same paths whenever records are written, and in a resumed run") {
  REQUIRE(basin(oil + "-o whole.nc") == 0);
  CHECK(
      first_difference(records_of(unbroken().folder / "basin.nc"), records_of(folder / "whole.nc")).empty());
  REQUIRE(basin(oil + "--set time.duration=30min --set output.drifters_every=80s") == 0);
  REQUIRE(basin(oil + "--resume") == 0);
  CHECK(first_difference(records_of(folder / "whole.drifters.nc"), records_of(folder / "basin.drifters.nc"))
            .empty());
  CHECK(first_difference(records_of(folder / "whole.nc"), records_of(folder / "basin.nc")).empty());

  const auto paths = open("whole.drifters.nc");
  CHECK(paths.read("release_time") == std::vector<double>{600, 1200, 1800, 2400, 3000});
  const auto at_20_min = paths.read("x", {1});
  CHECK((std::abs(at_20_min[1] - 75e3) < 5e3 && std::isnan(at_20_min[2])));
}

TEST_CASE_METHOD(BasinRun, "a resumed run adds a release, and leaves the others their paths") {
  const std::string raft = "--set 'drifters.raft={at: [5 km, 5 km], count: 2}' ";
  REQUIRE(basin(oil + "-o whole.nc") == 0);
  REQUIRE(basin("--set time.duration=2min") == 0);
  REQUIRE(basin(oil + "--resume --set time.duration=46min") == 0);
  REQUIRE(basin(raft + oil + "--resume") == 0);
  CHECK_THAT(output, mentions("drifters.raft lies on land, and was moved to x = 155 km"));
  const auto paths = open("basin.drifters.nc");
  CHECK(paths.read_labels("release_name") == std::vector<std::string>{"raft", "oil"});
  CHECK(paths.read("release") == std::vector<double>{0, 0, 1, 1, 1, 1, 1});
  CHECK(paths.read("release_time").front() == 2760);
  const auto last = paths.read("x", {paths.record_count() - 1});
  CHECK(std::vector(last.begin() + 2, last.end()) == open("whole.drifters.nc").read("x", {6}));
  CHECK_THAT(last.front(), WithinAbs(155e3, 3e3));
  CHECK((std::isnan(paths.read("x", {1}).front()) && paths.read("x", {1}).at(2) > 0));

  CHECK(basin(raft + oil + "--resume --set time.duration=3h --set drifters.oil.count=6") == 2);
  CHECK_THAT(output, mentions("drifters.oil has changed"));
  REQUIRE(basin(oil + "--branch basin.nc -o next.nc --set time.duration=3h --set drifters.oil.count=6") == 0);
  CHECK(std::ranges::count(open("next.nc").read("drifter_passage", {0}), 1) == 1);
}

TEST_CASE_METHOD(BasinRun,
                 "members gather the same in any batch, and their drifters give a chance of passing") {
  const std::string all =
      oil + means +
      "--set 'ensemble.vary={drifters.oil.windage: [0, 0.5, 0.5]}' --set drifters.oil.radius=0 ";
  REQUIRE(basin(all) == 0);
  REQUIRE(basin(all + "-o single.nc --batch 1") == 0);
  for (const std::string file : {"member_0002.drifters.nc", "member_0002.mean.nc", "member_0002.nc"}) {
    CHECK(records_of(folder / "basin" / file) == records_of(folder / "single" / file));
  }
  CHECK(open("basin/member_0001.drifters.nc").read("x", {6}) !=
        open("basin/member_0002.drifters.nc").read("x", {6}));
  const auto chance = open("basin.nc").read("drifter_passage_mean", {6});
  CHECK(chance.at(4 * 16 + 7) == 1);
  CHECK(std::ranges::any_of(chance, [](double value) { return std::abs(value - 2.0 / 3) < 1e-6; }));
}

TEST_CASE_METHOD(BasinRun, "an ensemble has statistics of its members' means and tidal constants") {
  const std::string all =
      means + harmonics + "--set time.duration=8h --set 'ensemble.vary={forcing.cyclone.delay: [0, 1 h]}' ";
  REQUIRE(basin(all) == 0);
  const auto both = [&](const std::string& kind, const std::string& name,
                        const std::vector<std::size_t>& record = {}) {
    return std::array{open("basin/member_0000." + kind + ".nc").read(name, record),
                      open("basin/member_0001." + kind + ".nc").read(name, record)};
  };
  CHECK(open("basin.mean.nc").read("time_bounds") == both("mean", "time_bounds")[0]);
  const auto level_m = both("mean", "eta1", {3});
  const auto mean_level_m = open("basin.mean.nc").read("eta1_mean", {3});
  const auto phase_deg = both("harmonics", "eta1_M4_phase");
  const auto mean_phase_deg = open("basin.harmonics.nc").read("eta1_M4_phase_mean");
  int across_zero = 0;
  for (std::size_t cell = 0; cell < mean_level_m.size(); ++cell) {
    if (!std::isnan(level_m[0][cell])) {
      CHECK_THAT(mean_level_m[cell], WithinAbs((level_m[0][cell] + level_m[1][cell]) / 2, 1e-6));
      const double apart_deg = phase_deg[1][cell] - phase_deg[0][cell];
      const double midway_deg = phase_deg[0][cell] + std::remainder(apart_deg, 360.0) / 2;
      CHECK_THAT(std::remainder(mean_phase_deg[cell] - midway_deg, 360.0), WithinAbs(0, 1e-3));
      across_zero += std::abs(apart_deg) > 180 ? 1 : 0;
    }
  }
  CHECK(across_zero > 0);

  remove(folder / "basin/member_0001.mean.nc");
  CHECK(run("swsim stats basin") == 0);
  CHECK_THAT(output, mentions("basin.mean.nc is not written") && mentions("member_0001.mean.nc"));
  REQUIRE(basin("--overwrite --set ensemble.members=2") == 0);
  CHECK_FALSE(exists(folder / "basin.harmonics.nc"));
}

TEST_CASE_METHOD(BasinRun,
                 "a resumed ensemble adds output with its settings, and has no statistics of it before") {
  const std::string two = "--set ensemble.members=2 ";
  REQUIRE(basin(two + "--set time.duration=1h --set 'output.variables=[eta1]'") == 0);
  REQUIRE(basin(two + oil +
                "--resume --set 'output.variables=[eta1, eta1_max, arrival_time]' --set "
                "output.arrival_threshold=5cm --set 'ensemble.thresholds={eta1_max: [0]}' --set "
                "'ensemble.vary={drifters.oil.windage: [0, 0.1]}'") == 0);
  const auto statistics = open("basin.nc");
  const std::size_t cell = 4 * 16 + 7;
  CHECK(std::isnan(statistics.read("eta1_max_exceedance", {0}).at(cell)));
  CHECK(statistics.read("eta1_max_exceedance", {statistics.record_count() - 1}).at(cell) >= 0);
  CHECK(statistics.read("drifters_oil_windage") == std::vector<double>{0, 0.1});
}

TEST_CASE_METHOD(BasinRun, "a killed ensemble that keeps only statistics loses no finished batch") {
  const std::string lean = means +
                           "--batch 2 --set 'ensemble={members: 6, keep: statistics, vary: "
                           "{physics.viscosity: {uniform: [50, 500]}}}' ";
  REQUIRE(basin(lean + "-o whole.nc") == 0);
  for (const int signal : {SIGKILL, SIGTERM}) {
    CHECK(basin(lean + "--overwrite", with_fault(signal, {"batch_0004.nc.partial", 1})) ==
          (signal == SIGKILL ? 128 + SIGKILL : 75));
    REQUIRE(run("swsim stats basin -o so_far.nc") == 0);
    CHECK(open("so_far.nc").text_attribute("members_used") == "0-3");
    REQUIRE(basin(lean + "--resume") == 0);
    CHECK_THAT(output, mentions("6 of 6 members"));
    for (const std::string ending : {".nc", ".mean.nc"}) {
      CHECK(differing_statistics(folder / ("basin" + ending), folder / ("whole" + ending), false).empty());
    }
    CHECK_FALSE(exists(folder / "basin"));
  }
}

TEST_CASE_METHOD(BasinRun, "an ensemble that keeps only statistics branches from a single run") {
  const std::string branch = "--branch basin.nc --set 'ensemble.vary={physics.viscosity: [50, 200, 500]}' ";
  REQUIRE(basin("--set time.duration=45min") == 0);
  REQUIRE(basin(branch + "-o files.nc") == 0);
  REQUIRE(basin(branch + "-o lean.nc --set ensemble.keep=statistics --batch 2") == 0);
  CHECK(differing_statistics(folder / "lean.nc", folder / "files.nc", true).empty());
}
