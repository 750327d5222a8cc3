// Runs of configs that leave out all that they can.
#pragma once

#include <functional>

#include "sim/io/output/output_reader.hpp"
#include "sim/model/settings/settings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

struct BriefRun : UserShell {
  /// Runs `yaml` as NAME.yaml, and returns the exit status.
  int launch(const std::string& yaml, const std::string& options = "", const std::string& name = "run");
  /// The settings that a run of `yaml` would have.
  Settings resolved(const std::string& yaml, const std::string& options = "");

  /// The variable's last record, or all of it if it has no records.
  Field last(const std::string& variable, const std::string& file = "run.nc") const;
  /// Over all records and places at which the variable exists.
  double highest(const std::string& variable, const std::string& file = "run.nc") const;

  /// Writes relief.asc, which has cells of 0.1 degrees over the grid of `coast`.
  void write_relief(const std::function<double(int i, int j)>& elevation_m) const;

  static constexpr int coast_nx = 40;
  static constexpr int coast_ny = 30;
  static constexpr const char* coast = R"(
grid: {lon: [-92, -88], lat: [27, 30], resolution: 0.1}
bathymetry: {elevation: {file: relief.asc}}
time: {start: 2020-08-01, duration: 1 day}
)";
};

}  // namespace swsim::test
