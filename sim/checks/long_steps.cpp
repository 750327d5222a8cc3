#include "sim/checks/long_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/checks/cyclone_warnings.hpp"
#include "sim/checks/sampling.hpp"
#include "sim/core/quantity.hpp"
#include "sim/model/constituents.hpp"
#include "sim/model/stability.hpp"

namespace swsim {
namespace {

/// A motion needs about this many long steps to its period.
constexpr double steps_a_period = 30;

std::string time_text(double seconds) { return format_quantity(seconds, Dimension::time); }

/// The period of the surface waves that the first state sets off, if they hold most of its energy. A surface
/// that varies over less than a deformation radius, with no current to balance it, does so.
std::optional<double> first_wave_period_s(const Member& member, const Grid& grid) {
  const SharedField surface_m = member.inputs->field("initial.eta1");
  if (!surface_m || member.settings.initial.balance == Balance::geostrophic ||
      member.settings.fields["initial.eta2"]) {
    return std::nullopt;
  }
  const SharedBed bed = member.inputs->bed();
  double heights_m2 = 0;
  double slopes_m = 0;
  for (int j = 1; j < grid.ny; ++j) {
    for (int i = 1; i < grid.nx; ++i) {
      const std::size_t cell = grid.index(i, j);
      const auto slope = [&](std::size_t behind, double spacing_m) {
        return bed->is_wet(behind) ? ((*surface_m)[cell] - (*surface_m)[behind]) / spacing_m : 0;
      };
      if (bed->is_wet(cell)) {
        heights_m2 += std::pow((*surface_m)[cell], 2);
        slopes_m += bed->depth_m[cell] * (std::pow(slope(cell - 1, grid.dx_m(j)), 2) +
                                          std::pow(slope(cell - grid.nx, grid.dy_m()), 2));
      }
    }
  }
  if (slopes_m == 0) {
    return std::nullopt;
  }
  return 2 * std::numbers::pi * std::sqrt(heights_m2 / (member.settings.physics.gravity_m_s2 * slopes_m));
}

/// The first thing that changes too quickly for the step, or an empty string.
std::string quick_motion(const Member& member, const Grid& grid, double step_s) {
  const Settings& settings = member.settings;
  if (const auto period_s = first_wave_period_s(member, grid);
      period_s && *period_s < steps_a_period * step_s) {
    return fmt::format("{} sets off waves with a period of about {}",
                       settings.earthquake ? "the earthquake" : "initial.eta1", time_text(*period_s));
  }
  for (const std::string& name : settings.tides ? settings.tides->constituents : std::vector<std::string>{}) {
    if (const double period_s = constituent_named(name).period_s(); period_s < steps_a_period * step_s) {
      return fmt::format("the tide {} has a period of {}", name, time_text(period_s));
    }
  }
  if (const auto miss = sampling_miss(member, steps_a_period / 12 * step_s)) {
    return miss->key + " changes quickly";
  }
  if (const double passage_s = quickest_passage_s(settings, grid); passage_s < 2 * step_s) {
    return fmt::format("the storm moves by its radius in {}", time_text(passage_s));
  }
  return {};
}

}  // namespace

double storm_step_s(const Settings& settings, const Grid& grid) {
  constexpr double steps_a_passage = 12;
  return quickest_passage_s(settings, grid) / steps_a_passage;
}

std::vector<std::string> long_step_warnings(const Member& member, const Grid& grid, double step_s) {
  const Settings& settings = member.settings;
  std::vector<std::string> warnings;
  if (const auto motion = quick_motion(member, grid, step_s); !motion.empty()) {
    warnings.push_back(
        fmt::format("{}, but split steps of {} damp or miss what has a period under {}. Shorten time.step, "
                    "or use `time.scheme: leapfrog`",
                    motion, time_text(step_s), time_text(steps_a_period * step_s)));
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
                                  storm_step_s(settings, grid), settings.output.every_s.value_or(HUGE_VAL),
                                  settings.output.diagnostics_every_s.value_or(HUGE_VAL)});
  if (long_s < least_ratio * step_s || settings.time.duration_s < least_steps * long_s ||
      !quick_motion(split, grid, long_s).empty()) {
    return std::nullopt;
  }
  return long_s;
}

}  // namespace swsim
