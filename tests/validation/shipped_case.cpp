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
