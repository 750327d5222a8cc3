// Each check gives its warning, or an empty string.
#include "sim/checks/nest_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/config/config.hpp"
#include "sim/core/quantity.hpp"
#include "sim/io/output/output_reader.hpp"
#include "sim/model/constituents.hpp"

namespace swsim {
namespace {

struct ParentRun {
  Settings settings;
  double snapshot_interval_s = 0;
};

/// Absent unless the field comes from a file that swsim wrote.
std::optional<ParentRun> run_behind(const OptionalField& spec) {
  const auto* const source = spec ? std::get_if<FileField>(&spec->source) : nullptr;
  if (source == nullptr) {
    return std::nullopt;
  }
  try {
    const OutputReader file(source->paths.front());
    const auto times_s = file.read("time");
    return ParentRun{settings_of_run(file), times_s.size() > 1 ? times_s[1] - times_s[0] : 0};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string check_outside_ramp(const Settings& nest) {
  const std::chrono::duration<double> ramped =
      nest.time.start - nest.forcing.ramp_start.value_or(nest.time.start);
  if (!nest.boundaries.ramp_outside || nest.forcing.ramp_s <= ramped.count()) {
    return {};
  }
  return fmt::format(
      "forcing.ramp also scales the parent run's sea, so the nest is too low for its first {}. Use "
      "boundaries.parent, "
      "or set `boundaries.outside.ramp: false`",
      format_quantity(nest.forcing.ramp_s - ramped.count(), Dimension::time));
}

std::string check_barometer(const Settings& nest, const Settings& parent) {
  if (!nest.boundaries.inverse_barometer || !has_air_pressure(nest) || !has_air_pressure(parent)) {
    return {};
  }
  return "the parent run's sea holds the inverse barometer already, so the nest gets it twice and is too "
         "high under a "
         "storm. Use boundaries.parent, or set `boundaries.outside.inverse_barometer: false`";
}

std::string check_second_tide(const Settings& nest, const Settings& parent) {
  if (!parent.tides || !nest.tides || !nest.tides->at_sides()) {
    return {};
  }
  return "the parent run's sea holds the tide already, so the nest gets it twice. Remove tides.atlas and "
         "tides.boundary";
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

std::string check_second_uplift(const Settings& nest) {
  const auto parent = nest.earthquake && nest.earthquake->lifts_water
                          ? run_behind(nest.fields["initial.eta1"])
                          : std::nullopt;
  if (!parent || !parent->settings.earthquake) {
    return {};
  }
  return "the first state comes from a run that had an earthquake. If this is the same one, the sea is "
         "lifted twice: "
         "set `earthquake.lift_water: false`";
}

/// Straight lines between 12 snapshots a period lose 2% of a wave's amplitude.
std::string check_snapshots(const ParentRun& parent) {
  const double longest_s = constituent_named("S2").period_s() / 12;
  if (!parent.settings.tides || parent.snapshot_interval_s <= 1.05 * longest_s) {
    return {};
  }
  return fmt::format(
      "the parent run's snapshots are {} apart, which loses part of its tide. Write them at least every hour",
      format_quantity(parent.snapshot_interval_s, Dimension::time));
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
  if (const auto parent = run_behind(nest.fields["boundaries.outside.eta1"])) {
    warnings = {check_outside_ramp(nest),
                check_barometer(nest, parent->settings),
                check_second_tide(nest, parent->settings),
                check_weather_clock(member, parent->settings),
                check_snapshots(*parent),
                check_parent_layers(nest, parent->settings, survey)};
  }
  warnings.push_back(check_second_uplift(nest));
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
