#pragma once

#include <string>

#include "tests/support/scratch.hpp"

namespace swsim::test {

/// The swsim that lies beside the running test program.
std::filesystem::path swsim_program();

/// The shell words that start a program on some ranks, for root in a container with few cores. A job that
/// hangs ends with status 124.
std::string mpirun(int ranks);

/// A shell in an empty folder, with swsim on its path.
struct UserShell {
  /// Returns the exit status, and leaves all that the command printed in `output`.
  int run(const std::string& command);

  ScratchFolder folder;
  ScratchFolder logs;
  std::string output;
};

}  // namespace swsim::test
