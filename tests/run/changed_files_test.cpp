// Files that another program cuts, replaces or edits, during a run or before it resumes.
#include <fmt/core.h>

#include <csignal>

#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/output_writer.hpp"
#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

struct DisturbedRun : BasinRun {
  /// Pauses a run of 10 days as it begins its time series, does `action`, and returns the run's status.
  int disturb(const std::string& action, const std::string& options = "") {
    return run(fmt::format(R"({} swsim basin.yaml {} {} & job=$!
        until grep -q 'State:.T' /proc/$job/status; do kill -0 $job && sleep 0.01 || exit 99; done
        {}; kill -CONT $job; wait $job)",
                           with_fault(SIGSTOP, {"basin.diag.nc", 1}), long_run, options, action));
  }

  double checkpoint_step(const std::string& name = "basin.checkpoint.nc") const {
    return open(name).number("step");
  }

  static constexpr const char* long_run = "--set time.duration=10days --set output.checkpoint_every=";
};

/// Writes a file again with all its values, after `edit` has changed its header.
void rewrite(const std::filesystem::path& path, const std::function<void(FileLayout&)>& edit) {
  const OutputReader old(path);
  FileLayout layout = old.layout();
  edit(layout);
  OutputWriter file(path, layout);
  for (const auto& variable : layout.variables) {
    if (variable.values.empty()) {
      file.write(variable.name, span_of(old.read_reals(variable.name)));
    }
  }
  file.close();
  commit_files({path});
}

FileVariable& variable_in(FileLayout& layout, const std::string& name) {
  return *std::ranges::find(layout.variables, name, &FileVariable::name);
}

}  // namespace

TEST_CASE_METHOD(DisturbedRun, "an output that changes during a run gives a checkpoint and an error") {
  const auto [action, cause] =
      GENERATE(std::pair{"truncate -s -3000 basin.nc", "cut short"}, std::pair{": > basin.nc", "cut short"},
               std::pair{"rm basin.nc", "removed"}, std::pair{"cp other.nc basin.nc", "replaced"});
  CAPTURE(action);
  REQUIRE(basin("-o other.nc --set time.duration=1min --set physics.viscosity=50") == 0);
  REQUIRE(disturb(action) == 1);
  CHECK_THAT(output, mentions(fmt::format("cannot write basin.nc: it was {}", cause)));
  CHECK(open("basin.diag.nc").text("swsim_status") == "partial");
  const double reached_s = checkpoint_step() * 40;
  CHECK(reached_s > 0);

  // The advice works, and the other file has lost nothing.
  const auto duration = fmt::format("--set time.duration={} ", reached_s + 3600);
  REQUIRE(run("rm -f basin.nc; swsim basin.yaml --resume " + duration) == 0);
  REQUIRE(basin(duration + "-o whole.nc") == 0);
  CHECK(open("basin.nc").read("time").front() == reached_s);
  CHECK(records_of(folder / "basin.diag.nc") == records_of(folder / "whole.diag.nc"));
}

TEST_CASE_METHOD(DisturbedRun, "a run whose folder was removed and reused leaves the new run's files alone") {
  REQUIRE(disturb("rm -r w; swsim basin.yaml -o w/basin.nc && cp -r w second", "-o w/basin.nc") == 1);
  CHECK_THAT(output, mentions("replaced") && mentions("w/basin.rescued.checkpoint.nc"));
  for (const std::string name : {"basin.nc", "basin.diag.nc", "basin.checkpoint.nc"}) {
    CHECK(contents_of(folder / "w" / name) == contents_of(folder / "second" / name));
  }
  CHECK(basin(fmt::format("--branch w/basin.rescued.checkpoint.nc --set time.duration={}",
                          40 * checkpoint_step("w/basin.rescued.checkpoint.nc") + 400)) == 0);
}

TEST_CASE_METHOD(BasinRun, "a forcing that fails in mid-run gives a checkpoint and an error") {
  REQUIRE(basin("--set output.checkpoint_every= --set 'forcing.tau_y=0.001 * sqrt(abs(t - 5460) - 10)'") ==
          2);
  CHECK_THAT(output, mentions("forcing.tau_y") && mentions("has a checkpoint at"));
  // The frame at 5460 s is first needed by the step that follows the frame at 5040 s.
  CHECK(open("basin.checkpoint.nc").number("step") == 126);
  CHECK(open("basin.nc").read("time").back() == 4800);
  CHECK(open("basin.nc").text("swsim_status") == "partial");
}

TEST_CASE_METHOD(BasinRun, "a change to any part of a checkpoint that a resume uses is refused") {
  const std::string name = GENERATE("step", "time_step", "first_volume", "snapshot_interval",
                                    "last_series_step", "swsim_config", "swsim_format", "depth");
  CAPTURE(name);
  take_output_of(unbroken().folder.path());
  rewrite(folder / "basin.checkpoint.nc", [&](FileLayout& layout) {
    if (name == "depth") {
      auto& depths_m = variable_in(layout, name).values = unbroken().open("basin.checkpoint.nc").read(name);
      depths_m.back() *= 1 + 2e-7;
    } else if (name == "swsim_config") {
      std::get<std::string>(layout.attributes.at(name)) += "\n";
    } else if (name == "swsim_format") {
      layout.attributes.at(name) = 1;
    } else {
      std::get<double>(layout.attributes.at(name)) -= 1;
    }
  });
  CHECK(basin("--resume --set time.duration=3h") == 2);
  CHECK_THAT(output, mentions("basin.checkpoint.nc is damaged"));
}

TEST_CASE_METHOD(BasinRun, "files that a tool has only copied, and signed, still resume") {
  REQUIRE(basin("--set time.duration=1h") == 0);
  for (const char* const name : {"basin.nc", "basin.checkpoint.nc"}) {
    rewrite(folder / name, [](FileLayout& layout) { layout.attributes["history"] = "ncks"; });
  }
  REQUIRE(basin("--resume") == 0);
  check_same_output(unbroken());
}

TEST_CASE_METHOD(BasinRun, "snapshots that were subsetted, packed or flipped are not added to") {
  take_output_of(unbroken().folder.path());
  const auto snapshots = folder / "basin.nc";
  SECTION("a variable dropped") {
    rewrite(snapshots, [](FileLayout& layout) { layout.variables.pop_back(); });
  }
  SECTION("packed") {
    rewrite(snapshots,
            [](FileLayout& layout) { variable_in(layout, "eta1").attributes["scale_factor"] = 2.0; });
  }
  SECTION("flipped") {
    auto y_m = open("basin.nc").read("y");
    std::ranges::reverse(y_m);
    rewrite(snapshots, [&](FileLayout& layout) { variable_in(layout, "y").values = y_m; });
  }
  SECTION("another of the run's files in their place") {
    folder.write("basin.nc", contents_of(folder / "basin.diag.nc"));
  }
  const auto before = fingerprints();
  CHECK(basin("--resume --set time.duration=3h") == 2);
  CHECK_THAT(output, mentions("basin.nc is not as swsim wrote it"));
  CHECK(fingerprints() == before);
}

TEST_CASE_METHOD(BasinRun, "the files of another member are refused") {
  const std::string suffix = GENERATE(".checkpoint.nc", ".nc", ".diag.nc");
  const std::string members =
      "--set 'ensemble={members: 3, perturb: {eta1: {amplitude: 1 cm, length: 30 km}}}' ";
  REQUIRE(basin(members + "--set time.duration=20min") == 0);
  folder.write("basin/member_0002" + suffix, contents_of(folder / ("basin/member_0001" + suffix)));
  CHECK(basin(members + "--resume") == 2);
  CHECK_THAT(output, mentions("member_0002" + suffix + " is a file of member 1"));
}
