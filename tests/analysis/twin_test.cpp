// The shipped twin experiment, on a coarser grid and with noise in the readings.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <random>

#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/io/output/output_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace swsim {
namespace {

/// Of every second station.
std::string noisy_readings(const OutputReader& truth, double error_m, std::mt19937& generator) {
  const auto names = truth.read_labels("station_name");
  const auto times_s = truth.read("time");
  const auto levels_m = truth.read("station_eta1");
  std::string table = "station,time,water_level\n";
  for (std::size_t time = 0; time < times_s.size(); ++time) {
    for (std::size_t station = 0; station < names.size(); station += 2) {
      table += fmt::format(
          "{},{},{}\n", names[station], times_s[time],
          levels_m[time * names.size() + station] + std::normal_distribution(0.0, error_m)(generator));
    }
  }
  return table;
}

}  // namespace

TEST_CASE("gauges until six hours before Ike's landfall halve the error of the peak at other gauges") {
  test::UserShell shell;
  REQUIRE(shell.run("swsim example ike_twin && swsim ike_twin.yaml --set grid.resolution=0.5") == 0);
  std::mt19937 generator(1);
  std::vector<double> ratios;
  for (int truth = 0; truth < 9; ++truth) {
    const auto file = OutputPaths(member_file(shell.folder / "ike_twin", truth)).series;
    shell.folder.write("gauges.csv", noisy_readings(OutputReader(file), 0.1, generator));
    const auto error_of = [&](const std::string& statistics) {
      REQUIRE(shell.run(fmt::format("swsim compare {} '{}' --json --stations 'Matagorda,San Luis Pass,High "
                                    "Island,Calcasieu Pass,Freshwater Canal' > scores.json",
                                    statistics, file.string())) == 0);
      return nlohmann::json::parse(test::contents_of(shell.folder / "scores.json"))["peaks"]["rms_error_m"]
          .get<double>();
    };
    REQUIRE(
        shell.run(
            "swsim assimilate ike_twin gauges.csv --members 9-47 --error 0.1 --until 73h -o updated.nc") ==
        0);
    // The first ensemble still holds the truth, which flatters it slightly.
    ratios.push_back(error_of("updated.nc") / error_of("ike_twin.nc"));
  }
  std::ranges::sort(ratios);
  fmt::print("Ike twin: the error of the peak falls to {:.2f} of what it was, from {:.2f} to {:.2f}\n",
             ratios[4], ratios[0], ratios[8]);
  CHECK(ratios[4] < 0.5);
}

}  // namespace swsim
