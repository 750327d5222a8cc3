// Status 2: the cause is named, and no file is touched.
#include "tests/run/basin_run.hpp"

using namespace swsim;
using namespace swsim::test;

namespace {

struct Refusals : BasinRun {
  void check_refused(const std::string& arguments, const std::string& cause) {
    CAPTURE(arguments);
    const auto before = fingerprints();
    CHECK(run("swsim " + arguments) == 2);
    CHECK_THAT(output, mentions(cause));
    CHECK(fingerprints() == before);
  }
};

}  // namespace

TEST_CASE_METHOD(Refusals, "a bad command line, config or input is refused") {
  check_refused("", "name a config");
  check_refused("basin.yaml --overwrit", "--overwrit");
  check_refused("basin.yaml --overwrite --resume", "excludes");
  check_refused("bassin.yaml", "bassin.yaml");
  check_refused("basin.yaml --set physics.viscosty=1", "viscosity");
  check_refused("basin.yaml --device abacus", "no device matches");
  check_refused("basin.yaml -o new/folder/a.nc --set time.step=1min", "stability limit");
  check_refused("basin.yaml --dry-run --set 'initial.eta1={file: lost.nc}'", "lost.nc");
  check_refused("basin.yaml --set 'output.stations.Far=[1e7, 0]'", "outside the grid");
}

TEST_CASE_METHOD(Refusals, "a grid that fits neither the device nor the disk is refused with what would") {
  check_refused("basin.yaml --set grid.nx=1e6 --set grid.ny=1e6", "cells would fit");
  check_refused(
      "basin.yaml --set grid.nx=400 --set grid.ny=400 --set time.duration=1000years --set output.every=40s",
      "would fit with output.every");
}

TEST_CASE_METHOD(Refusals, "output is replaced only with --overwrite, and only by a run that can start") {
  const std::string name = GENERATE("basin.nc", "basin.diag.nc", "basin.checkpoint.nc");
  folder.write(name, "a year's work");
  if (name == "basin.nc") {  // without it, the others would be set aside
    check_refused("basin.yaml", name + " exists");
  }
  check_refused("basin.yaml --resume", name);
  check_refused("basin.yaml --overwrite --set time.step=1h", "stability limit");
  REQUIRE(basin("--overwrite") == 0);
  check_same_output(unbroken());
}

TEST_CASE_METHOD(Refusals, "an input is never replaced, under any name") {
  copy(unbroken().folder / "basin.nc", folder / "bed.nc");
  create_symlink("bed.nc", folder / "soft.nc");
  create_hard_link(folder / "bed.nc", folder / "hard.diag.nc");
  for (const std::string name : {"bed.nc", "./soft.nc", "hard.nc", "basin.yaml"}) {
    check_refused(
        "basin.yaml --set 'bathymetry.depth={file: bed.nc, variable: depth}' --overwrite -o " + name,
        "inputs are never replaced");
  }
  folder.write("track.csv", "time,x,y,max_wind,central_pressure,radius\n0,0,0,30,97000,30000\n");
  check_refused("basin.yaml --set 'forcing.cyclone.track={file: track.csv}' --overwrite -o track.csv",
                "inputs are never replaced");
}

TEST_CASE_METHOD(Refusals, "an output name that cannot serve is refused") {
  create_directory(folder / "taken.nc");
  check_refused("basin.yaml --overwrite -o taken.nc", "folder");
  check_refused("basin.yaml -o results/", "folder");
  check_refused("basin.yaml -o basin.yaml/a.nc", "not a folder");
  check_refused("basin.yaml -o other.diag.nc", "kept for a run's other files");
  check_refused("basin.yaml -o " + std::string(245, 'n') + ".nc", "too long");
}

TEST_CASE_METHOD(BasinRun, "two runs cannot write one file, and readers can open it meanwhile") {
  REQUIRE(run(R"(
    swsim basin.yaml --quiet --set time.duration=1year --set output.every=1day & first=$!
    while [ ! -e basin.nc ] && kill -0 $first; do sleep 0.02; done
    ln -s . here
    swsim basin.yaml --overwrite; echo "overwrite $?"
    swsim basin.yaml --resume -o here/basin.nc; echo "resume $?"
    cp basin.nc seen.nc
    kill $first; wait $first)") == 75);
  CHECK_THAT(output, mentions("another run is writing") && mentions("overwrite 2") && mentions("resume 2"));
  const Records seen = records_of(folder / "seen.nc");
  CHECK_FALSE(seen.empty());
  CHECK(first_difference(seen, records_of(folder / "basin.nc")).empty());
}
