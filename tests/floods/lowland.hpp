// What the tests of this folder share. Every set-up has all the terms of a flood, most of them at 0, so that
// few kernels are compiled.
#pragma once

#include <fmt/core.h>

#include "sim/io/output/output_reader.hpp"
#include "tests/physics/measures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ocean/ocean.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

inline constexpr double hour_s = 3600;

/// Each is "dotted.key=value", as for --set.
using Changes = std::vector<std::string>;
Changes operator+(Changes first, const Changes& rest);

/// A sea 3.5 m deep, of 12 by 24 cells of 200 m with 8 pixels a side. The north side holds its level.
extern const char* const lowland_yaml;
Settings lowland(const Changes& changes = {});

/// Hills, pixel noise, a slot and a wall one pixel wide, a pit with a lower layer, and a levee. A high rim
/// shuts off the north side.
Changes rough_basin(unsigned seed);

/// Of both layers.
double volume_m3(const Ocean& ocean);

/// Steps on, and returns the row of the time series that ends there.
SeriesRow row_at(Ocean& ocean, double time_s);

/// The names of the arrays that differ in any bit.
std::string differences(const SavedState& first, const SavedState& second);

/// A folder that holds lowland.yaml.
struct LowlandRun : UserShell {
  LowlandRun() { folder.write("lowland.yaml", lowland_yaml); }

  /// Returns the exit status.
  int launch(const Changes& changes, const std::string& options = "");
  /// What a dry run prints. It must end with this status.
  std::string dry_run(const Changes& changes, int status = 0);
  std::string refusal(const Changes& changes) { return dry_run(changes, 2); }
  /// The last record.
  Field last(const std::string& variable, const std::string& file = "lowland.nc") const;
};

}  // namespace swsim::test
