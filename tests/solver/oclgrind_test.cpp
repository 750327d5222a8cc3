// Oclgrind interprets the kernels, and logs each race, bad access and divergent barrier.
#include "tests/solver/stirred.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

TEST_CASE("Oclgrind finds no race or bad access", "[.oclgrind]") {
  UserShell shell;
  if (shell.run("command -v oclgrind") != 0) {
    FAIL("Oclgrind is not installed");
  }
  const auto [kernel, tuning, along_x, along_y, variant] =
      GENERATE(table<std::string, std::string, std::string, std::string, Overrides>(
          {{"tiled", "", "open", "periodic", {}},
           {"fused", "arrangement=local,steps=3,width=16,rows=5", "open", "periodic", {}},
           {"fused", "arrangement=local,lanes=2,steps=2,width=16", "periodic", "wall", {}},
           {"fused", "arrangement=vectors,lanes=4,steps=3,width=4,rows=5", "periodic", "open", flooding},
           {"fused", "arrangement=vectors,lanes=8,steps=2,width=3", "wall", "wall", {}},
           {"fused", "arrangement=local,width=16,rounds=2,patch=3,patches=3", "open", "wall",
            flooding + split_steps},
           {"fused", "arrangement=local,width=16,rounds=2,bands=3", "wall", "open", split_steps},
           {"fused", "arrangement=vectors,lanes=4,width=4,rows=5,rounds=3,patch=2,patches=4", "periodic",
            "open", split_steps}}));
  CAPTURE(kernel, tuning);
  const auto overrides =
      variant + grid_of(13, 9) + sides_of(along_x, along_y) +
      Overrides{
          "compute.kernel=" + kernel,
          along_y == "wall" ? "compute.precision=float64" : "ensemble.members=2",
          variant.empty() || variant == flooding ? "time.duration=50" : "time.duration=200",
          "smoothing.every=40",
          "initial.eta1={formula: 0.1 * sin(x / 9e3), smooth: {kernel: shapiro}}",
          "output={every: 50, variables: [eta1_max, pv2, hv1, hu2, speed1, tau_x], stations: {A: [1, 1]}}"};
  // Oclgrind does not know the marker that an inlined `restrict` leaves behind.
  std::string command =
      "SWSIM_TUNING=" + tuning +
      " oclgrind --data-races --check-api --build-options -Drestrict= --log found swsim ocean.yaml";
  for (const auto& item : overrides) {
    command += " --set '" + item + "'";
  }
  shell.folder.write("ocean.yaml", stirred_ocean);
  REQUIRE(shell.run(command) == 0);
  CHECK_THAT(shell.output, mentions("Oclgrind Simulator"));
  CHECK(contents_of(shell.folder / "found").empty());
}

}  // namespace swsim::test
