// A config from configs/, run by the program as a user would run it.
#pragma once

#include <string>
#include <vector>

#include "sim/io/output/output_reader.hpp"
#include "tests/physics/measures.hpp"
#include "tests/physics/modes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

class ShippedCase {
 public:
  /// Each override is "dotted.key=value", as for --set.
  explicit ShippedCase(const std::string& name, const std::vector<std::string>& overrides = {});

  Field field(const std::string& variable, std::size_t record) const {
    return snapshots.read(variable, {record});
  }
  std::size_t last_record() const { return times_s.size() - 1; }
  std::size_t record_nearest(double time_s) const;
  /// Of the south-west cell.
  double depth_m() const { return snapshots.read("depth").front(); }
  Modes modes() const { return {settings, depth_m()}; }
  double parameter(const std::string& name) const { return settings.parameters.at(name); }

 private:
  UserShell shell_;

 public:
  const Settings settings;
  const Grid grid;
  const OutputReader snapshots;
  const OutputReader series;
  const std::vector<double> times_s;
};

/// The RMS difference of the last records over the RMS of `expected`'s, where both have values.
double relative_rms(const ShippedCase& actual, const ShippedCase& expected, const std::string& variable,
                    double deepest_m = HUGE_VAL);
/// The size of the energy budget's residual over the whole run, as a share of the work done on the sea.
double unexplained_share(const ShippedCase& run);

/// An override that makes the calling test run once with each scheme.
#define EITHER_SCHEME GENERATE(as<std::string>{}, "time.scheme=leapfrog", "time.scheme=split")

/// These print a line of docs/validation.md's tables, and fail the test if it is out of bounds.
void check_relative(const std::string& quantity, double expected, double measured, double bound);
void check_between(const std::string& quantity, double measured, double lowest, double highest);

}  // namespace swsim::test
