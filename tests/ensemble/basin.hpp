// One small ensemble for all tests of the program, so that its kernels are built once.
#pragma once

#include "sim/io/output/output_reader.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

inline constexpr int basin_members = 5;

/// A shell whose folder holds basin.yaml.
struct BasinShell : UserShell {
  BasinShell();

  /// `ending` is "", ".diag" or ".checkpoint".
  OutputReader member(const std::string& run, int number, const std::string& ending = "") const;
  /// Checks that every variable of the three files of each member has the same bits in both runs.
  void check_same_members(const std::string& run, const std::string& other) const;
};

std::size_t count_in(const std::string& text, const std::string& words);

}  // namespace swsim::test
