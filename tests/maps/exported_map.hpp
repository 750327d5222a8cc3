#pragma once

#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

/// Exports map.tif, and reads it back with GDAL's own programs.
struct ExportedMap : UserShell {
  static constexpr double no_data = -9999;

  void must(const std::string& command) {
    const int status = run(command);
    CAPTURE(command, output);
    REQUIRE(status == 0);
  }

  void make(const std::string& arguments) { must("swsim export -o map.tif " + arguments); }

  /// What a refusal says.
  std::string refusal(const std::string& arguments) {
    return run("swsim export " + arguments) == 2 ? output : "accepted";
  }

  double at(double x, double y) {
    must("gdallocationinfo -valonly -geoloc map.tif " + std::to_string(x) + ' ' + std::to_string(y));
    return output == "\n" ? no_data : std::stod(output);  // newer GDALs print nothing for it
  }

  std::string description() {
    must("gdalinfo map.tif");
    return output;
  }
};

}  // namespace swsim::test
