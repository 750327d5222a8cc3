#include "tests/validation/shipped_case.hpp"

#include <fmt/format.h>

#include <iostream>

#include "sim/config/config.hpp"

namespace swsim::test {
namespace {

std::filesystem::path config_file(const std::string& name) {
  return source_folder() / "configs" / (name + ".yaml");
}

std::filesystem::path run_case(UserShell& shell, const std::string& name,
                               const std::vector<std::string>& overrides) {
  std::string command = fmt::format("swsim '{}' --quiet -o case.nc", config_file(name).string());
  for (const std::string& setting : overrides) {
    command += fmt::format(" --set '{}'", setting);
  }
  std::cout << fmt::format("{} {}\n", name, fmt::join(overrides, " "));
  REQUIRE(shell.run(command) == 0);
  return shell.folder / "case.nc";
}

}  // namespace

ShippedCase::ShippedCase(const std::string& name, const std::vector<std::string>& overrides)
    : settings(load_config(config_file(name), overrides)),
      grid(settings),
      snapshots(run_case(shell_, name, overrides)),
      series(shell_.folder / "case.diag.nc"),
      times_s(snapshots.read("time")) {}

std::size_t ShippedCase::record_nearest(double time_s) const {
  return std::ranges::min_element(times_s, {}, [&](double at_s) { return std::abs(at_s - time_s); }) -
         times_s.begin();
}

double relative_rms(const ShippedCase& actual, const ShippedCase& expected, const std::string& variable,
                    double deepest_m) {
  const Field elevation_m = actual.snapshots.read("elevation");
  const Field reference = expected.field(variable, expected.last_record());
  const Field errors = difference(actual.field(variable, actual.last_record()), reference);
  double error = 0;
  double size = 0;
  for (std::size_t cell = 0; cell < errors.size(); ++cell) {
    if (std::isfinite(errors[cell]) && elevation_m[cell] > -deepest_m) {
      error += errors[cell] * errors[cell];
      size += reference[cell] * reference[cell];
    }
  }
  return std::sqrt(error / size);
}

double unexplained_share(const ShippedCase& run) {
  const auto times_s = run.series.read("time");
  const auto energy_j = [&](const std::string& power) {
    const auto power_w = run.series.read(power);
    double sum_j = 0;
    for (std::size_t n = 1; n < times_s.size(); ++n) {
      sum_j += power_w[n] * (times_s[n] - times_s[n - 1]);
    }
    return sum_j;
  };
  const auto stored_j = run.series.read("energy");
  const double work_j = energy_j("wind_work") + energy_j("pressure_work");
  const double residual_j = stored_j.back() - stored_j.front() - work_j - energy_j("boundary_work") +
                            energy_j("bed_dissipation") + energy_j("interface_dissipation") +
                            energy_j("viscous_dissipation") +
                            (run.series.has("mixing_dissipation") ? energy_j("mixing_dissipation") : 0);
  CHECK_THAT(energy_j("energy_residual"), Catch::Matchers::WithinAbs(residual_j, 1e-5 * work_j));
  return std::abs(residual_j / work_j);
}

void check_relative(const std::string& quantity, double expected, double measured, double bound) {
  const double error = measured / expected - 1;
  std::cout << fmt::format("{:<58} expected {:<9.5g} measured {:<9.5g} error {:+.2f}%, bound {:g}%\n",
                           quantity, expected, measured, 100 * error, 100 * bound);
  INFO(quantity);
  CHECK(std::abs(error) <= bound);
}

void check_between(const std::string& quantity, double measured, double lowest, double highest) {
  std::cout << fmt::format("{:<58} measured {:<9.4g} bounds {:g} to {:g}\n", quantity, measured, lowest,
                           highest);
  INFO(quantity);
  CHECK(measured >= lowest);
  CHECK(measured <= highest);
}

}  // namespace swsim::test
