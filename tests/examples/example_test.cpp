// The program as a new user meets it: installed, moved, and in an empty folder.
#include <fmt/core.h>
#include <sstream>

#include "sim/config/config.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/version.hpp"
#include "sim/io/output/output_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace {

namespace fs = std::filesystem;
using swsim::test::contents_of;
using swsim::test::source_folder;
using swsim::test::UserShell;

}  // namespace

TEST_CASE("every config is listed with a title, and its copy runs and can be drawn") {
  UserShell shell;
  REQUIRE(shell.run("swsim example") == 0);
  const std::string listing = shell.output;
  CHECK_THAT(listing, mentions("Hurricane Ike"));
  for (const auto& entry : fs::directory_iterator(source_folder() / "configs")) {
    if (entry.path().extension() == ".yaml") {
      const std::string name = entry.path().stem();
      CAPTURE(name);
      const auto line = ("\n" + listing).find("\n" + name + " ");
      REQUIRE(line != std::string::npos);
      CHECK(listing[listing.find_first_not_of(' ', line + name.size())] != '\n');
      UserShell copier;
      REQUIRE(copier.run("swsim example " + name) == 0);
      if (name == "ike_nest") {
        REQUIRE(copier.run("swsim example gulf_surge && swsim gulf_surge.yaml --set time.duration=1h") == 0);
      }
      const auto settings = swsim::load_config(copier.folder / (name + ".yaml"), {});
      // A sea that only its interface drives is still until the first step of mixing.
      const double duration_s =
          std::min(settings.time.duration_s, settings.fields.any(swsim::FieldUse::mixing) ? 14400.0 : 1200.0);
      REQUIRE(copier.run(fmt::format(
                  "swsim {}.yaml -o short.nc --set time.duration={} --set output.harmonics=", name,
                  duration_s)) == 0);
      const bool ensemble = fs::exists(copier.folder / "short");
      const swsim::OutputReader series(copier.folder /
                                       (ensemble ? "short/member_0001.diag.nc" : "short.diag.nc"));
      CHECK(series.read("time").back() >= 0.999 * duration_s);
      CHECK((series.read("kinetic_energy").back() > 0) == !name.ends_with("at_rest"));
      CHECK(copier.run("swsim plot short.nc --scale 0.5 -o short.png") == 0);
    }
  }
}

TEST_CASE("the list has the jobs, and then the cases that the validation page describes") {
  UserShell shell;
  REQUIRE(shell.run("swsim example") == 0);
  const auto heading = shell.output.find("VALIDATION CASES");
  REQUIRE(heading != std::string::npos);
  CHECK_THAT(shell.output.substr(0, heading), mentions("JOBS") && mentions("\nhurricane_ike "));
  CHECK_THAT(shell.output.substr(heading), mentions("\nstommel_gyre "));

  const std::string page = contents_of(source_folder() / "docs/validation.md");
  std::istringstream lines(shell.output.substr(shell.output.find('\n', heading) + 1));
  for (std::string line; std::getline(lines, line);) {
    CHECK_THAT(page, mentions("`" + line.substr(0, line.find(' ')) + "`"));
  }
}

TEST_CASE("a copied example has its data byte for byte, and finds them from another folder") {
  UserShell shell;
  REQUIRE(shell.run("swsim example hurricane_ike 'my runs/ike'") == 0);
  const fs::path data = "data/etopo5_gulf_of_mexico.nc";
  CHECK((contents_of(shell.folder / "my runs/ike" / data) == contents_of(source_folder() / data)));
  CHECK(shell.run("swsim 'my runs/ike/hurricane_ike.yaml' --dry-run") == 0);
  CHECK(shell.run("swsim example hurricane_ike 'my runs/ike'") == 0);
  CHECK_THAT(shell.output, !mentions("Wrote"));
}

TEST_CASE("an example replaces nothing, and then writes nothing") {
  UserShell shell;
  const fs::path mine = shell.folder.write("hurricane_ike.yaml", "title: mine\n");
  CHECK(shell.run("swsim example hurricane_ike") == 2);
  CHECK_THAT(shell.output, mentions("hurricane_ike.yaml exists"));
  CHECK(contents_of(mine) == "title: mine\n");
  CHECK_FALSE(fs::exists(shell.folder / "data"));

  CHECK(shell.run("swsim example double_gyre hurricane_ike.yaml") == 2);
  CHECK(shell.run("swsim example katrina") == 2);
  CHECK_THAT(shell.output, mentions("double_gyre"));
}

TEST_CASE("--version names the release, the commit and the libraries") {
  UserShell shell;
  REQUIRE(shell.run("swsim --version") == 0);
  CHECK_THAT(shell.output, mentions("swsim " + std::string(swsim::version()) + "\ncommit "));
  CHECK_THAT(shell.output, mentions("netcdf 4."));
}

TEST_CASE("an installation works after it has been moved") {
  UserShell shell;
  REQUIRE(shell.run("'" SWSIM_CMAKE "' --install '" SWSIM_BUILD_DIR "/apps/packaging' --prefix before") == 0);
  REQUIRE(shell.run("mv before after && after/bin/swsim example hurricane_ike") == 0);
  CHECK(fs::exists(shell.folder / "data/README.md"));
  CHECK(fs::exists(shell.folder / "after/share/swsim/configs/hurricane_ike.yaml"));
  CHECK(fs::exists(shell.folder / "after/share/swsim/configs/slurm/mpi.sbatch"));
  CHECK(fs::exists(shell.folder / "after/lib/swsim/libswsim_mpi.so") ==
        fs::exists(SWSIM_BUILD_DIR "/libswsim_mpi.so"));

  const auto complete = [&](const std::string& words) {
    shell.folder.write("try.bash",
                       "source after/share/bash-completion/completions/swsim; COMP_WORDS=(swsim " + words +
                           R"sh(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _swsim swsim "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf %s "${COMPREPLY[*]}")sh");
    shell.run("bash try.bash");
    return shell.output;
  };
  CHECK(complete("plo") == "plot");
  CHECK(complete("hurr") == "hurricane_ike.yaml");
  CHECK(complete("plot --arr") == "--arrows");
  CHECK(complete("example double_g") == "double_gyre");
  CHECK(complete("--shard hurr").empty());

  const std::string manual =
      swsim::replace_all(contents_of(shell.folder / "after/share/man/man1/swsim.1"), "\\", "");
  for (const std::string command : {"", "bench", "devices", "example", "plot", "stats"}) {
    CAPTURE(command);
    CHECK_THAT(manual, mentions("swsim " + command));
    std::istringstream options(complete(command + " --"));
    CHECK_THAT(options.str(), mentions("--help"));
    for (std::string option; options >> option;) {
      CHECK_THAT(manual, mentions(option));
    }
  }
}
