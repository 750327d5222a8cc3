#include "tests/support/user_shell.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "tests/support/catch.hpp"

namespace swsim::test {

std::filesystem::path swsim_program() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("swsim");
}

std::string mpirun(int ranks) {
  return fmt::format(
      "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 "
      "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 OMPI_MCA_btl=^tcp,openib,ofi "
      "timeout 300 mpirun --bind-to none -n {} ",
      ranks);
}

int UserShell::run(const std::string& command) {
  const std::string line = "cd '" + folder.path().string() + "' && PATH='" +
                           swsim_program().parent_path().string() + "':$PATH && (" + command + ") >'" +
                           (logs / "output").string() + "' 2>&1";
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): as a user would
  output = contents_of(logs / "output");
  UNSCOPED_INFO(output);
  return WEXITSTATUS(status);
}

}  // namespace swsim::test
