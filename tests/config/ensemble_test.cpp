#include "sim/model/settings/member_lists.hpp"
#include "tests/config/samples.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

const std::string stormy_config = plane_config + R"(parameters: {tau0: 0.1}
forcing:
  tau_x: tau0 * y / Ly
  wind_u: 5
  cyclone: {track: [[0, 0, 0, 40, 950 hPa, 30 km]]}
)";

}  // namespace

TEST_CASE("an ensemble's values take the units of their keys") {
  const Settings settings = parsed(
      stormy_config + R"(ensemble:
  seed: 18446744073709551615
  vary:
    forcing.cyclone.delay: [0, 1 h, -2 h]
    forcing.cyclone.shift_x: {normal: [0, 30 km]}
  perturb: {eta2: {amplitude: 50 cm, length: 2 km}}
  thresholds: {eta1: [50 cm, 1]}
)",
      {"ensemble.vary.layers.density.0.uniform=[1020, 1022]", "ensemble.vary.physics.viscosity=[1, 2, 3]"});
  CHECK(settings.ensemble ==
        EnsembleSettings{3,
                         UINT64_MAX,
                         {{"forcing.cyclone.delay", {Distribution::listed, {0, 3600, -7200}}},
                          {"forcing.cyclone.shift_x", {Distribution::normal, {0, 30e3}}},
                          {"layers.density.upper", {Distribution::uniform, {1020, 1022}}},
                          {"physics.viscosity", {Distribution::listed, {1, 2, 3}}}},
                         std::nullopt,
                         Perturbation{0.5, 2000},
                         {{"eta1", {0.5, 1}}}});
}

TEST_CASE("densities vary as pairs, or layer by layer") {
  CHECK(
      plane_with({"ensemble.vary.layers.density=[[1020, 1024], [1021, 1027]]"}) ==
      plane_with({"ensemble.vary={layers.density.upper: [1020, 1021], layers.density.lower: [1024, 1027]}"}));
}

TEST_CASE("a product crosses the lists, but not the two halves of a pair or of a wind") {
  const Settings settings = parsed(plane_config + R"(ensemble:
  combine: product
  vary:
    physics.viscosity: [1, 2, 3]
    layers.density: [[1020, 1024], [1021, 1027]]
    forcing.wind_u.file: [u_a.nc, u_b.nc]
    forcing.wind_v.file: [v_a.nc, v_b.nc]
    forcing.wind_u.scale: {uniform: [1, 2]}
)");
  const EnsembleSettings& ensemble = settings.ensemble.value();
  REQUIRE(ensemble.members == 12);
  for (int member = 0; member < 24; ++member) {
    const auto position = [&](const char* key) {
      return static_cast<int>(list_position(ensemble, key, member));
    };
    CHECK(position("physics.viscosity") == member % 3);
    CHECK(position("layers.density.upper") == member / 3 % 2);
    CHECK(position("layers.density.lower") == member / 3 % 2);
    CHECK(position("forcing.wind_u.file") == member / 6 % 2);
    CHECK(position("forcing.wind_v.file") == member / 6 % 2);
  }
  CHECK(parsed(resolved_config(settings)) == settings);
  CHECK(parsed(resolved_config(settings), {"ensemble.members=24"}).ensemble->members == 24);
  CHECK_THROWS_WITH(parsed(resolved_config(settings), {"ensemble.members=18"}), mentions("12 combinations"));
}

TEST_CASE("a bad ensemble is refused") {
  const auto [ensemble, message] = GENERATE(table<std::string, std::string>(
      {{"{seed: 1}", "ensemble.members: missing"},
       {"{members: 0}", "out of range"},
       {"{members: 2, seed: -1}", "out of range"},
       {"{members: 3, vary: {physics.gravity: [1, 2]}}", "2 values for 3 members"},
       {"{vary: {physics.gravity: [1, 2], physics.viscosity: [1]}}", "1 values for 2 members"},
       {"{vary: {physics.viscosty: [1]}}", "the nearest is 'physics.viscosity'"},
       {"{vary: {forcing.interval: [1]}}", "cannot vary"},
       {"{vary: {layers.density: [1025, 1027]}}", "one [upper, lower] a member"},
       {"{vary: {layers.density: [[1, 2]], layers.density.lower: [3]}}", "varied twice"},
       {"{vary: {forcing.pressure.file: 'no_such_*.nc'}}", "no file matches"},
       {"{vary: {forcing.wind_u.member: [0, 1]}}", "give forcing.wind_u.file"},
       {"{vary: {forcing.pressure.file: {normal: [0, 1]}}}", "expected a list"},
       {"{vary: {forcing.cyclone.track.technique: 'AP*'}}", "give the ATCF deck"},
       {"{combine: product, vary: {forcing.wind_u.file: [a, b], forcing.wind_v.file: [c]}}",
        "stays paired with forcing.wind_u.file"},
       {"{vary: {grid.dx: [1]}}", "cannot vary"},
       {"{vary: {forcing.tau_x: [1]}}", "cannot vary"},
       {"{vary: {parameters.other: [1]}}", "cannot vary"},
       {"{vary: {physics.viscosity: [-1]}}", "out of range"},
       {"{vary: {forcing.ramp: [1 km]}}", "give a time"},
       {"{vary: {forcing.ramp: 3}}", "one value a member"},
       {"{vary: {forcing.ramp: {normal: [1, -1]}}}", "at least 0"},
       {"{vary: {forcing.ramp: {uniform: [2, 1]}}}", "low end"},
       {"{members: 2, perturb: {u1: {}}}", "unknown key"},

       {"{members: 2, thresholds: {eta1: [2, 1]}}", "rising order"}}));
  CAPTURE(ensemble);
  CHECK_THROWS_WITH(parsed(stormy_config, {"ensemble=" + ensemble}), mentions(message));
}

TEST_CASE("a member's values act as if the config held them") {
  const std::string key = GENERATE("parameters.tau0", "layers.density.upper", "physics.linear_drag",
                                   "forcing.wind_u", "forcing.cyclone.wind_factor", "layers.min_thickness");
  const Settings base = parsed(stormy_config, {"bathymetry.min_depth=5"});
  CHECK(with_values(base, {{key, 2.5}}) == parsed(stormy_config, {"bathymetry.min_depth=5", key + "=2.5"}));
}

TEST_CASE("a member's values are checked") {
  const Settings base = parsed(plane_config);
  CHECK_THROWS_WITH(with_values(base, {{"physics.viscosity", -1}}),
                    mentions("physics.viscosity: -1 is out of range"));
  CHECK_THROWS_WITH(with_values(base, {{"layers.density.upper", 1030}}), mentions("denser"));
  CHECK_THROWS_WITH(with_values(base, {{"forcing.cyclone.delay", 1}}), mentions("cannot vary"));
}
