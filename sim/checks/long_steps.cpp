#include "sim/checks/long_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"

namespace swsim {

std::vector<std::string> long_step_warnings(const Settings& settings, const StepLimit& limit, double step_s) {
  const auto time_text = [](double seconds) { return format_quantity(seconds, Dimension::time); };
  std::vector<std::string> warnings;
  if (const auto [interval_s, motion] = limit.resolution; settings.time.step_s && step_s > 2 * interval_s) {
    warnings.push_back(
        fmt::format("split steps of {} are too long for {}, and will damp or miss some of that. Leave "
                    "time.step to auto, or give at most {}",
                    time_text(step_s), motion, time_text(interval_s)));
  }
  if (const auto every_s = settings.output.diagnostics_every_s; every_s && *every_s < step_s) {
    warnings.push_back(
        fmt::format("output.diagnostics_every is {}, but the time series can have only one point for each "
                    "split step of {}. Shorten time.step if you need more",
                    time_text(*every_s), time_text(step_s)));
  }
  if (settings.time.filter < 0.05) {
    warnings.emplace_back("with time.filter under 0.05, split steps can slowly grow waves over rough ground");
  }
  return warnings;
}

std::optional<double> worthwhile_long_step_s(const Member& member, const Grid& grid, double step_s) {
  constexpr double least_ratio = 15;  // a long step costs about as much as five short ones
  constexpr double least_steps = 300;
  Member split = member;
  Settings& settings = split.settings;
  settings.time.scheme = TimeScheme::split;
  settings.time.filter = std::max(settings.time.filter, 0.05);
  const double long_s = std::min({stability_limit(split, grid).automatic_s(settings.time),
                                  settings.output.every_s.value_or(HUGE_VAL),
                                  settings.output.diagnostics_every_s.value_or(HUGE_VAL)});
  if (long_s < least_ratio * step_s || settings.time.duration_s < least_steps * long_s) {
    return std::nullopt;
  }
  return long_s;
}

}  // namespace swsim
