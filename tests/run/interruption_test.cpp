// Runs that end early: by a signal, a kill, the disk or an instability.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <random>

#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

constexpr int full_disk = 0;
constexpr int killed = 128 + SIGKILL;
constexpr const char* as_netcdf4 = "--set output.format=netcdf4 --set time.duration=40min";

/// Strikes a fresh run at one of its writes, and resumes it. False if the run finished before that write.
bool survives_fault(int signal, const Write& write, const BasinRun& whole, const std::string& options = "") {
  CAPTURE(signal, write.files, write.number, options);
  BasinRun run;
  const int status = run.basin(options, with_fault(signal, write));
  CAPTURE(run.output);
  if (status == 0) {
    run.check_same_output(whole);
    return false;
  }
  CHECK(status == (signal == full_disk ? 1 : killed));
  if (signal == full_disk) {
    CHECK_THAT(run.output, mentions("cannot write basin.") && mentions("No space left"));
  }
  run.check_whole_records(whole);
  REQUIRE(run.basin(options + " --resume") == 0);
  run.check_same_output(whole);
  CHECK(run.files() == whole.files());
  return true;
}

void strike_throughout(int signal, const std::string& options, int stride) {
  BasinRun whole;
  REQUIRE(whole.basin(options) == 0);
  int strikes = 0;
  while (survives_fault(signal, {any_output, 1 + strikes * stride}, whole, options)) {
    ++strikes;
  }
  CHECK(strikes > 10);
  WARN(strikes << " strikes");
}

}  // namespace

TEST_CASE_METHOD(BasinRun, "a stop signal gives a checkpoint and status 75") {
  const int signal = GENERATE(SIGTERM, SIGINT, SIGUSR1, SIGUSR2);
  // It comes while the checkpoint at 25 min is written, and so after some steps, however slow the machine.
  REQUIRE(basin("", with_fault(signal, {"basin.checkpoint.nc.partial", 19})) == 75);
  CHECK_THAT(output, mentions("after a checkpoint"));
  CHECK(open("basin.checkpoint.nc").number_attribute("step").value_or(0) * 40 >=
        std::max(open("basin.diag.nc").read("time").back(), 40.0));
  CHECK(open("basin.nc").text_attribute("swsim_status").value_or("") == "partial");
  check_whole_records(unbroken());
}

TEST_CASE_METHOD(BasinRun,
                 "an ensemble resumes from a fault that comes as one batch ends and the next steps") {
  const std::string members =
      "--batch 1 --set output.checkpoint_every=100days --set 'ensemble.vary={physics.viscosity: [50, 200, "
      "500]}' ";
  REQUIRE(basin(members + "-o whole.nc") == 0);
  const auto [signal, status] = GENERATE(table<int, int>({{full_disk, 1}, {SIGKILL, killed}}));
  REQUIRE(basin(members, with_fault(signal, {"member_0000.checkpoint.nc.partial", 19})) == status);
  CHECK(open("basin/member_0000.nc").record_count() == open("whole/member_0000.nc").record_count());
  CHECK_FALSE(exists(folder / "basin.nc"));
  REQUIRE(basin(members + "--resume") == 0);
  for (const std::string file : {"member_0000.nc", "member_0001.diag.nc", "member_0002.nc"}) {
    CHECK(records_of(folder / "basin" / file) == records_of(folder / "whole" / file));
  }
}

TEST_CASE("after a kill, each counted record is whole, and --resume ends with the same bits") {
  // A file is called NAME.partial until it is whole. The later checkpoint replaces an earlier one.
  const Write write = GENERATE(Write{"basin.checkpoint.nc.partial", 2}, Write{"basin.diag.nc.partial", 3},
                               Write{"basin.nc", 4}, Write{"basin.diag.nc", 6},
                               Write{"basin.checkpoint.nc.partial", 19}, Write{"basin.nc", 10});
  CHECK(survives_fault(SIGKILL, write, unbroken()));
}

TEST_CASE("a full disk gives status 1 and names the file, and --resume ends with the same bits") {
  const Write write =
      GENERATE(Write{"basin.checkpoint.nc.partial", 2}, Write{"basin.nc", 5}, Write{"basin.diag.nc", 7});
  CHECK(survives_fault(full_disk, write, unbroken()));
}

TEST_CASE_METHOD(BasinRun,
                 "a disk that fills during the conversion to netcdf4 leaves the classic file whole") {
  const std::string name = GENERATE("basin.nc", "basin.diag.nc");
  CAPTURE(name);
  BasinRun whole;
  REQUIRE(whole.basin(as_netcdf4) == 0);
  REQUIRE(basin(as_netcdf4, with_fault(full_disk, {name + ".partial", 20})) == 1);
  CHECK_THAT(output, mentions("cannot write " + name) && mentions("No space left"));

  // All records are there, so the fault came after the last step, and within the conversion.
  CHECK(contents_of(folder / name).starts_with("CDF"));
  CHECK(records_of(folder / name) == records_of(whole.folder / name));

  REQUIRE(basin(as_netcdf4 + std::string(" --resume")) == 0);
  CHECK(contents_of(folder / name).starts_with("\x89HDF"));
  check_same_output(whole);
  CHECK(files() == whole.files());
}

TEST_CASE_METHOD(BasinRun, "a file-size limit gives status 1, and --resume ends with the same bits") {
  const std::string dense = "--set output.every=40s --set output.diagnostics_every=40s ";
  BasinRun whole;
  REQUIRE(whole.basin(dense) == 0);
  CHECK(basin(dense, "prlimit --fsize=2000000") == 1);
  CHECK_THAT(output, mentions("cannot write basin.nc: File too large"));
  CHECK(open("basin.nc").read("time").size() > 100);
  check_whole_records(whole);
  REQUIRE(basin(dense + "--resume") == 0);
  check_same_output(whole);
}

TEST_CASE_METHOD(BasinRun, "an --overwrite that is killed resumes as the new run") {
  REQUIRE(basin("--set physics.viscosity=50") == 0);
  int number = 1;
  while (open("basin.checkpoint.nc").number_attribute("step").value_or(0) > 0) {
    REQUIRE(basin("--overwrite", with_fault(SIGKILL, {any_output, number += 3})) == killed);
  }
  REQUIRE(number > 1);
  REQUIRE(basin("--resume") == 0);
  check_same_output(unbroken());
}

TEST_CASE_METHOD(BasinRun,
                 "an unstable run gives status 3, says where and when, and keeps its good records") {
  const auto [stress, symptom] = GENERATE(std::pair{"1000", "ran dry"}, std::pair{"1e38", "unstable"});
  const auto storm = fmt::format("--set 'forcing.tau_y=(t > 3000) * {}' ", stress);
  REQUIRE(basin(storm + "--quiet") == 3);
  CHECK_THAT(output,
             mentions(symptom) && mentions("2000-01-01T0") && mentions("x = ") && mentions("time.step"));
  const auto snapshots = open("basin.nc");
  CHECK(snapshots.text_attribute("swsim_status").value_or("") == "unstable");
  REQUIRE(snapshots.read("time").size() >= 3);
  CHECK(records_of(folder / "basin.nc").at(2400) == records_of(unbroken().folder / "basin.nc").at(2400));
  const auto upper_m = snapshots.read("h1");
  CHECK(std::ranges::count_if(upper_m, [](double value) { return value > 0 && value < 1e4; }) ==
        183 * std::ssize(snapshots.read("time")));
  CHECK(basin(storm + "--resume") == 3);
}

TEST_CASE("a kill at every single write", "[.][every-write]") { strike_throughout(SIGKILL, as_netcdf4, 1); }

TEST_CASE("a full disk at every single write", "[.][every-write]") {
  strike_throughout(full_disk, as_netcdf4, 1);
}

TEST_CASE("faults amid records that are large enough to be buffered in another way", "[.][every-write]") {
  const auto [grid, stride] = GENERATE(std::pair{"--set grid.nx=48 --set grid.ny=32", 3},
                                       std::pair{"--set grid.nx=192 --set grid.ny=128", 5});
  strike_throughout(GENERATE(SIGKILL, full_disk),
                    grid + std::string(" --set time.duration=80s --set output.every=40s"), stride);
}

TEST_CASE("100 kills at random times", "[.][random-kills]") {
  const std::string options = "--set time.duration=6h --set output.every=10min --resume";
  unbroken();  // builds the kernels
  BasinRun whole;
  const auto began = std::chrono::steady_clock::now();
  REQUIRE(whole.basin(options) == 0);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> delay_s(0.3 * wall.count(), wall.count());
  int runs = 0;
  for (int kills = 0; kills < 100; ++runs) {
    BasinRun run;
    int status = 0;
    while ((status = run.basin(options, fmt::format("timeout -s KILL {:.4f}", delay_s(random)))) == killed) {
      kills += exists(run.folder / "basin.checkpoint.nc") ? 1 : 0;
      run.check_whole_records(whole);
    }
    REQUIRE(status == 0);
    run.check_same_output(whole);
  }
  WARN("in " << runs << " runs");
}
