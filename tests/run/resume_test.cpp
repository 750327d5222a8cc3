// --resume: the same bits as an unbroken run, or a refusal that costs nothing.
#include <fmt/core.h>

#include <cmath>
#include <csignal>

#include "sim/config/config.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/version.hpp"
#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

struct FinishedRun : BasinRun {
  FinishedRun() { take_output_of(unbroken().folder.path()); }

  void check_refused(const std::string& options, const std::string& cause) {
    const auto before = fingerprints();
    CHECK(basin("--resume --set time.duration=3h " + options) == 2);
    CHECK_THAT(output, mentions(cause));
    CHECK(fingerprints() == before);
  }

  void edit_checkpoint(const std::string& from, const std::string& to) const {
    folder.write("basin.checkpoint.nc", replace_all(contents_of(folder / "basin.checkpoint.nc"), from, to));
  }
};

}  // namespace

TEST_CASE_METHOD(BasinRun, "a stopped run resumes with the same bits") {
  const std::string variant =
      GENERATE("",
               "--set boundaries.west=open --set boundaries.east=wall --set boundaries.south=periodic "
               "--set boundaries.north=periodic --set 'smoothing.variables=[eta1, eta2, velocity]'",
               "--set compute.kernel=tiled --set compute.precision=float64");
  CAPTURE(variant);
  BasinRun whole;
  REQUIRE(whole.basin(variant) == 0);
  for (const int write : {19, 2}) {  // each falls in the first checkpoint that the launch steps to
    REQUIRE(basin(variant + " --resume --set output.checkpoint_every=10min",
                  with_fault(SIGTERM, {"basin.checkpoint.nc.partial", write})) == 75);
  }
  REQUIRE(basin(variant + " --resume") == 0);
  CHECK_THAT(output, mentions("resuming") && !mentions("may differ"));
  check_same_output(whole);
  CHECK(open("basin.nc").variable("eta1").single_precision == (variant.find("float64") == std::string::npos));
}

TEST_CASE_METHOD(BasinRun, "a longer duration extends a run, whose old final record stays") {
  REQUIRE(basin("--set time.duration=44min") == 0);
  REQUIRE(basin("--resume --set title=Longer") == 0);
  CHECK(open("basin.nc").read("time") == std::vector<double>{0, 1200, 2400, 2640, 3600, 4800, 6000, 7200});
  CHECK_THAT(open("basin.nc").text_attribute("swsim_config").value_or(""), mentions("duration: 2 h"));
  unbroken().check_whole_records(*this, false);
}

TEST_CASE_METHOD(BasinRun, "the step, and intervals that were defaulted, come from the checkpoint") {
  const std::string defaults = "--set time.step=auto --set output.every= --set output.diagnostics_every= ";
  REQUIRE(basin(defaults + "--set time.duration=1000s") == 0);
  REQUIRE(basin(defaults + "--set time.duration=1500s --resume") == 0);
  BasinRun whole;
  REQUIRE(whole.basin(defaults + "--set time.duration=1500s --set output.every=50s") == 0);
  CHECK(open("basin.nc").read("time").size() == 31);
  check_same_output(whole);
}

TEST_CASE_METHOD(FinishedRun, "a finished run is left as it is") {
  CHECK(basin("--resume") == 0);
  CHECK_THAT(output, mentions("finished already"));
  CHECK(fingerprints() == unbroken().fingerprints());
}

TEST_CASE_METHOD(FinishedRun, "changed settings are refused by their key") {
  check_refused("--set physics.viscosity=101", "physics.viscosity was 100 and is now 101");
  check_refused("--set time.step=20", "time.step");
  check_refused("--set grid.nx=32", "grid.nx");
  check_refused("--set forcing.tau_x=0", "forcing.tau_x");
  check_refused("--set compute.precision=float64", "compute.precision");
  check_refused("--set 'output.variables=[eta1]'", "output.variables");
}

TEST_CASE_METHOD(FinishedRun, "missing, damaged and foreign files are refused") {
  const auto checkpoint = folder / "basin.checkpoint.nc";
  SECTION("no checkpoint") {
    remove(checkpoint);
    check_refused("", "its checkpoint basin.checkpoint.nc does not");
  }
  SECTION("a checkpoint cut short") {
    resize_file(checkpoint, file_size(checkpoint) - 100);
    check_refused("", "truncated");
  }
  SECTION("one changed bit in the checkpoint") {
    auto bytes = contents_of(checkpoint);
    bytes.at(bytes.size() - 3001) ^= 1;
    folder.write("basin.checkpoint.nc", bytes);
    check_refused("", "checksum");
  }
  SECTION("a checkpoint of a later format") {
    const std::string attribute("swsim_format\0\0\0\4\0\0\0\1\0\0", 22);  // one int, and its high bytes
    edit_checkpoint(attribute + '\0', attribute + '\1');
    check_refused("", fmt::format("has format {}", 256 + file_format_version));
  }
  SECTION("snapshots cut short") {
    resize_file(folder / "basin.nc", file_size(folder / "basin.nc") / 2);
    check_refused("", "basin.nc");
  }
  SECTION("a time series that lacks its last bytes") {
    resize_file(folder / "basin.diag.nc", file_size(folder / "basin.diag.nc") - 8);
    check_refused("", "basin.diag.nc");
    check_refused("--set time.duration=2h", "basin.diag.nc");
  }
  SECTION("the snapshots of another run") {
    REQUIRE(basin("-o other.nc --set physics.viscosity=50") == 0);
    rename(folder / "other.nc", folder / "basin.nc");
    check_refused("", "physics.viscosity");
  }
}

TEST_CASE_METHOD(BasinRun, "a bathymetry file that changed under its name is refused") {
  const std::string from_file = "--set 'bathymetry.depth={file: bed.nc, variable: depth}' ";
  copy(unbroken().folder / "basin.nc", folder / "bed.nc");
  REQUIRE(basin(from_file + "--set time.duration=2min") == 0);
  REQUIRE(basin("-o bed.nc --overwrite --set time.duration=2min --set bathymetry.depth=400") == 0);
  CHECK(basin(from_file + "--resume") == 2);
  CHECK_THAT(output, mentions("was 0 m and is now 400 m"));
}

TEST_CASE_METHOD(BasinRun, "a forcing file may grow, and one whose past has changed is refused") {
  const std::string from_file = "--resume --set 'forcing.tau_x={file: wind.nc, variable: tau_x}' ";
  REQUIRE(basin("-o wind.nc --set time.duration=1h") == 0);
  REQUIRE(basin(from_file + "--set time.duration=1h") == 0);
  REQUIRE(basin("-o wind.nc --resume") == 0);
  REQUIRE(basin(from_file + "--set time.duration=90min") == 0);
  CHECK_THAT(output, !mentions("has changed"));

  REQUIRE(basin("-o wind.nc --overwrite --set forcing.cyclone.wind_factor=0.9") == 0);
  CHECK(basin(from_file) == 2);
  CHECK_THAT(output, mentions("forcing.tau_x: its file has changed"));
}

TEST_CASE_METHOD(BasinRun, "a kill as an extension begins leaves a long config whole") {
  std::string stations;
  for (int n = 0; n < 400; ++n) {
    stations += fmt::format("Gauge{}: [75 km, {} m], ", n, 40000 + n);
  }
  const auto options = "--resume --set 'output.stations={" + stations + "}' ";
  REQUIRE(basin(options + "--set time.duration=20min") == 0);
  for (const int number : {1, 2}) {
    REQUIRE(basin(options, with_fault(SIGKILL, {"basin.nc*", number})) == 128 + SIGKILL);
    const auto config = open("basin.nc").text_attribute("swsim_config").value_or("");
    CHECK(parse_config(config, "basin.yaml").output.stations ==
          load_config(folder / "basin.yaml", {"output.stations={" + stations + "}"}).output.stations);
  }
  CHECK(basin(options) == 0);
}

TEST_CASE_METHOD(FinishedRun, "an extension does not copy the snapshots") {
  create_hard_link(folder / "basin.nc", folder / "same.nc");
  REQUIRE(basin("--resume --set time.duration=150min") == 0);
  CHECK(equivalent(folder / "basin.nc", folder / "same.nc"));
}

TEST_CASE_METHOD(FinishedRun, "another device is accepted, with a note") {
  const auto device = open("basin.checkpoint.nc").text_attribute("device").value_or("");
  edit_checkpoint(device, std::string(device.size(), 'x'));
  CHECK(basin("--resume --set time.duration=3h") == 0);
  CHECK_THAT(output, mentions("another device") && mentions("bits may differ"));
}

TEST_CASE_METHOD(FinishedRun, "snapshots that were moved away carry on in a new file") {
  remove(folder / "basin.nc");
  REQUIRE(basin("--resume --set time.duration=160min") == 0);
  CHECK_THAT(output, mentions("basin.nc is missing"));
  CHECK(open("basin.nc").read("time") == std::vector<double>{7200, 8400, 9600});
  CHECK(open("basin.diag.nc").read("time").size() == 17);
}
