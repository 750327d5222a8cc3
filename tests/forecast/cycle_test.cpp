// The past that members share, and the cycle that starts from it.
#include "tests/forecast/shelf.hpp"

namespace swsim::test {
namespace {

/// Members that differ in name only, and so step their own pasts.
const std::string apart = " --set 'ensemble.vary={forcing.cyclone.shift_x: [0, 0, 0]}' ";
const std::string next_advisory =
    " --set 'forcing.cyclone.track={file: second.csv, issued: 2020-01-01 12:00}' ";

void require_same_members(const Shelf& shelf, const std::string& one, const std::string& other) {
  for (const char* const file :
       {"/member_0000.nc", "/member_0002.nc", "/member_0002.diag.nc", "/member_0002.checkpoint.nc"}) {
    CAPTURE(one, file);
    CHECK(shelf.differences(one + file, other + file).empty());
  }
}

}  // namespace

TEST_CASE("members step their past once, and get the bits of stepping it themselves") {
  Shelf shelf;
  // With the second, lead 0 lies between two frames, and the last frame between two steps.
  const std::string options =
      three_members + GENERATE("", "--set forcing.interval=47min --set time.step=250s ");
  shelf.must(options + apart + "-o apart.nc");
  CHECK_THAT(shelf.output, !mentions("stepped once"));
  shelf.must(options + "--batch 2");
  CHECK_THAT(shelf.output, mentions("stepped once"));
  require_same_members(shelf, "shelf", "apart");
  CHECK_FALSE(shelf.differences("shelf/member_0000.nc", "shelf/member_0002.nc").empty());

  const std::string pooled = options + "--batch 2 --set ensemble.keep=statistics ";
  shelf.must(pooled + apart + "-o pooled_apart.nc");
  shelf.must(pooled + "-o pooled.nc");
  CHECK(shelf.differences("pooled.nc", "pooled_apart.nc").empty());
}

TEST_CASE("a shared past gives the same bits on ranks, on slabs and after a resume") {
  Shelf shelf;
  shelf.must(three_members);
  SECTION("some members have not begun, and one has stopped in the forecast") {
    shelf.must(three_members + "-o other.nc --members 1 --set time.duration=10h");
    shelf.must(three_members + "-o other.nc --resume");
    CHECK(shelf.differences("other/member_0001.nc", "shelf/member_0001.nc").empty());
  }
  SECTION("slabs") { shelf.must(three_members + "-o other.nc --set compute.slabs=2"); }
#ifdef SWSIM_TESTS_RANKS
  SECTION("ranks") { REQUIRE(shelf.run(mpirun(2) + " swsim shelf.yaml -o other.nc" + three_members) == 0); }
#endif
  for (const std::string file : {"/member_0000.nc", "/member_0002.nc"}) {
    CHECK(shelf.differences("other" + file, "shelf" + file).empty());
  }
}

TEST_CASE("a forecast that keeps only statistics says what each member drew") {
  Shelf shelf;
  shelf.must(three_members);
  shelf.must(three_members + "--batch 2 --set ensemble.keep=statistics -o pooled.nc");
  const OutputReader pooled(shelf.folder / "pooled.nc");
  for (const std::size_t number : {0, 1, 2}) {
    const auto member = shelf.folder / ("shelf/member_000" + std::to_string(number) + ".nc");
    const auto own = [config = OutputReader(member).text("swsim_config")](const std::string& key) {
      return std::stod(config.substr(config.find(key) + key.size()));
    };
    CHECK(own("later_rise:") != 0);
    CHECK_THAT(pooled.read("forecast_level_error").at(number), WithinRel(own("later_rise:"), 1e-12));
    CHECK_THAT(std::exp(pooled.read("forecast_model_error").at(number) / 2),
               WithinRel(own("later_wind_factor:"), 1e-12));
  }
}

TEST_CASE("a forecast's step does not depend on the number of members") {
  Shelf shelf;
  const auto step_line = [&](const std::string& members) {
    shelf.must(three_members + "--dry-run --set time.step=auto --set ensemble.members=" + members);
    const auto start = shelf.output.find("#  step");
    return shelf.output.substr(start, shelf.output.find('\n', start) - start);
  };
  CHECK(step_line("1") == step_line("40"));
}

TEST_CASE("the next cycle starts from the last one's past, and ends as a run from the start does") {
  Shelf shelf;
  const std::string options = GENERATE(as<std::string>{}, "", three_members, three_members + apart,
                                       three_members + "--set ensemble.keep=statistics");
  shelf.must(options);
  shelf.must(options + next_advisory + "-o whole.nc");
  shelf.must(options + next_advisory + "-o next.nc --branch shelf.nc");
  CHECK(OutputReader(shelf.folder / "next.nc").read("time").front() == 6 * 3600);
  CHECK(Shelf::same(shelf.last("next.nc", "eta1_max"), shelf.last("whole.nc", "eta1_max")));
  CHECK(shelf.run("swsim shelf.yaml --overwrite --branch shelf.nc " + options + next_advisory) == 2);
}

TEST_CASE("a cycle with the same advisory starts from the past, and one with an older is refused") {
  Shelf shelf;
  shelf.must(three_members + next_advisory);
  shelf.must(three_members + next_advisory + "-o same.nc --branch shelf.nc");
  CHECK(OutputReader(shelf.folder / "same.nc").read("time").front() == 12 * 3600);
  CHECK(shelf.run("swsim shelf.yaml -o older.nc --branch shelf.nc" + three_members) == 2);
  CHECK_THAT(shelf.output, mentions("a later forecast"));
}

TEST_CASE("the next cycle eases into a new background level, and resumes to the same bits") {
  Shelf shelf;
  shelf.must(calm);
  const std::string raised =
      calm + next_advisory + "--set forcing.background_level=0.4 --set time.duration=48h ";
  shelf.must(raised + "--branch shelf.nc -o next.nc");
  // A third of the way through its six hours, the outside has 7/27 of the change.
  const double early_m = OutputReader(shelf.folder / "next.nc").read("eta1", {1})[Shelf::cell_at(4)];
  CHECK((early_m > 0.02 && early_m < 0.4 * 7 / 27));
  CHECK_THAT(shelf.last("next.nc", "eta1")[Shelf::cell_at(100)], WithinAbs(0.4, 0.01));
  shelf.must(raised + "--branch shelf.nc -o broken.nc --set time.duration=8h");
  shelf.must(raised + "--resume -o broken.nc");
  CHECK(shelf.differences("next.nc", "broken.nc").empty());
}

TEST_CASE("an ensemble that has kept no past refuses the next cycle") {
  Shelf shelf;
  const std::string options = three_members + apart + "--set ensemble.keep=statistics";
  shelf.must(options);
  CHECK(shelf.run("swsim shelf.yaml -o next.nc --branch shelf.nc " + options + next_advisory) == 2);
  CHECK_THAT(shelf.output, mentions("Run from the start"));
}

TEST_CASE("a forecast's peaks leave out its past") {
  Shelf shelf;
  const std::string options = calm + three_members + "--set 'initial.eta1=x < 190e3' ";
  shelf.must(options + "--set output.peaks_after=0 -o all.nc");
  shelf.must(options);
  for (const char* const variable : {"eta1_max", "flood_depth_max"}) {
    const std::size_t cell = Shelf::cell_at(164);
    CHECK(shelf.last("shelf/member_0001.nc", variable)[cell] <
          shelf.last("all/member_0001.nc", variable)[cell] - 0.1);
  }
  CHECK(shelf.last("shelf/member_0001.nc", "arrival_time")[Shelf::cell_at(156)] >= 6 * 3600);
  CHECK(OutputReader(shelf.folder / "all.nc").read("station_eta1_max").at(1) >= 0.999);
  CHECK(OutputReader(shelf.folder / "shelf.nc").read("station_eta1_max").at(1) < 0.9);
}

TEST_CASE("a run resumes with a best track that has gained rows, unless it has run past the old ones") {
  Shelf shelf;
  REQUIRE(shelf.run("head -n 3 second.csv >best.csv") == 0);
  const std::string best = " --set 'forcing.cyclone.track={file: best.csv}' ";
  shelf.must(best + "--set time.duration=6h");
  shelf.must(best + "--set time.duration=8h -o late.nc");
  REQUIRE(shelf.run("head -n 4 second.csv >best.csv") == 0);
  shelf.must(best + "--set time.duration=12h --resume");
  CHECK(shelf.run("swsim shelf.yaml --set time.duration=12h --resume -o late.nc" + best) == 2);
  CHECK_THAT(shelf.output, mentions("forcing.cyclone.track"));
}

}  // namespace swsim::test
