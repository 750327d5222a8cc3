// Slabs under mpirun.
#include <random>

#include "tests/slabs/slab_shell.hpp"

using namespace swsim;
using test::mpirun;
using test::SlabShell;

namespace {

constexpr const char* long_run =
    "swsim torus.yaml --set forcing.tau_x=0.1 --set time.step=30 --set output.checkpoint_every=1h --set "
    "output.every=1h "
    "--set output.diagnostics_every=1h --set output.means= --set output.harmonics= ";

/// Starts a run of years on three ranks, does `action` some time after its first checkpoint, and returns the
/// job's status.
int disturb(SlabShell& shell, double delay_s, const std::string& action) {
  return shell.run(fmt::format(
      R"({} sh -c 'echo $$ > pid${{OMPI_COMM_WORLD_RANK:-$PMI_RANK}}; exec {} -o cut.nc --set time.duration=3years' & job=$!
      until [ -f cut.checkpoint.nc ]; do kill -0 $job && sleep 0.02 || break; done; sleep {}; {}; wait $job)",
      mpirun(3), long_run, delay_s, action));
}

/// One process takes the run a little past its checkpoint, and so does a run from the start.
void check_resumes(SlabShell& shell) {
  const double hours = OutputReader(shell.folder / "cut.checkpoint.nc").number("step") * 30 / 3600;
  const std::string run = fmt::format("{} --set time.duration={:.0f}h ", long_run, hours + 3);
  shell.succeeds(run + "-o cut.nc --resume && " + run + "-o one.nc");
  shell.check_same_bits("one", "cut");
}

}  // namespace

TEST_CASE("two and three ranks give the bits of one", "[mpi]") {
  const std::string config = GENERATE("coast.yaml", "torus.yaml");
  SlabShell shell;
  shell.succeeds(fmt::format("swsim {} -o one.nc", config));
  for (const int ranks : {2, 3}) {
    shell.succeeds(fmt::format("{} swsim {} -o cut.nc --overwrite", mpirun(ranks), config));
    CHECK_THAT(shell.output, mentions(fmt::format("{} slabs", ranks)));
    shell.check_same_bits("one", "cut");
  }
}

TEST_CASE("ranks share both the members and the rows of an ensemble", "[mpi]") {
  SlabShell shell;
  const std::string run =
      "swsim torus.yaml --batch 1 --set 'ensemble={vary: {physics.viscosity: [300, 400, 500]}}' ";
  shell.succeeds(run + "-o one.nc && " + mpirun(4) + run + "-o cut.nc --set compute.slabs=2");
  shell.check_same_bits("one", "cut");
}

TEST_CASE("a rank that is killed at any moment ends the job, and leaves a whole checkpoint", "[mpi]") {
  std::mt19937 random(26);  // the moments differ from run to run anyway
  for (int rank = 0; rank < 3; ++rank) {
    SlabShell shell;
    const int status = disturb(shell, std::uniform_real_distribution(0.0, 0.5)(random),
                               fmt::format("kill -9 $(cat pid{})", rank));
    CHECK((status != 0 && status != 124));
    check_resumes(shell);
  }
}

TEST_CASE("a signal to any rank stops all at one checkpoint", "[mpi]") {
  SlabShell shell;
  CHECK(disturb(shell, 0.1, "kill -USR1 $(cat pid2)") == 75);
  check_resumes(shell);
}

TEST_CASE("forcing that fails in the last slab's rows ends the job with one message and a checkpoint",
          "[mpi]") {
  SlabShell shell;
  CHECK(shell.run(mpirun(3) + long_run +
                  "-o cut.nc --set 'forcing.tau_x=0.1 / (y < 7e6 || abs(t - 9000) > 900)'") == 2);
  CHECK_THAT(shell.output, mentions("not finite") && mentions("has a checkpoint at"));
  CHECK(shell.output.find("not finite") == shell.output.rfind("not finite"));
  CHECK(OutputReader(shell.folder / "cut.checkpoint.nc").number("step") > 200);
}
