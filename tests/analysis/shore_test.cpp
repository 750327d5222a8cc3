// An ensemble in which some members flood a shore and others leave it dry.
#include <nlohmann/json.hpp>

#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"
#include "tests/ensemble/same_statistics.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim {
namespace {

struct ShoreEnsemble : test::UserShell {
  static constexpr std::size_t cells = 120;
  static constexpr int members = 6;

  ShoreEnsemble() {
    folder.write("shore.yaml", R"yaml(
grid: {nx: 40, ny: 3, dx: 1 km}
bathymetry: {elevation: "max(-5, (x - 25000) / 4000)"}
physics: {wet_dry: true, manning: 0.02}
parameters: {stress: 1, late: 0}
forcing: {tau_x: "stress * exp(-((t - 30000 - late) / 12000)^2)"}
time: {duration: 16 h}
output:
  every: 1 h
  diagnostics_every: 20 min
  variables: [eta1_max, flood_depth_max, speed1_max, eta1, water_depth, speed1]
  means: {every: 8 h, variables: [eta1]}
  harmonics: {constituents: [M2], after: 0}
  stations: {Pier: [20500, 1500], Beach: [24500, 1500]}
ensemble:
  vary:
    parameters.stress: [-3, 1, 2, 3, 4, 5]
    parameters.late: [0, -7000, 4000, -4000, 8000, 0]
)yaml");
    folder.write("seen.csv", "station,time,water_level\nPier,21600,1\nPier,25200,1.1\nPier,28800,0.9");
    REQUIRE(run("swsim shore.yaml") == 0);
  }

  OutputReader member(int number, const std::string& suffix = "") const {
    return OutputReader(OutputPaths(member_file(folder / "shore", number)).with_suffix(suffix));
  }
};

/// The count of places where `high` is missing or lower while `low` has a value. `lag` shifts `low` later.
int count_under(const Field& high, const Field& low, std::size_t lag = 0) {
  int count = 0;
  for (std::size_t n = lag; n < high.size(); ++n) {
    count += std::isnan(low[n - lag]) || high[n] >= low[n - lag] - 1e-6 ? 0 : 1;
  }
  return count;
}

}  // namespace

TEST_CASE_METHOD(ShoreEnsemble, "statistics of the surface and of the depth tell of the same water") {
  const OutputReader statistics(folder / "shore.nc");
  const Field ground_m = statistics.read("elevation");
  const Field wet = statistics.read("wet_probability");
  const Field depth_m = statistics.read("water_depth_mean");
  const Field mean_m = statistics.read("eta1_mean");
  const Field least_m = statistics.read("eta1_min");
  int partly_wet = 0;
  for (std::size_t n = 0; n < wet.size(); ++n) {
    if (wet[n] > 0 && wet[n] < 1) {
      ++partly_wet;
      CHECK_THAT(mean_m[n] - ground_m[n % cells], WithinAbs(depth_m[n], 1e-5));
    }
    CHECK(std::isnan(least_m[n]) == (wet[n] < 1));
  }
  CHECK(partly_wet > 20);

  Field peak_m(cells, NAN);
  for (int number = 0; number < members; ++number) {
    std::ranges::transform(peak_m, member(number).read("eta1_max", {16}), peak_m.begin(),
                           [](double a, double b) { return std::fmax(a, b); });
  }
  CHECK(count_under(statistics.read("eta1_max", {16}), peak_m) == 0);
  CHECK(count_under(peak_m, statistics.read("eta1_max", {16})) == 0);

  // The offshore wind of member 0 has bared the beach after 8 h.
  REQUIRE(std::isnan(member(0).read("eta1", {8})[64]));
  folder.write("beach.csv", "station,time (s),water_level\nBeach,28800,0");
  REQUIRE(run("swsim compare shore.nc beach.csv --json > scores.json") == 0);
  const double bias_m = nlohmann::json::parse(test::contents_of(folder / "scores.json"))["bias_m"];
  CHECK_THAT(bias_m, WithinAbs(mean_m[8 * cells + 64], 1e-5));
}

TEST_CASE_METHOD(ShoreEnsemble, "a member with a blank record is not taken for a dry sea") {
  REQUIRE(
      run("f=shore/member_0000.nc && ncap2 -O -s 'eta1(8,:,:)=eta1(0,0,39)' $f $f && swsim stats shore") ==
      0);
  REQUIRE(std::isnan(member(0).read("eta1", {8})[0]));
  double sum_m = 0;
  for (int number = 1; number < members; ++number) {
    sum_m += member(number).read("eta1", {8})[0];
  }
  CHECK_THAT(OutputReader(folder / "shore.nc").read("eta1_mean", {8})[0],
             WithinAbs(sum_m / (members - 1), 1e-6));
}

TEST_CASE_METHOD(ShoreEnsemble, "after an update, peaks neither fall nor lie under the water") {
  REQUIRE(run(std::string("swsim assimilate shore seen.csv --error 0.05 -o after.nc") +
              GENERATE("", " --radius 30km")) == 0);
  const OutputReader after(folder / "after.nc");
  for (const std::string statistic : {"_mean", "_min"}) {
    for (const std::string name : {"eta1_max", "flood_depth_max", "speed1_max"}) {
      CAPTURE(name, statistic);
      CHECK(count_under(after.read(name + statistic), after.read(name + statistic), cells) == 0);
    }
    CHECK(count_under(after.read("eta1_max" + statistic), after.read("eta1" + statistic)) == 0);
    CHECK(count_under(after.read("speed1_max" + statistic), after.read("speed1" + statistic)) == 0);
  }
  CHECK(count_under(after.read("eta1_max"), after.read("eta1_highest")) == 0);

  const Field series_m = after.read("station_eta1");
  double highest_at_pier_m = 0;
  for (std::size_t n = 0; n < series_m.size(); n += 2) {
    highest_at_pier_m = std::fmax(highest_at_pier_m, series_m[n]);
  }
  CHECK(after.read("eta1_max", {16})[60] >= highest_at_pier_m - 1e-6);
}

TEST_CASE_METHOD(ShoreEnsemble, "an update that singles out one member gives its means and its tide") {
  REQUIRE(run("swsim assimilate shore shore/member_0003.diag.nc --stations Pier --error 0.001 -o after.nc") ==
          0);
  for (const auto& [suffix, name, tolerance] :
       {std::tuple{".mean", "eta1", 1e-3}, std::tuple{".harmonics", "eta1_M2_amplitude", 1e-3},
        std::tuple{".harmonics", "eta1_M2_phase", 0.3}}) {
    CAPTURE(name);
    const auto mean_in = [&, ending = suffix, source = name](const char* file) {
      return OutputReader(OutputPaths(folder / file).with_suffix(ending))
          .read(std::string(source) + "_mean")[55];
    };
    const double truth = member(3, suffix).read(name)[55];
    CHECK_THAT(mean_in("after.nc"), WithinAbs(truth, tolerance));
    CHECK(std::abs(mean_in("shore.nc") - truth) > 10 * tolerance);
  }
}

TEST_CASE("without member files, dry members count alike in maps, means, tides, peaks and scores") {
  ShoreEnsemble shell;
  REQUIRE(shell.run("swsim shore.yaml -o lean.nc --set ensemble.keep=statistics --batch 4") == 0);
  for (const std::string ending : {".nc", ".mean.nc", ".harmonics.nc"}) {
    CHECK(
        test::differing_statistics(shell.folder / ("lean" + ending), shell.folder / ("shore" + ending), true)
            .empty());
  }
  const OutputReader lean(shell.folder / "lean.nc");
  constexpr std::size_t pier_cell = 40 + 20;
  CHECK(lean.read("station_eta1_max", {5}).front() == shell.member(5).read("eta1_max", {16}).at(pier_cell));

  const auto scores = [&](const std::string& run) {
    REQUIRE(shell.run("swsim compare " + run + " seen.csv --json 2> /dev/null") == 0);
    return nlohmann::json::parse(shell.output);
  };
  CHECK(scores("lean.nc") == scores("shore.nc"));
}

TEST_CASE("an ensemble with output.region is updated and scored as the whole is, or refused") {
  ShoreEnsemble shell;
  const std::string update = " seen.csv --error 0.05 --reject 100 -o ";
  REQUIRE(shell.run("swsim shore.yaml -o part.nc --set 'output.region=[19500, 33500, 0, 3000]' && swsim "
                    "assimilate part" +
                    update + "part_known.nc && swsim assimilate shore" + update + "known.nc") == 0);
  const Field whole = OutputReader(shell.folder / "known.nc").read("eta1_max_mean", {16, 1});
  const Field part = OutputReader(shell.folder / "part_known.nc").read("eta1_max_mean", {16, 1});
  REQUIRE(part.size() == 15);
  for (std::size_t i = 0; i < 8; ++i) {
    CHECK_THAT(part[i], WithinAbs(whole[19 + i], 1e-5));
  }

  REQUIRE(shell.run("swsim shore.yaml -o sea.nc --set 'output.region=[0, 10km, 0, 3km]'") == 0);
  CHECK(shell.run("swsim assimilate sea" + update + "no.nc") == 2);
  CHECK_THAT(shell.output, mentions("Pier lies outside output.region"));
  shell.folder.write("beach.csv", "station,time,water_level\nBeach,25200,1.1\nBeach,28800,0.9");
  const auto scores = [&](const std::string& run) {
    REQUIRE(shell.run("swsim compare " + run + " beach.csv 2> /dev/null") == 0);
    return shell.output;
  };
  CHECK(scores("sea.nc") == scores("shore.nc"));
  CHECK(shell.run("swsim eof sea --var eta1_max --modes 2 -o eof.nc") == 0);
}

}  // namespace swsim
