// Each check gives its warning, or an empty string.
#include "sim/checks/run_watch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/quantity.hpp"
#include "sim/model/flooding.hpp"
#include "sim/model/layers.hpp"

namespace swsim {
namespace {

/// The drags that keep currents under a storm in bounds, as far as the config lacks them.
std::string missing_drag(const Settings& settings) {
  const bool bed =
      std::ranges::any_of(settings.fields.given(FieldUse::friction),
                          [&](const InputInfo& input) { return settings.fields.constant(input.key) != 0; });
  const bool interface = settings.layers.count() == 1 || settings.physics.interface_drag_m_s > 0 ||
                         settings.mixing.richardson > 0;
  return fmt::format("{}{}{}", bed ? "" : "physics.manning (0.025)", bed || interface ? "" : " and ",
                     interface ? "" : "mixing.richardson (0.8)");
}

std::string wet_dry_cure(const Settings& settings) {
  const std::string drag = missing_drag(settings);
  return "Set `physics.wet_dry: true`" + (drag.empty() ? drag : ", with " + drag);
}

std::string check_speed(const Settings& settings, const RunExtremes& extremes) {
  constexpr double fastest_sea_m_s = 7;  // only a few tidal races pass this
  if (extremes.peak_speed_m_s <= std::max(fastest_sea_m_s, 2 * extremes.first_speed_m_s.value_or(0))) {
    return {};
  }
  const auto symptom = fmt::format("currents reach {:.3g} m/s, far more than a storm or a tide drives",
                                   extremes.peak_speed_m_s);
  if (!settings.physics.wet_dry) {
    return fmt::format("{}. That happens where water or a layer gets thin. {}", symptom,
                       wet_dry_cure(settings));
  }
  if (settings.earthquake || has_sources(settings) ||
      !(has_weather(settings) ||
        settings.tides)) {  // a tsunami, a torrent or a dam break may well be that fast
    return {};
  }
  const std::string drag = missing_drag(settings);
  return fmt::format("{}: {}", symptom,
                     drag.empty() ? "check the forcing, or raise the drag" : "add " + drag);
}

std::string check_clamp(const Settings& settings, const RunExtremes& extremes) {
  constexpr double tolerable_share = 0.05;
  if (extremes.clamped_share <= tolerable_share) {
    return {};
  }
  return fmt::format(
      "keeping layers.min_thickness has moved {:.0f}% of the {} layer's volume from one layer to the other, "
      "which no real sea does. {}, so that a layer can vanish",
      100 * extremes.clamped_share, extremes.smaller_layer == 0 ? "upper" : "lower", wet_dry_cure(settings));
}

std::string check_lag(const Settings& /*settings*/, const RunExtremes& extremes) {
  constexpr double tolerable_share = 0.05;
  return extremes.owed_share <= tolerable_share
             ? ""
             : fmt::format("{:.0f}% of the water has outrun its tracers. Shorten mixing.every",
                           100 * extremes.owed_share);
}

}  // namespace

void RunExtremes::include(const Diagnostics& now) {
  first_speed_m_s = first_speed_m_s.value_or(now.max_speed_m_s);
  peak_speed_m_s = std::max({peak_speed_m_s, now.max_speed_m_s, now.peak_speed_so_far_m_s});
  flooded_area_m2 = std::max(flooded_area_m2, now.flooded_area_m2);
  owed_share = std::max(owed_share, now.owed_share);
  smaller_layer = now.rest_volume_m3[1] > 0 && now.rest_volume_m3[1] < now.rest_volume_m3[0] ? 1 : 0;
  if (const double layer_m3 = now.rest_volume_m3.at(smaller_layer); layer_m3 > 0) {
    entrained_share = now.entrained_volume_m3 / layer_m3;
    clamped_share = now.clamped_volume_m3 / layer_m3;
  }
}

std::vector<std::string> RunWatch::review(const Member& member, RunExtremes& extremes, double time_s,
                                          Reporter& reporter) {
  constexpr std::array checks{check_speed, check_clamp, check_lag};
  std::vector<std::string> earned;
  for (std::size_t kind = 0; kind < checks.size(); ++kind) {
    if (const auto warning = extremes.warned.contains(kind) ? "" : checks.at(kind)(member.settings, extremes);
        !warning.empty()) {
      extremes.warned.insert(kind);
      earned.push_back(fmt::format(
          "{}by {}, {}", member.settings.ensemble ? fmt::format("in member {}, ", member.number) : "",
          format_quantity(time_s, Dimension::time), warning));
      if (given_.insert(kind).second) {
        reporter.warn(earned.back());
      }
    }
  }
  return earned;
}

std::string failure_symptom(const Failure& failure, const Member& member, const Grid& grid) {
  switch (failure.cause) {
    case FailureCause::ran_dry:
      return "the upper layer ran dry";
    case FailureCause::step_too_long:
      return member.settings.time.step_s ? "the Courant number passed its limit"
                                         : "the Courant number passed its limit, even at the shortest step";
    case FailureCause::above_ceiling:
      return fmt::format("the water rose more than {} above still water",
                         format_quantity(flood_ceiling_m(member, grid), Dimension::length));
    default:
      return "values are no longer finite";
  }
}

std::string failure_cure(const Failure& failure, const Settings& settings, double depth_m) {
  const auto* const step_key = settings.time.step_s ? "time.step" : "time.cfl";
  const auto numerical = fmt::format("lower {}, or add physics.viscosity or smoothing", step_key);
  if (failure.cause == FailureCause::step_too_long && settings.time.step_s) {
    return "The water has got too deep or too fast for time.step. Shorten it, or leave it to auto";
  }
  // No storm or tide lowers the sea by this much, so deeper water that dries is a sign of instability.
  constexpr double drainable_m = 100;
  if (failure.cause == FailureCause::ran_dry &&
      (depth_m < drainable_m || rest_thickness_m(depth_m, settings.layers)[1] == 0)) {
    return fmt::format("With fixed coasts no cell may dry. {}; if that does not help, {}",
                       wet_dry_cure(settings), numerical);
  }
  if (!settings.physics.wet_dry && settings.layers.count() == 2 && failure.cause == FailureCause::ran_dry) {
    return fmt::format(
        "A layer that has thinned to layers.min_thickness can be driven unstable. {}; if that does not help, "
        "{}",
        wet_dry_cure(settings), numerical);
  }
  return fmt::format("Check the size and units of the initial fields and the forcing; {}{}", numerical,
                     failure.cause == FailureCause::above_ceiling
                         ? ". If the height is real, raise physics.max_flood_height"
                         : "");
}

}  // namespace swsim
