// The output of a run whose storm is a forecast.
#include <algorithm>

#include "sim/defaults/choice.hpp"

namespace swsim {

namespace {

/// A jump at the sides would set the sea ringing. A nest's parent sees to its own change.
void ease_into_background_level(Choice& choice) {
  ForcingSettings& forcing = choice.settings.forcing;
  if (!choice.earlier || choice.resumes() || choice.parent) {
    return;
  }
  const Settings& before = choice.earlier->settings;
  if (before.forcing.background != forcing.background &&
      !(before.ensemble && before.ensemble->vary.contains("forcing.background_level"))) {
    choice.choose("forcing.background_change", forcing.background_change_m,
                  forcing.background.level_m - before.forcing.background.level_m,
                  "six hours to reach the new level");
    choice.choose("forcing.background_change_after", forcing.background_change_after_s,
                  choice.earlier->time_s);
  }
}

}  // namespace

void choose_for_forecast(Choice& choice) {
  ease_into_background_level(choice);
  Settings& settings = choice.settings;
  OutputSettings& output = settings.output;
  const auto& cyclone = settings.forcing.cyclone;
  const double lead_0_s = cyclone ? std::max(cyclone->lead_0_s().value_or(0), 0.0) : 0;
  choice.choose("output.peaks_after", output.peaks_after_s, lead_0_s, "peaks of the forecast alone");
  if (!settings.ensemble || !settings.ensemble->forecast) {
    return;
  }
  if (!output.every_s) {
    output.every_s = 3 * 3600;
    choice.choose("output.after", output.after_s, lead_0_s);
  }
  if (!output.diagnostics_every_s && output.includes("eta1_max")) {  // which catches the stations' peaks
    output.diagnostics_every_s = std::min(*output.every_s, 20 * 60.0);
  }
  EnsembleSettings& ensemble = *settings.ensemble;
  if (std::ranges::count(output.variables, "flood_depth_max") > 0) {
    choice.choose("ensemble.thresholds", ensemble.thresholds,
                  {{"flood_depth_max", {usual_flood_depths_m.begin(), usual_flood_depths_m.end()}}});
  }
  if (ensemble.keep == Keep::statistics &&
      output.statistics.empty()) {  // the others would take most of its time
    auto peaks = output.variables;
    std::erase_if(peaks, [&](const SnapshotVariable& variable) {
      return variable != "eta1_max" && variable != "flood_depth_max" &&
             !ensemble.thresholds.contains(variable);
    });
    choice.choose("output.variables", output.variables, peaks);
  }
}

}  // namespace swsim
