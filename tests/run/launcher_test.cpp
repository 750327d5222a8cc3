// Telling the tasks of an srun from a command in Slurm's interactive shell.
#include "tests/run/basin_run.hpp"

using namespace swsim::test;

TEST_CASE_METHOD(BasinRun, "the tasks of an srun inside an interactive allocation share the members") {
  const std::string slurm = "SLURM_PTY_PORT=40000 SLURM_STEP_NUM_TASKS=2 SLURM_PROCID=0 ";
  const std::string command = "swsim basin.yaml --set time.duration=2min --set ensemble.members=2";
  SECTION("a task, which has no terminal") {
    REQUIRE(run(slurm + "SLURM_STEP_ID=0 setsid --wait " + command) == 0);
    CHECK(exists(folder / "basin/member_0000.nc"));
    CHECK_FALSE(exists(folder / "basin/member_0001.nc"));
  }
  SECTION("the shell of salloc") {
    REQUIRE(run(slurm + "SLURM_STEP_ID=4294967290 " + command) == 0);
    CHECK(exists(folder / "basin/member_0001.nc"));
  }
  SECTION("the shell of srun --pty") {
    REQUIRE(run(slurm + "SLURM_STEP_ID=0 script --quiet --return --command '" + command +
                "' /dev/null < /dev/null") == 0);
    CHECK(exists(folder / "basin/member_0001.nc"));
  }
}
