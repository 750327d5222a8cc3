// Machines as clusters have them.
#include <fmt/core.h>
#include <sched.h>

#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

bool runs_on_pocl() {
  UserShell shell;
  // Should the listing change its form, the checks for PoCL must not drop out unnoticed.
  REQUIRE(shell.run("swsim devices | grep -A2 '^[*]'") == 0);
  REQUIRE_THAT(shell.output, mentions(", driver "));
  return shell.output.find("Portable Computing Language") != std::string::npos;
}

}  // namespace

TEST_CASE_METHOD(BasinRun, "with no OpenCL driver, the message says what to install") {
  const ScratchFolder no_drivers;
  CHECK(basin("", "env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=" + no_drivers.path().string()) == 1);
  CHECK_THAT(output, mentions("pocl-opencl-icd"));
  CHECK(files() == std::set<std::string>{"basin.yaml"});
}

TEST_CASE_METHOD(BasinRun, "an affinity mask limits the threads, and changes no bit") {
  const auto one_core = fmt::format("env -u POCL_MAX_PTHREAD_COUNT taskset -c {}", sched_getcpu());
  REQUIRE(basin("", one_core) == 0);
  check_same_output(unbroken());
  if (runs_on_pocl()) {
    REQUIRE(run(one_core + " swsim devices") == 0);
    CHECK_THAT(output, mentions("CPU, 1 compute unit"));
  }
}

TEST_CASE_METHOD(BasinRun, "closed standard streams do no harm") {
  REQUIRE(basin("<&- >&- 2>&-") == 0);
  check_same_output(unbroken());
}

TEST_CASE_METHOD(BasinRun, "a very small file-size limit gives status 1, and is named") {
  CHECK(basin("", "prlimit --fsize=50000") == 1);
  // PoCL's compiler meets the limit first. With other drivers, the snapshots do.
  CHECK_THAT(output, mentions(runs_on_pocl() ? "ulimit -f" : "File too large"));
}

// One case, since each cold start costs many seconds.
TEST_CASE(
    "with no home to write in, runs that start at once share a cold kernel cache, and mend it when damaged") {
  UserShell shell;
  shell.folder.write("pond.yaml", R"(
grid: {nx: 16, ny: 5, dx: 1 km}
bathymetry: {depth: 100}
layers: {upper_thickness: 20}
initial: {eta1: x / Lx}
time: {duration: 5 min}
)");
  const std::string homeless =
      "unset XDG_CACHE_HOME POCL_CACHE_DIR CUDA_CACHE_PATH; export HOME=/dev/null/home TMPDIR=$PWD; ";
  REQUIRE(shell.run(homeless +
                    "printf '%s\\n' a b c | xargs -P 3 -I NAME swsim pond.yaml --quiet -o NAME.nc") == 0);
  const auto records = records_of(shell.folder / "a.nc");
  CHECK(records.size() == 21);
  CHECK(records_of(shell.folder / "b.nc") == records);
  CHECK(records_of(shell.folder / "c.nc") == records);

  if (runs_on_pocl()) {
    REQUIRE(shell.run("for kernel in swsim-cache-*/pocl/*/*/step_fused; do "
                      "truncate -c -s 3000 $kernel/../program.bc $(ls $kernel/*/*.so) && ls $kernel; done") ==
            0);
    REQUIRE(shell.run(homeless + "swsim pond.yaml -o d.nc") == 0);
    CHECK(records_of(shell.folder / "d.nc") == records);
  }
}
