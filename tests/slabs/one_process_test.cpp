// Slabs that share a process, and the cuts between them.
#include "sim/config/config.hpp"
#include "sim/fields/input_library.hpp"
#include "sim/solver/slabs/balance.hpp"
#include "tests/slabs/slab_shell.hpp"

using namespace swsim;
using test::SlabShell;

TEST_CASE("two and three slabs give the bits of one, with everything turned on") {
  const std::string config = GENERATE("coast.yaml", "torus.yaml");
  SlabShell shell;
  shell.succeeds(fmt::format("swsim {} -o one.nc", config));
  for (const int slabs : {2, 3}) {
    shell.succeeds(fmt::format("swsim {} -o cut.nc --overwrite --set compute.slabs={}", config, slabs));
    CHECK_THAT(shell.output, mentions(fmt::format("{} slabs", slabs)));
    shell.check_same_bits("one", "cut");
  }
}

TEST_CASE("slabs that are thinner than their halos shorten a member's step together") {
  SlabShell shell;
  const std::string run =
      "swsim coast.yaml --set initial.eta1=0 --set initial.u1=speed --set parameters.speed=0 --set "
      "time.max_speed=0.1 "
      "--set 'ensemble={vary: {parameters.speed: [0, 20]}}' ";
  shell.succeeds(run + "-o one.nc");
  CHECK_THAT(shell.output, mentions("shortened"));
  shell.succeeds(run + "-o cut.nc --set compute.slabs=7");
  shell.check_same_bits("one", "cut");
}

TEST_CASE("split steps cross a periodic seam, in several passes of substeps") {
  SlabShell shell;
  const std::string run =
      "SWSIM_TUNING=rounds=8 swsim torus.yaml --set time.scheme=split --set time.step=900 ";
  shell.succeeds(run + "-o one.nc && " + run + "-o cut.nc --set compute.slabs=2");
  shell.check_same_bits("one", "cut");
}

TEST_CASE("a checkpoint resumes in any number of slabs") {
  SlabShell shell;
  const std::string run = "swsim coast.yaml --set time.step=150 --set time.max_speed=3 ";
  shell.succeeds(run + "-o one.nc");
  shell.succeeds(run + "-o cut.nc --set compute.slabs=3 --set time.duration=50min");
  shell.succeeds(run + "-o cut.nc --resume --set time.duration=100min");
  shell.succeeds(run + "-o cut.nc --resume --set compute.slabs=2");
  shell.check_same_bits("one", "cut");
}

TEST_CASE("slabs have equal shares of the water") {
  const Settings settings = parse_config(
      "grid: {nx: 10, ny: 400, dx: 1 km}\nbathymetry: {depth: 'y < 1e5 ? 50 : -1'}\ntime: {duration: 1 h}",
      {});
  const Grid grid(settings);
  Unheard reporter;
  InputLibrary library(grid, {}, reporter);
  const Member member{0, settings, library.inputs_for(settings)};
  const auto cuts = balanced_cuts(member, grid, 4);
  for (int slab = 0; slab < 4; ++slab) {
    CHECK(std::abs(std::min(cuts[slab + 1], 100) - cuts[slab] - 25) <= 12);
  }
  CHECK(std::ranges::adjacent_find(cuts, std::greater_equal{}) == cuts.end());
  CHECK(balanced_cuts(member, grid, 400)[399] == 399);
}
