// A small forecast, as its user runs it.
#pragma once

#include <algorithm>
#include <cmath>

#include "sim/io/output/output_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

/// Cells are 8 km wide. The shore lies at x = 160 km, and the land rises by 1 m in 20 km from there. A ridge
/// 3 m high at 191 km shields a hollow behind it. A storm comes from the open side in the west.
struct Shelf : UserShell {
  Shelf() {
    folder.write("shelf.yaml", R"(
grid: {nx: 28, ny: 12, dx: 8 km, crs: "EPSG:32615"}
bathymetry:
  elevation: "x < 160e3 ? (x - 160e3) / 8e3 - 1 : abs(x - 191e3) < 1e3 ? 3 : x > 192e3 ? 0.1 : (x - 160e3) / 20e3"
  subgrid: 4
physics: {wet_dry: true, manning: 0.025}
boundaries: {west: open, sponge_width: 4}
forcing:
  interval: 10 min
  cyclone: {track: {file: first.csv, issued: 2020-01-01 06:00}}
time: {start: 2020-01-01, duration: 18 h, step: 200 s, scheme: split}
output:
  every: 2 h
  variables: [eta1, eta1_max, flood_depth_max, arrival_time]
  stations: {Pier: [150 km, 44 km]}
)");
    const std::string past =
        "time,x (km),y (km),max_wind,central_pressure (hPa),radius (km)\n"
        "2020-01-01 00:00,-100,70,40,965,30\n2020-01-01 06:00,-20,70,42,960,30\n";
    folder.write("first.csv", past + "2020-01-01 18:00,160,70,45,,\n");
    folder.write("second.csv", past + "2020-01-01 12:00,60,70,44,958,30\n2020-01-02 00:00,200,80,40,,\n");
  }

  /// Runs the config with these options.
  void must(const std::string& options) {
    const int status = run("swsim shelf.yaml " + options);
    INFO(output);
    REQUIRE(status == 0);
  }

  Field last(const std::string& file, const std::string& variable) const {
    const OutputReader reader(folder / file);
    return reader.read(variable, {reader.record_count() - 1});
  }

  /// The variables in which two files differ at all.
  std::string differences(const std::string& one, const std::string& other) const {
    const OutputReader first(folder / one);
    const OutputReader second(folder / other);
    std::string names;
    for (const ResultVariable& variable : first.variables()) {
      if (variable.type != StoredType::text && !same(first.read(variable.name), second.read(variable.name))) {
        names += variable.name + ' ';
      }
    }
    return names;
  }

  static bool same(const Field& one, const Field& other) {
    return std::ranges::equal(one, other,
                              [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); });
  }

  /// Of the cell in the middle row.
  static std::size_t cell_at(double x_km) { return static_cast<std::size_t>(5 * 28 + std::floor(x_km / 8)); }
};

inline const std::string three_members = " --set 'ensemble={members: 3, forecast: {}}' ";
/// A storm that leaves the sea alone.
inline const std::string calm =
    " --set forcing.cyclone.wind_factor=0 --set forcing.reference_pressure=900hPa ";

}  // namespace swsim::test
