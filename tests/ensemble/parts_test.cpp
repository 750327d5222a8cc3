// Ensembles that keep only their statistics, and the choice of those.
#include <random>
#include <utility>

#include "sim/analysis/statistics/cell_statistics.hpp"
#include "tests/ensemble/basin.hpp"
#include "tests/ensemble/same_statistics.hpp"
#include "tests/support/catch.hpp"

using namespace swsim;
using test::BasinShell;
using test::differing_statistics;

namespace {

const std::string run_lean = "swsim basin.yaml --set ensemble.keep=statistics ";

/// Saves the values in batches, each with those before it, and reads the last back.
CellSample pooled_in_batches(const SampleKind& kind, std::span<const double> values, std::size_t batch) {
  CellSample sample(kind);
  std::string bytes;
  for (std::size_t first = 0;; first += batch) {
    const std::string earlier = std::exchange(bytes, "");
    std::string_view rest = earlier;
    sample.clear();
    sample.add_saved(rest);
    if (first >= values.size()) {
      return sample;
    }
    sample.add(values.subspan(first, std::min(batch, values.size() - first)));
    sample.save(bytes);
  }
}

}  // namespace

TEST_CASE("saved samples give quantiles within 1%, or 1 cm of a length, and all else to rounding") {
  std::mt19937 generator(1);
  for (const auto& [scale, is_length] : {std::pair{1e-9, false}, {1e5, false}, {0.3, true}, {40.0, true}}) {
    Field values(1001);
    std::normal_distribution<double> normal(scale / 2, scale);
    std::ranges::generate(values, [&] { return normal(generator); });
    CellSample pooled = pooled_in_batches({{scale}, true, is_length}, values, 37);
    pooled.settle(1201, WhenDry::still);
    values.resize(1201);  // the dry members
    CellSample exact;
    exact.assign(values);
    CHECK_THAT(pooled.mean(), WithinRel(exact.mean(), 1e-12));
    CHECK_THAT(pooled.standard_deviation(), WithinRel(exact.standard_deviation(), 1e-12));
    CHECK(pooled.share_above(scale) == exact.share_above(scale));
    std::ranges::sort(values);
    int wrong = 0;
    for (std::size_t rank = 0; rank < values.size(); rank += 3) {
      const double allowed = std::max(0.01 * std::abs(values[rank]), is_length ? 0.01 : 0);
      wrong += std::abs(pooled.quantile(rank / 1200.0, GapRank::unranked) - values[rank]) <= allowed ? 0 : 1;
      wrong += exact.quantile(rank / 1200.0, GapRank::unranked) == values[rank] ? 0 : 1;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("a saved sample counts more members in one bin than 16 bits hold") {
  Field values(100'000, 2);
  std::fill_n(values.begin(), 30'000, 1);
  CellSample pooled = pooled_in_batches({.has_quantiles = true}, values, 50'000);
  pooled.settle(values.size());
  CHECK(pooled.quantile(0.29, GapRank::unranked) == 1);
  CHECK(pooled.quantile(0.99, GapRank::unranked) == 2);
}

TEST_CASE("statistics without files are those of the files, in any batches, shards and launches") {
  BasinShell shell;
  REQUIRE(shell.run("swsim basin.yaml -o files.nc && " + run_lean) == 0);
  CHECK_FALSE(exists(shell.folder / "basin"));
  CHECK(differing_statistics(shell.folder / "basin.nc", shell.folder / "files.nc", true).empty());

  REQUIRE(shell.run(run_lean + "-o pairs.nc --batch 2") == 0);
  CHECK(differing_statistics(shell.folder / "pairs.nc", shell.folder / "basin.nc", false).empty());

  const std::string part = run_lean + "-o parts.nc ";
  REQUIRE(shell.run(part + "--shard 0/2 --batch 2 && " + part + "--members 3 && swsim stats parts") == 0);
  CHECK_THAT(shell.output, mentions("member 1: missing"));
  CHECK(shell.run("swsim stats parts --set 'ensemble.quantiles=[0.25]'") == 0);
  REQUIRE(shell.run(part + "--resume") == 0);
  CHECK_THAT(shell.output, mentions("1 at a time"));
  CHECK(differing_statistics(shell.folder / "parts.nc", shell.folder / "basin.nc", false).empty());
  CHECK_FALSE(exists(shell.folder / "parts"));

  const std::string before = test::contents_of(shell.folder / "parts.nc");
  CHECK(shell.run(part + "--resume") == 0);
  CHECK_THAT(shell.output, mentions("finished already"));
  CHECK(test::contents_of(shell.folder / "parts.nc") == before);
}

TEST_CASE("an unstable member leaves no trace in statistics without files") {
  BasinShell shell;
  const std::string stresses = "--set 'ensemble.vary={parameters.tau0: [0.1, 900, 0.3, 0.4, 900]}' ";
  REQUIRE(shell.run("swsim basin.yaml -o files.nc " + stresses) == 3);
  REQUIRE(shell.run(run_lean + stresses + "--batch 2") == 3);
  CHECK(test::count_in(shell.output, "became unstable") == 2);
  CHECK(OutputReader(shell.folder / "basin.nc").text_attribute("members_unstable") == "1,4");
  CHECK(differing_statistics(shell.folder / "basin.nc", shell.folder / "files.nc", true).empty());
  CHECK(shell.run(run_lean + stresses + "--resume") == 3);
  CHECK_THAT(shell.output, !mentions("stepping"));
}

TEST_CASE("what needs the members, or would mix two ensembles, is refused where only statistics are kept") {
  BasinShell shell;
  const auto refusal = [&](const std::string& command) {
    CHECK(shell.run(command) == 2);
    return shell.output;
  };
  REQUIRE(shell.run(run_lean + "--shard 0/2") == 0);
  CHECK_THAT(refusal(run_lean + "--members 2"), mentions("part_0000.sums exists"));
  CHECK_THAT(refusal(run_lean + "--members 2 --overwrite"),
             mentions("also holds the statistics of members 0,4"));
  CHECK_THAT(refusal(run_lean + "--resume --set time.duration=8h"), mentions("time.duration was"));
  CHECK_THAT(refusal("swsim basin.yaml --resume"), mentions("ensemble.keep was statistics"));
  CHECK_THAT(refusal("swsim stats basin --set 'ensemble.thresholds={u1: [0.5]}'"), mentions("new run"));
  CHECK_THAT(refusal("swsim eof basin --var eta1 -o eof.nc"), mentions("ensemble.keep: members"));
  CHECK_THAT(refusal(run_lean + "--shard 1/2 --set ensemble.seed=8 && swsim stats basin"),
             mentions("ensemble.seed was 7"));
  CHECK_THAT(refusal("truncate -s -1 basin/part_0001.sums && swsim stats basin"), mentions("damaged"));

  REQUIRE(shell.run("rm basin/part_0001.sums && " + run_lean + "--overwrite") == 0);
  const std::string before = test::contents_of(shell.folder / "basin.nc");
  CHECK_THAT(refusal(run_lean + "--members 1 --overwrite"), mentions("alone holds the statistics of all"));
  CHECK_THAT(refusal(run_lean + "--shard 0/2 --set physics.viscosity=900"), mentions("basin.nc exists"));
  CHECK_THAT(refusal("swsim basin.yaml --members 1"), mentions("basin.nc exists"));
  for (const char* const command :
       {"stats basin", "eof basin.nc --var eta1 -o eof.nc", "basin.yaml -o on.nc --branch basin.nc"}) {
    CHECK_THAT(refusal(std::string("swsim ") + command), mentions("ensemble.keep: members"));
  }
  CHECK_THAT(refusal(run_lean + "--resume --set ensemble.seed=8"), mentions("ensemble.seed was 7"));
  CHECK(test::contents_of(shell.folder / "basin.nc") == before);

  REQUIRE(shell.run("swsim basin.yaml --overwrite") == 0);
  CHECK_THAT(refusal(run_lean + "--resume"), mentions("kept its members"));
  REQUIRE(shell.run(run_lean + "--overwrite") == 0);
  CHECK_FALSE(exists(shell.folder / "basin"));
}

TEST_CASE("output.statistics chooses the maps, by name or by kind") {
  BasinShell shell;
  const std::string choice = "--set 'output.statistics=[eta1_exceedance, std]' ";
  REQUIRE(shell.run("swsim basin.yaml && swsim stats basin -o few.nc " + choice + "&& " + run_lean +
                    "-o lean.nc " + choice) == 0);
  const OutputReader few(shell.folder / "few.nc");
  std::string maps;
  for (const auto& variable : few.variables()) {
    maps += variable.has_records() ? variable.name + ' ' : "";
  }
  CHECK(maps == "time eta1_std eta1_exceedance eta2_std u1_std hv2_std ");
  CHECK(few.read("hv2_std") == OutputReader(shell.folder / "basin.nc").read("hv2_std"));
  CHECK(differing_statistics(shell.folder / "lean.nc", shell.folder / "few.nc", false).empty());

  CHECK(shell.run("swsim basin.yaml -o no.nc --set output.statistics=u1_exceedance") == 2);
  CHECK_THAT(shell.output, mentions("u1_exceedance") && mentions("eta1_exceedance"));
  CHECK_FALSE(exists(shell.folder / "no"));
}
