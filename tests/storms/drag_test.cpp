#include "sim/io/tables/netcdf_rows.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

TEST_CASE("each member of an ensemble has its own limit on the wind's drag") {
  UserShell shell;
  shell.folder.write("gale.yaml", R"(
grid: {nx: 4, ny: 4, dx: 10 km}
bathymetry: {depth: 100}
layers: {upper_thickness: 50}
forcing: {wind_u: 40}
time: {duration: 1 min}
output: {variables: [tau_x], every: 1 min}
ensemble: {members: 2, vary: {forcing.max_wind_drag: [0.002, 0.005]}}
)");
  REQUIRE(shell.run("swsim gale.yaml -o out.nc") == 0);
  const auto stress = [&](const char* file) {
    return NetcdfRows(shell.folder / "out" / file, "time").numbers("tau_x", 0).at(5);
  };
  CHECK_THAT(stress("member_0000.nc"), WithinRel(1.15 * 0.002 * 1600, 1e-6));
  CHECK_THAT(stress("member_0001.nc"), WithinRel(1.15 * (0.00075 + 0.000067 * 40) * 1600, 1e-6));
}

}  // namespace swsim::test
