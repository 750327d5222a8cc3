// Ensembles as a user runs them, without MPI.
#include "sim/config/config.hpp"
#include "sim/core/errors.hpp"
#include "sim/ensemble/member_values.hpp"
#include "sim/run/capacity.hpp"
#include "tests/ensemble/basin.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;
using test::BasinShell;

TEST_CASE("a member has the same bits alone, in any batch, in any shard and after a resume") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml") == 0);
  CHECK(shell.member("basin", 1).read("u1", {3})[50] != shell.member("basin", 2).read("u1", {3})[50]);

  REQUIRE(shell.run("swsim basin.yaml -o pairs.nc --batch 2") == 0);
  CHECK_THAT(shell.output, mentions("2 at a time"));
  shell.check_same_members("basin", "pairs");

  REQUIRE(shell.run("for part in '--members 3' '--members 1' '--shard 0/2'; do "
                    "swsim basin.yaml -o parts.nc $part || exit; done") == 0);
  CHECK_FALSE(exists(shell.folder / "parts.nc"));
  shell.check_same_members("basin", "parts");

  REQUIRE(shell.run("swsim basin.yaml -o later.nc --members 0,3 --set time.duration=2h") == 0);
  REQUIRE(shell.run("swsim basin.yaml -o later.nc --resume") == 0);
  CHECK(exists(shell.folder / "later.nc"));
  shell.check_same_members("basin", "later");
}

TEST_CASE("a large batch, whose storms are made ahead, gives each member its own") {
  BasinShell shell;
  const std::string run =
      "swsim basin.yaml --set ensemble.members=64 --set time.duration=1h "
      "--set 'forcing.cyclone.track=[[0, 0, 50e3, 35, 970 hPa, 20 km], [1 h, 30e3, 60e3, 40, 960 hPa, 25 "
      "km]]' "
      "--set 'ensemble.vary={forcing.cyclone.shift_x: {normal: [0, 20 km]}}' ";
  REQUIRE(shell.run(run) == 0);
  CHECK_THAT(shell.output, mentions("64 at a time"));
  REQUIRE(shell.run(run + "-o alone.nc --members 63") == 0);
  const auto state = [&](const std::string& name, int number) {
    return shell.member(name, number, ".checkpoint").read<float>("eta1");
  };
  CHECK(state("basin", 63) == state("alone", 63));
  CHECK(state("basin", 63) != state("basin", 62));
}

TEST_CASE("a member's file records its number and its values") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml --members 3") == 0);
  const auto file = shell.member("basin", 3);
  const auto drawn = member_values(load_config(shell.folder / "basin.yaml").ensemble.value(), 3);
  CHECK(file.number_attribute("member") == 3);
  CHECK(file.number_attribute("physics_viscosity") == drawn.at("physics.viscosity"));
  CHECK(parse_config(file.text_attribute("swsim_config").value(), "member.yaml").physics.viscosity_m2_s ==
        drawn.at("physics.viscosity"));
  const auto settings = load_config(shell.folder / "basin.yaml");
  const auto own = MemberSettings(settings).of(3);
  CHECK(MemberConfigs(settings).text_of(own) == resolved_config(own));
  CHECK(std::abs(file.read("depth").back() - drawn.at("parameters.deep") * 13.5 / 14) < 1e-3);
}

TEST_CASE("a shard that starts late takes the step of those that were extended") {
  BasinShell shell;
  const std::string run = "swsim basin.yaml --resume --set output.every=null ";
  REQUIRE(shell.run(run + "--shard 0/2 --set time.duration=5h") == 0);
  REQUIRE(shell.run(run + "--shard 0/2 && " + run + "--shard 1/2") == 0);
  CHECK(shell.run("swsim stats basin") == 0);
  CHECK_THAT(shell.output, mentions("5 of 5 members"));
}

TEST_CASE("a member that has lost its checkpoint starts again alone") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml && cp -r basin whole && rm basin/member_0002.checkpoint.nc") == 0);
  CHECK(shell.run("swsim basin.yaml --resume") == 2);
  CHECK_THAT(shell.output, mentions("remove that member's files") && !mentions("--overwrite"));
  REQUIRE(shell.run("rm basin/member_0002.* && swsim basin.yaml --resume") == 0);
  CHECK_THAT(shell.output, mentions("1 at a time") && mentions("5 of 5 members"));
  shell.check_same_members("whole", "basin");
}

TEST_CASE("an unstable member is left out, and the others finish untouched") {
  BasinShell shell;
  const auto run = [&](const std::string& options, const std::string& stress) {
    return shell.run("swsim basin.yaml " + options + " --set 'ensemble.vary={parameters.tau0: [0.1, 0.2, " +
                     stress + ", 0.3, 0.4]}'");
  };
  CHECK(run("", "900") == 3);
  CHECK_THAT(shell.output, mentions("member 2 became unstable") && mentions("leave out member 2: unstable"));
  const OutputReader statistics(shell.folder / "basin.nc");
  CHECK(statistics.text_attribute("members_unstable") == "2");
  CHECK(statistics.read("member") == std::vector<double>{0, 1, 3, 4});

  REQUIRE(run("-o calm.nc", "0.1") == 0);
  CHECK(shell.member("basin", 3).read("hv2") == shell.member("calm", 3).read("hv2"));
  CHECK(run("--resume", "900") == 3);
}

TEST_CASE("many unstable members get few lines, and no statistics if none is left") {
  BasinShell shell;
  CHECK(shell.run("swsim basin.yaml --batch 8 --set ensemble.members=14 "
                  "--set 'ensemble.vary={parameters.tau0: {uniform: [900, 901]}}'") == 3);
  CHECK(test::count_in(shell.output, "became unstable at") == 10);
  CHECK(test::count_in(shell.output, "time.cfl") == 1);
  CHECK_THAT(shell.output, mentions("14 unstable (members 0-13)"));
  CHECK_FALSE(exists(shell.folder / "basin.nc"));
}

TEST_CASE("a faulty ensemble is refused before anything is written") {
  BasinShell shell;
  const auto refusal = [&](const std::string& options) {
    CHECK(shell.run("swsim basin.yaml " + options) == 2);
    CHECK_FALSE(exists(shell.folder / "basin"));
    return shell.output;
  };
  CHECK_THAT(refusal("--members 5"), mentions("no member 5"));
  CHECK_THAT(refusal("--shard 0/2 --set ensemble=null"), mentions("no `ensemble:`"));
  CHECK_THAT(refusal("-o basin"), mentions("must end in .nc"));
  CHECK_THAT(refusal("--set 'ensemble.vary={physics.viscosity: {normal: [0, 100]}}'"),
             mentions("member ") && mentions("physics.viscosity"));
  CHECK_THAT(refusal("--set ensemble.perturb.eta1.length=300km"), mentions("longer side"));
  CHECK_THAT(refusal("--set bathymetry.depth=50"), mentions("no lower layer"));

  shell.folder.write("basin.nc", "precious");
  CHECK_THAT(refusal(""), mentions("basin.nc exists"));
  CHECK_THAT(refusal("--resume"), mentions("no ensemble statistics"));
  CHECK(test::contents_of(shell.folder / "basin.nc") == "precious");
}

TEST_CASE("more members than memory can describe are refused, with a count that fits") {
  BasinShell shell;
  auto settings = load_config(shell.folder / "basin.yaml");
  const auto count_that_fits = [&] {
    try {
      require_room_for_members(settings, 1'000'000'000);
    } catch (const InputError& error) {
      const std::string message = error.what();
      return std::stoul(message.substr(message.find("at most ") + 8));
    }
    return 0UL;
  };
  const auto with_draws = count_that_fits();
  settings.ensemble.value().vary["physics.viscosity"] = {Distribution::listed, std::vector(3000, 100.0)};
  const auto with_a_list = count_that_fits();
  CHECK(with_a_list < with_draws / 2);
  CHECK_NOTHROW(require_room_for_members(settings, with_a_list));
  CHECK_THROWS_AS(require_room_for_members(settings, with_a_list + 1), InputError);
}

TEST_CASE("ranks that have no MPI between them act as shards") {
  BasinShell shell;
  const std::string rank = "SLURM_STEP_NUM_TASKS=2 SLURM_PROCID=";
  REQUIRE(shell.run(rank + "0 swsim basin.yaml") == 0);
  CHECK_THAT(shell.output, mentions("run `swsim stats` afterwards"));
  CHECK_FALSE(exists(shell.folder / "basin/member_0001.nc"));
  REQUIRE(shell.run(rank + "1 swsim basin.yaml") == 0);
  REQUIRE(shell.run(rank + "1 swsim basin.yaml --alone -o whole.nc") == 0);
  shell.check_same_members("basin", "whole");

  // A batch script is one process, whatever its allocation holds.
  REQUIRE(shell.run("SLURM_NTASKS=2 SLURM_PROCID=0 swsim basin.yaml -o script.nc") == 0);
  CHECK(exists(shell.folder / "script.nc"));
}

TEST_CASE("1,000 members run under a limit of 256 open files") {
  BasinShell shell;
  REQUIRE(shell.run("ulimit -n 256 && swsim basin.yaml --set ensemble.members=1000 --set time.duration=10min "
                    "--set ensemble.perturb=null") == 0);
  const OutputReader statistics(shell.folder / "basin.nc");
  CHECK(statistics.text_attribute("members_used") == "0-999");
  CHECK(statistics.read("energy", {999}) == shell.member("basin", 999, ".diag").read("energy"));
}
