// A run that gives nonsense says so, and the cure that it names works.
#include <array>

#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {
namespace {

struct Ailment {
  const char* config;
  int status;
  const char* symptom;
  const char* cure;      ///< as the message names it
  const char* settings;  ///< that apply the cure
};

constexpr auto ailments = std::to_array<Ailment>({
    {R"(
grid: {nx: 24, ny: 24, dx: 20 km, f0: 1e-4}
bathymetry: {depth: 200}
layers: {upper_thickness: 20}
physics: {viscosity: 3000}
forcing: {tau_x: -0.3 * cos(2 * pi * y / Ly)}
time: {duration: 30 days})",
     0, "of the upper layer's volume", "physics.wet_dry: true", "--set physics.wet_dry=true"},
    {R"(
grid: {nx: 50, ny: 3, dx: 2 km}
bathymetry: {depth: 200 + x / 100}
layers: {upper_thickness: 800}
initial: {eta2: "x < 20e3 ? 700 : 0"}
time: {duration: 2 h})",
     0, "That water is dropped", "physics.wet_dry: true", "--set physics.wet_dry=true"},
    {R"(
grid: {nx: 50, ny: 3, dx: 2 km}
bathymetry: {depth: 1 + x / 1e4}
physics: {quadratic_drag: 0.0025}
forcing: {tau_x: 2, ramp: 3 h}
time: {duration: 12 h})",
     3, "ran dry", "physics.wet_dry: true", "--set physics.wet_dry=true"},
});

}  // namespace

TEST_CASE("a run that misleads names a cure, and with the cure it has nothing to warn of") {
  const Ailment& ailment = ailments.at(GENERATE(range(std::size_t{0}, ailments.size())));
  CAPTURE(ailment.config);
  UserShell shell;
  shell.folder.write("sea.yaml", ailment.config);
  CHECK(shell.run("swsim sea.yaml") == ailment.status);
  CHECK_THAT(shell.output, mentions(ailment.symptom) && mentions(ailment.cure));
  CHECK(shell.run(std::string("swsim sea.yaml --overwrite ") + ailment.settings) == 0);
  CHECK_THAT(shell.output, !mentions(ailment.symptom) && !mentions("warning: by"));
}

TEST_CASE("a slow run in deep water is told of split steps, and a quick one is not") {
  UserShell shell;
  shell.folder.write("sea.yaml",
                     "grid: {nx: 50, ny: 3, dx: 5 km}\nbathymetry: {depth: 4000}\ntime: {duration: 30 days}");
  REQUIRE(shell.run("swsim sea.yaml --dry-run") == 0);
  CHECK_THAT(shell.output, mentions("`time.scheme: split` would"));
  REQUIRE(shell.run("swsim sea.yaml --dry-run --set time.scheme=split") == 0);
  CHECK_THAT(shell.output, mentions(" substeps") && !mentions("warning"));
  REQUIRE(shell.run("swsim sea.yaml --dry-run --set 'initial.eta1=exp(-(x/20e3)^2)'") == 0);
  CHECK_THAT(shell.output, !mentions("split"));
}

}  // namespace swsim::test
