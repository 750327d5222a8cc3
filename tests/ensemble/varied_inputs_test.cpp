// Members that each have their own wind or track.
#include <fmt/core.h>

#include "sim/io/tables/netcdf_rows.hpp"
#include "tests/ensemble/basin.hpp"
#include "tests/support/catch.hpp"

namespace swsim::test {
namespace {

struct WindyShell : BasinShell {
  WindyShell() {
    folder.write("gale.yaml", R"(
grid: {lon: [-90, -86], lat: [22, 26], resolution: 1}
bathymetry: {depth: 100}
time: {start: 2008-09-10, duration: 2 h}
output: {variables: [eta1, tau_x, pressure], every: 1 h, diagnostics_every: 1 h}
)");
  }

  /// A uniform wind, with a value for each member at each of two times.
  void write_wind(const std::string& name, int members, const std::string& speeds_m_s) {
    folder.write("wind.cdl", fmt::format(R"(netcdf wind {{
dimensions: time = 2; number = {}; lat = 2; lon = 2;
variables: double time(time), lat(lat), lon(lon); float u10(time, number, lat, lon); u10:units = "m/s";
  time:units = "hours since 2008-09-10"; lat:units = "degrees_north"; lon:units = "degrees_east";
data: time = 0, 2; lat = 22, 26; lon = -90, -86; u10 = {};
}})",
                                         members, speeds_m_s));
    REQUIRE(run("ncgen -k nc4 -o " + name + " wind.cdl") == 0);
  }

  int gale(const std::string& vary, const std::string& options = "") {
    return run("swsim gale.yaml --set 'ensemble.vary={" + vary + "}' " + options);
  }

  std::string label(const std::string& variable, std::size_t row) const {
    return NetcdfRows(folder / "gale.nc", "member").texts(variable, row).at(0);
  }
};

/// Each speed at the four points of a record.
std::string uniform_winds(std::initializer_list<int> speeds_m_s) {
  std::string values;
  for (const int speed : speeds_m_s) {
    values += fmt::format(", {0}, {0}, {0}, {0}", speed);
  }
  return values.substr(2);
}

double garratt_stress_pa(double speed_m_s) {
  return 1.15e-3 * (0.75 + 0.067 * speed_m_s) * speed_m_s * speed_m_s;
}

}  // namespace

TEST_CASE_METHOD(WindyShell,
                 "members take their wind from a wildcard, a list or an axis, with the same bits") {
  for (int n = 0; n < basin_members; ++n) {
    write_wind(fmt::format("wind_{}.nc", 8 + n), 1, uniform_winds({n, 10 + n}));
  }
  write_wind("all.nc", basin_members, uniform_winds({0, 1, 2, 3, 4, 10, 11, 12, 13, 14}));
  const std::string wildcard = "forcing.wind_u.file: wind_*.nc";
  REQUIRE(gale(wildcard) == 0);
  for (int n = 0; n < basin_members; ++n) {
    CHECK_THAT(member("gale", n).read("tau_x", {1}).at(5), WithinRel(garratt_stress_pa(5 + n), 1e-5));
    CHECK_THAT(label("forcing_wind_u_file", n), mentions(fmt::format("wind_{}.nc", 8 + n)));
  }
  REQUIRE(gale("forcing.wind_u.file: [wind_8.nc, wind_9.nc, wind_10.nc, wind_11.nc, wind_12.nc]",
               "-o list.nc --batch 2") == 0);
  check_same_members("gale", "list");
  REQUIRE(gale("forcing.wind_u.member: all", "-o axis.nc --set forcing.wind_u.file=all.nc") == 0);
  check_same_members("gale", "axis");
  REQUIRE(gale(wildcard, "-o later.nc --members 1,3 --set time.duration=1h") == 0);
  REQUIRE(gale(wildcard, "-o later.nc --resume") == 0);
  check_same_members("gale", "later");

  CHECK(gale(wildcard, "-o wind_11.nc --overwrite") == 2);
  CHECK_THAT(output, mentions("inputs are never replaced"));
  CHECK(gale(wildcard, "-o few.nc --set ensemble.members=4") == 2);
  CHECK_THAT(output, mentions("has 5 files for 4 members"));
  CHECK(run("rm wind_*.nc all.nc && swsim stats gale && swsim stats list && swsim stats axis") == 0);
}

TEST_CASE_METHOD(WindyShell, "a product runs every file with every factor, and the statistics say which") {
  write_wind("a.nc", 1, uniform_winds({4, 4}));
  write_wind("b.nc", 1, uniform_winds({6, 6}));
  REQUIRE(gale("forcing.wind_u.file: [a.nc, b.nc], forcing.wind_u.scale: [1, 2, 3]",
               "--set ensemble.combine=product") == 0);
  CHECK(OutputReader(folder / "gale.nc").read("forcing_wind_u_scale") ==
        std::vector<double>{1, 2, 3, 1, 2, 3});
  for (int n = 0; n < 6; ++n) {
    CHECK(label("forcing_wind_u_file", n).ends_with(n < 3 ? "/a.nc" : "/b.nc"));
    CHECK_THAT(member("gale", n).read("tau_x", {1}).at(5),
               WithinRel(garratt_stress_pa((n < 3 ? 4 : 6) * (1 + n % 3)), 1e-5));
  }
}

TEST_CASE_METHOD(WindyShell, "more members than may be open at once each have their own file") {
  write_wind("wind.nc", 1, uniform_winds({3, 5}));
  REQUIRE(run("for n in $(seq 150); do cp wind.nc wind_$n.nc; done; ulimit -n 64 && swsim gale.yaml "
              "--set 'ensemble.vary={forcing.wind_u.file: wind_*.nc, forcing.wind_v.file: wind_*.nc}'") == 0);
  CHECK_THAT(output, mentions("150 of 150 members"));
}

TEST_CASE_METHOD(WindyShell, "members take their tracks from files, or from the forecasts in one deck") {
  std::string deck;
  for (int n = 0; n < basin_members; ++n) {
    std::string lines;
    for (const int lead_h : {0, 6}) {
      lines += fmt::format(
          "AL, 09, 2008091000, 03, AP0{}, {}, 235N, 885W, 90, {}, HU, 34, NEQ, 0, 0, 0, 0, 0, 0, 20\n", n,
          lead_h, 950 + n);
    }
    folder.write(fmt::format("track_{}.dat", n), lines);
    deck += lines;
  }
  folder.write("deck.dat", deck + "AL, 09, 2008091000, 03, OFCL, 0, 235N, 885W, 90, 940\n");
  const std::string wildcard = "forcing.cyclone.track.file: track_*.dat";
  REQUIRE(gale(wildcard) == 0);
  for (int n = 0; n < basin_members; ++n) {
    CHECK_THAT(member("gale", n).read("pressure", {1}).at(5), WithinAbs(100 * (950 + n) - 101325, 0.1));
  }
  REQUIRE(gale("forcing.cyclone.track.technique: AP*",
               "-o deck.nc --batch 2 --set forcing.cyclone.track.file=deck.dat") == 0);
  check_same_members("gale", "deck");

  REQUIRE(run("swsim gale.yaml --set 'ensemble.vary={" + wildcard + "}' --dry-run >resolved.yaml") == 0);
  REQUIRE(run("swsim resolved.yaml -o again.nc") == 0);
  check_same_members("gale", "again");

  REQUIRE(run("sed -i s/885W/385W/ track_3.dat") == 0);
  CHECK(gale(wildcard, "--resume") == 2);
  CHECK_THAT(output, mentions("member 3: forcing.cyclone: during the run the storm never comes"));
  CHECK_THAT(output, mentions("forcing.cyclone.track.rows"));
  CHECK(run("rm *.dat && swsim stats gale && swsim stats deck") == 0);
}

TEST_CASE_METHOD(WindyShell, "a resume notices that the file of any one member has changed") {
  for (const int n : {1, 2, 3}) {
    write_wind(fmt::format("wind_{}.nc", n), 1, uniform_winds({n, n}));
  }
  const std::string vary = R"(forcing.wind_u.file: "wind_*.nc")";
  REQUIRE(gale(vary, "--set time.duration=1h") == 0);
  write_wind("wind_2.nc", 1, uniform_winds({9, 9}));
  CHECK(gale(vary, "--resume --batch 2") == 2);
  CHECK_THAT(output, mentions("member 1: forcing.wind_u: its file has changed"));
}

TEST_CASE_METHOD(WindyShell, "a series of NetCDF-4 files is read ahead in silence") {
  write_wind("wind_0.nc", 1, uniform_winds({1, 1}));
  REQUIRE(run("for n in 1 2; do ncap2 -s time+=$((4 * n)) wind_0.nc wind_$n.nc; done") == 0);
  CHECK(run("swsim gale.yaml -q --set 'forcing.wind_u.file=wind_*.nc' --set time.duration=10h") == 0);
  CHECK_THAT(output, !mentions("HDF5"));
}

}  // namespace swsim::test
