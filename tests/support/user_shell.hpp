#pragma once

#include <string>

#include "tests/support/scratch.hpp"

namespace swsim::test {

/// The swsim that lies beside the running test program.
std::filesystem::path swsim_program();

/// A shell in an empty folder, with swsim on its path.
struct UserShell {
  /// Returns the exit status, and leaves all that the command printed in `output`.
  int run(const std::string& command);

  ScratchFolder folder;
  ScratchFolder logs;
  std::string output;
};

}  // namespace swsim::test
