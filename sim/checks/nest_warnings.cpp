// Each check gives its warning, or an empty string.
#include "sim/checks/nest_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/quantity.hpp"
#include "sim/defaults/parent_run.hpp"

namespace swsim {
namespace {

std::string check_missing_weather(const Settings& nest, const Settings& parent) {
  const bool lacks_storm = parent.forcing.cyclone && !nest.forcing.cyclone;
  if (!lacks_storm && (nest.fields.any(FieldUse::forcing) || !parent.fields.any(FieldUse::forcing))) {
    return {};
  }
  return fmt::format(
      "the nest lacks its parent's {0}, so it gets only what that drives in through the sides. Give it the "
      "{0} too",
      lacks_storm ? "storm" : "weather");
}

/// `t` in a formula, and a span in a track, count from each run's own start.
std::string check_weather_clock(const Member& member, const Settings& parent) {
  const Settings& nest = member.settings;
  const auto is_copied = [&](const InputInfo& input) {
    return !nest.fields.from_file(input.key) && nest.fields[input.key] == parent.fields[input.key] &&
           nest.parameters == parent.parameters && member.inputs->source(input.key)->varies();
  };
  const bool same_storm = nest.forcing.cyclone && nest.forcing.cyclone == parent.forcing.cyclone;
  if (nest.time.start == parent.time.start ||
      !(same_storm || std::ranges::any_of(nest.fields.given(FieldUse::forcing), is_copied))) {
    return {};
  }
  return "the nest starts later than the parent run, but has the same weather counted from its own start, so "
         "that "
         "weather comes late. Give a track dates, and add the difference to t in a formula";
}

/// Of an ensemble in an ensemble.
std::string check_members_weather(const Settings& nest, const Settings& parent) {
  const bool has_own_weather =
      nest.given.contains("forcing.cyclone") ||
      std::ranges::any_of(nest.fields.given(FieldUse::forcing),
                          [&](const InputInfo& input) { return nest.given.contains(input.key); });
  if (!nest.ensemble || !parent.ensemble || !has_own_weather ||
      !nest.ensemble->vary.contains(fmt::format("{}.file", input::outside.eta1))) {
    return {};
  }
  std::string key = parent.ensemble->forecast && !nest.ensemble->forecast ? "ensemble.forecast" : "";
  for (const auto& varied : parent.ensemble->vary) {
    if (varied.first.starts_with("forcing.") && !nest.ensemble->vary.contains(varied.first)) {
      key = varied.first;
    }
  }
  return key.empty() ? key
                     : fmt::format(
                           "the parent's members differ in {}, and the nest's do not. Vary it alike, or "
                           "leave out the nest's "
                           "weather, so that each member takes its parent's",
                           key);
}

std::string check_parent_layers(const Settings& nest, const Settings& parent, const OceanSurvey& survey) {
  const double own_m = nest.layers.upper_thickness_m;
  const double parents_m = parent.layers.upper_thickness_m;
  if (parent.layers.count() == 1 || own_m == parents_m || std::min(own_m, parents_m) >= survey.max_depth_m) {
    return {};
  }
  return fmt::format(
      "the parent run's currents belong to an upper layer of {} and the water below it, but the nest has "
      "other layers. "
      "Give it the parent's `layers`",
      format_quantity(parents_m, Dimension::length));
}

}  // namespace

std::vector<std::string> nest_warnings(const Member& member, const OceanSurvey& survey) {
  const Settings& nest = member.settings;
  std::vector<std::string> warnings;
  if (const auto parent = parent_of(nest)) {
    warnings = {check_missing_weather(nest, parent->settings), check_weather_clock(member, parent->settings),
                check_members_weather(nest, parent->settings),
                check_parent_layers(nest, parent->settings, survey)};
  }
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
