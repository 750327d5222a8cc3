// Runs that earlier releases wrote, and that must go on.
#include <cmath>

#include "tests/run/basin_run.hpp"

namespace swsim::test {
namespace {

struct KeptRun : UserShell {
  KeptRun(int format, const std::string& name, const std::string& step) {
    const auto kept = source_folder() / ("tests/run/format" + std::to_string(format));
    REQUIRE(OutputReader(kept / (name + ".checkpoint.nc")).number("swsim_format") == format);
    copy(kept, folder.path());
    REQUIRE(run("swsim " + name + ".yaml --resume") == 0);
    CHECK_THAT(output, mentions("step " + step) && !mentions("has changed"));
    for (const std::string& file : {name + ".nc", name + ".diag.nc"}) {
      CHECK(first_difference(records_of(kept / file), records_of(folder / file)).empty());
    }
  }

  /// Of the last record, where it has values.
  double rms_of(const std::string& name, const std::string& variable) const {
    const OutputReader file(folder / name);
    double squares = 0;
    double count = 0;
    for (const double value : file.variable(variable).has_records()
                                  ? file.read(variable, {file.record_count() - 1})
                                  : file.read(variable)) {
      squares += std::isnan(value) ? 0 : value * value;
      count += std::isnan(value) ? 0 : 1;
    }
    return std::sqrt(squares / count);
  }
};

}  // namespace

// The numbers are stored values: only float32 rounding may differ, unless the scheme is changed on purpose.
TEST_CASE("a run of format 1 is read and resumed") {
  const KeptRun run(1, "basin", "45");
  const std::map<std::string, double> stored{
      {"kinetic_energy", 2.435028e+14}, {"potential_energy", 5.114336e+14},
      {"eta1_rms", 0.1499014},          {"eta2_rms", 29.7164},
      {"max_speed", 1.506059},          {"volume_drift", 0.000370941},
      {"entrained_volume", 3527069}};
  for (const auto& [name, value] : stored) {
    // Entrainment sums small differences of large heights: float32 and float64 differ by 3e-4 in it.
    CAPTURE(name);
    CHECK_THAT(run.rms_of("basin.diag.nc", name), WithinRel(value, name == "entrained_volume" ? 1e-3 : 3e-5));
  }
}

TEST_CASE("a run of format 2 resumes, with all that it was gathering") {
  const KeptRun run(2, "shore", "420");
  CHECK_THAT(run.rms_of("shore.nc", "speed1_max"), WithinRel(0.244771, 1e-3));
  CHECK_THAT(run.rms_of("shore.mean.nc", "eke1"), WithinRel(0.000226629, 1e-3));
  CHECK_THAT(run.rms_of("shore.harmonics.nc", "eta1_M2_amplitude"), WithinRel(0.991501, 1e-3));
  CHECK_THAT(run.rms_of("shore.drifters.nc", "x"), WithinRel(19648.7, 1e-3));
}

TEST_CASE("a run of format 3 resumes with its shortened step, and ends as an unbroken one") {
  KeptRun run(3, "beach", "72");
  CHECK_THAT(run.output, mentions("shortened"));
  REQUIRE(run.run("swsim beach.yaml -o whole.nc") == 0);
  for (const char* const variable : {"eta1", "eta1_max", "speed1_max", "flood_depth_max"}) {
    CAPTURE(variable);  // the kept files may come from another processor
    CHECK_THAT(run.rms_of("beach.nc", variable), WithinRel(run.rms_of("whole.nc", variable), 1e-3));
  }
}

}  // namespace swsim::test
