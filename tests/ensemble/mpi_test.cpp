// Ensembles under mpirun.
#include <fmt/core.h>

#include <algorithm>

#include "tests/ensemble/basin.hpp"
#include "tests/ensemble/same_statistics.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;
using test::BasinShell;
using test::count_in;
using test::mpirun;

namespace {

constexpr const char* sparse_output = " --set output.every=100days --set output.diagnostics_every=2days ";

/// Starts a run of centuries on two ranks, does `action` once both are stepping, and returns the job's
/// status.
int disturb_long_run(BasinShell& shell, const std::string& action) {
  return shell.run(mpirun(2) +
                   "sh -c 'echo $$ > pid${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; exec swsim basin.yaml" +
                   sparse_output + R"(--set time.duration=300years' & job=$!
      grows() { until [ -f $1 ]; do kill -0 $job && sleep 0.02 || return; done
                size=$(wc -c < $1); while [ $(wc -c < $1) -lt $((size + 1000)) ]; do kill -0 $job && sleep 0.02 || return; done; }
      grows basin/member_0000.diag.nc; grows basin/member_0001.diag.nc; )" +
                   action + "; wait $job");
}

double checkpoint_days(const BasinShell& shell, int number) {
  const auto file = shell.member("basin", number, ".checkpoint");
  return file.number_attribute("step").value() * file.number_attribute("time_step").value() / 86400;
}

}  // namespace

TEST_CASE("two ranks give the bits of one, and speak as one", "[mpi]") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml -o alone.nc") == 0);
  const auto warnings = count_in(shell.output, "warning");
  REQUIRE(shell.run(mpirun(2) + "swsim basin.yaml") == 0);
  CHECK_THAT(shell.output, mentions("over 2 ranks") && mentions("5 finished"));
  CHECK(count_in(shell.output, "warning") == warnings);
  shell.check_same_members("alone", "basin");
  CHECK(OutputReader(shell.folder / "basin.nc").read("hv2_mean") ==
        OutputReader(shell.folder / "alone.nc").read("hv2_mean"));
}

TEST_CASE("ranks pool the statistics that they have gathered", "[mpi]") {
  BasinShell shell;
  const std::string run = "swsim basin.yaml --set ensemble.keep=statistics ";
  REQUIRE(shell.run(run + "-o alone.nc && " + run + "--members 1-3") == 0);
  REQUIRE(shell.run(mpirun(2) + run + "--overwrite --batch 2") == 0);
  CHECK(test::differing_statistics(shell.folder / "basin.nc", shell.folder / "alone.nc", false).empty());
  CHECK_FALSE(exists(shell.folder / "basin"));
}

TEST_CASE("more ranks than members is fine, and the job has the status of an unstable member", "[mpi]") {
  BasinShell shell;
  CHECK(shell.run(mpirun(3) + "swsim basin.yaml --set ensemble.members=2 "
                              "--set 'ensemble.vary={parameters.tau0: [0.1, 900]}'") == 3);
  CHECK(OutputReader(shell.folder / "basin.nc").text_attribute("members_unstable") == "1");
}

TEST_CASE("one rank's refusal is the job's, and no rank writes", "[mpi]") {
  BasinShell shell;
  shell.folder.write("basin/member_0001.nc", "precious");
  CHECK(shell.run(mpirun(2) + "swsim basin.yaml") == 2);
  CHECK(count_in(shell.output, "member_0001.nc exists") == 1);
  CHECK_FALSE(exists(shell.folder / "basin/member_0000.nc"));

  CHECK(shell.run(mpirun(2) + "sh -c 'exec swsim basin.yaml -o run$OMPI_COMM_WORLD_RANK.nc'") == 2);
  CHECK_THAT(shell.output, mentions("--alone"));
}

TEST_CASE("a signal to one rank checkpoints all, and one process resumes with the same bits", "[mpi]") {
  BasinShell shell;
  REQUIRE(disturb_long_run(shell, "kill -USR1 $(cat pid1)") == 75);
  const auto [least, most] = std::minmax({checkpoint_days(shell, 0), checkpoint_days(shell, 1)});
  CHECK(least > 0);
  CHECK_FALSE(exists(shell.folder / "basin.nc"));

  const auto run = fmt::format("swsim basin.yaml {} --set time.duration={:.0f}days", sparse_output, most + 2);
  REQUIRE(shell.run(run + " --resume && " + run + " -o unbroken.nc") == 0);
  shell.check_same_members("unbroken", "basin");
}

TEST_CASE("a rank that cannot write ends the job, after the others have saved their work", "[mpi]") {
  BasinShell shell;
  CHECK(disturb_long_run(shell, "rm basin/member_0001.diag.nc") == 1);
  CHECK_THAT(shell.output, mentions("rank 1: cannot write basin/member_0001.diag.nc"));
  CHECK(checkpoint_days(shell, 0) > 0);
}
