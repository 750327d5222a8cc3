// Titles and names stay text, whatever characters they hold.
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim::test {

TEST_CASE("control characters in a user's text never reach the terminal") {
  UserShell shell;
  REQUIRE(shell.run("swsim example first") == 0);
  const std::string run = "swsim first.yaml --overwrite --set time.duration=20min ";
  for (const std::string& command :
       {run + R"(--set 'title="a\e[31m"')", run + R"(--set 'title="a\e[31m"' --dry-run)",
        run + R"sh(--set "$(printf 'a\033[31m')=1")sh", run + R"sh(-o "$(printf 'a\033[31m')")sh",
        run + R"sh("--$(printf 'a\033[31m')")sh",
        std::string(R"sh(swsim plot -o a.png "$(printf 'b\033[31m')")sh")}) {
    CAPTURE(command);
    shell.run(command);
    CHECK_THAT(shell.output, mentions("[31m") && !mentions("\x1b"));
  }
}

TEST_CASE("a backslash is an ordinary character in the name of a netCDF-4 file") {
  UserShell shell;
  const std::string run = R"(swsim first.yaml -o 'a\b.nc' --set output.format=netcdf4 --set time.duration=)";
  REQUIRE(shell.run("swsim example first && mkdir a && " + run + "20min") == 0);
  CHECK(shell.run(run + "40min --resume") == 0);
  CHECK(contents_of(shell.folder / "a\\b.nc").starts_with("\x89HDF"));
  CHECK(is_empty(shell.folder / "a"));
}

}  // namespace swsim::test
