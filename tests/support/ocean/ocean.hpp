// A config's ocean, stepped in the test's own process.
#pragma once

#include <string>
#include <vector>

#include "sim/fields/input_library.hpp"
#include "sim/solver/leapfrog_driver.hpp"
#include "tests/support/scratch.hpp"

namespace swsim::test {

/// The device that a run would take. All tests share it, and so the programs that it has built.
Device& shared_device();

/// Each override is "dotted.key=value", as for --set.
Settings settings_of(const std::string& yaml, const std::vector<std::string>& overrides = {});

/// Stands at step 0, with the config's step, or else `time.cfl` of the limit.
struct Ocean {
  explicit Ocean(const Settings& all_settings, const Tuning& tuning = {}, Device& device = shared_device());

  Discretisation discretisation() const {
    return {grid, Terms(settings), stability_limit(member, grid).with_substeps(step_s, settings.time)};
  }
  void advance_to_time(double time_s) { driver.advance_to(first_step_at(time_s, step_s)); }
  double time_s() const { return static_cast<double>(driver.step()) * step_s; }
  /// NaN where the variable does not exist.
  Field field(std::string_view variable) const;
  Diagnostics diagnostics() const { return driver.diagnostics().front(); }

  Settings settings;
  Grid grid;
  RecordingReporter reporter;
  InputLibrary library;
  Member member;
  double step_s;
  LeapfrogDriver driver;
};

}  // namespace swsim::test
