#include <random>

#include "sim/core/typed_text.hpp"
#include "tests/config/samples.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

/// Each group offers values for one key. '@' stands for a random number between 1 and 2.
const std::vector<std::vector<std::string>> random_choices{
    {"title", "'null'", R"(' a: #b "c" \ ')", R"("two\nlines\t")", "台風 🌀", "1e3"},
    {"parameters", "{a: @, b_2: @ km}", "{w: 2*pi/@}"},
    {"grid", "{nx: 7, ny: 3, dx: @ km, dy: @ nmi, f0: -@e-4, beta: @e-11, origin: [@e5, -@ km]}",
     "{lon: [170, -170], lat: [-5, 5], resolution: 1/3}"},
    {"time", "{duration: @ years, step: @ min, cfl: 1/@, filter: @e-2, start: 1850-03-04 05:06:07}"},
    {"layers", "{upper_thickness: @ ft, density: [@, 1027]}", "{upper_thickness: @ km, min_thickness: @}"},
    {"bathymetry",
     "{elevation: {file: 'a b/é.nc', units: m, axes: {x: X}, smooth: {}}, keep_lakes: no, sea_level: -@ ft}",
     "{depth: {formula: @ km, smooth: {kernel: gaussian, sigma: @, edge: constant, value: @}}, min_depth: "
     "@}"},
    {"physics",
     "{gravity: @, viscosity: @e300, linear_drag: @ cm/s, quadratic_drag: @e-300, interface_drag: @ kt}"},
    {"boundaries", "{west: periodic, east: periodic}",
     "{north: open, outside: {eta1: 't > @ ? 1 : 0', inverse_barometer: no}}"},
    {"initial", "{u1: @ kt, eta2: {file: /a.nc, time: 2001-01-01}, balance: geostrophic}",
     "{v2: {formula: pi, smooth: {kernel: [[@], [@]], edge: wrap}}}",
     "{v1: {formula: -@, smooth: {kernel: [@]}}}"},
    {"forcing", "{pressure: @ hPa, wind_u: {file: w.nc, time: cycle}, ramp: @ h, interval: @ min}",
     "{cyclone: {delay: -@ h, track: [[@ h, @, -@, @ kt, 95@ hPa, @ nmi], [@ days, @, @, @, 960 hPa, 30 "
     "km]]}}"},
    {"smoothing", "{every: @ h, order: 2, strength: 1/@}",
     "{every: @ h, kernel: [0.25, 0.5, 0.25], variables: eta1}"},
    {"output",
     "{file: 'no: 1.nc', every: @ h, diagnostics_every: @ h, checkpoint_every: @ days, format: netcdf4}",
     "{variables: [pv2, eta1], stations: {'z: [1]': [@, @], 'null': [-@, 0], Åbo: [0, 0]}}"},
    {"ensemble", "{members: 3, seed: 12345678901234567890, perturb: {eta1: {amplitude: @, length: @ km}}}",
     "{vary: {physics.viscosity: [@, @], forcing.ramp: {normal: [@ h, @]}}, thresholds: {eta1: [@]}}"},
    {"compute", "{device: 0, precision: float64, kernel: fused}"},
};

std::vector<std::string> random_overrides(std::mt19937& random) {
  std::vector<std::string> overrides;
  for (const auto& group : random_choices) {
    if (const std::size_t pick = random() % group.size(); pick > 0) {
      std::string assignment = group.front() + '=' + group[pick];
      for (auto at = assignment.find('@'); at != std::string::npos; at = assignment.find('@')) {
        assignment.replace(
            at, 1, fmt::format("{:.{}f}", 1 + std::generate_canonical<double, 53>(random), random() % 18));
      }
      overrides.push_back(assignment);
    }
  }
  return overrides;
}

std::string changes_between(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  std::string text;
  for (const ChangedKey& change : changed_keys(plane_with(before), plane_with(after))) {
    text += fmt::format("{}: {} -> {};", change.key, change.before, change.after);
  }
  return text;
}

}  // namespace

TEST_CASE("a resolved config read back is itself, from any folder") {
  std::mt19937 random(2008);
  for (int trial = 0; trial < 150; ++trial) {
    const auto overrides = random_overrides(random);
    CAPTURE(overrides);
    const Settings settings = plane_with(overrides);
    const std::string resolved = resolved_config(settings);
    CAPTURE(resolved);
    REQUIRE(parse_config(resolved, "/elsewhere/other.yaml") == settings);
  }
}

TEST_CASE("a resolved config shows its defaults, in readable units") {
  const std::string resolved = resolved_config(parsed(plane_config));
  for (const char* line : {"  dy: 10 km\n", "  gravity: 9.81\n", "  interval: 10 min\n", "  every: auto\n"}) {
    CHECK_THAT(resolved, mentions(line));
  }
}

TEST_CASE("formulas know the depth, except those that give it") {
  CHECK_NOTHROW(plane_with({"initial.u1=1/depth"}));
  CHECK_THROWS_WITH(plane_with({"bathymetry.depth=2*depth"}), mentions("unknown"));
  CHECK_NOTHROW(plane_with({"parameters.depth=50", "bathymetry.depth=2*depth", "initial.u1=1/depth"}));
}

TEST_CASE("changed keys are named with both values") {
  CHECK(changes_between({"grid.dx=1e4"}, {}).empty());
  CHECK(changes_between({}, {"physics.viscosity=5", "time.duration=3d"}) ==
        "time.duration: 2 days -> 3 days;physics.viscosity: 0 -> 5;");
  CHECK(changes_between({"parameters.a=1"}, {"initial.u1=2"}) ==
        "parameters.a: 1 -> not set;initial.u1: not set -> 2 m/s;");
  CHECK(changes_between({"initial.u1={file: /a/u.nc}"}, {"initial.u1={file: /b/u.nc}"}).empty());
  CHECK_THAT(changes_between({"initial.u1={file: u.nc}"}, {"initial.u1={file: v.nc}"}),
             mentions("initial.u1.file"));
  CHECK_THAT(
      changes_between({"output.stations={A: [0, 0], B: [1, 1]}"}, {"output.stations={B: [1, 1], A: [0, 0]}"}),
      mentions("output.stations:"));
  const std::string track = "forcing.cyclone.track=[[0, 0, 0, 40, 95000, 3e4], [1 h, 0, 0, 41, 95000, 3e4]]";
  CHECK(changes_between({track}, {replace_all(track, "41", "42")}) ==
        "forcing.cyclone.track: [1 h, 0 m, 0 m, 41 m/s, 950 hPa, 30 km] -> [1 h, 0 m, 0 m, 42 m/s, 950 hPa, "
        "30 km];");
}
