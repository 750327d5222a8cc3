#include "tests/support/user_shell.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "tests/support/catch.hpp"

namespace swsim::test {

std::filesystem::path swsim_program() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("swsim");
}

int UserShell::run(const std::string& command) {
  const std::string line = "cd '" + folder.path().string() + "' && PATH='" +
                           swsim_program().parent_path().string() + "':$PATH && (" + command + ") >'" +
                           (logs / "output").string() + "' 2>&1";
  const int status = std::system(line.c_str());
  output = contents_of(logs / "output");
  UNSCOPED_INFO(output);
  return WEXITSTATUS(status);
}

}  // namespace swsim::test
