// Each check gives its warning, or an empty string.
#include "sim/checks/tide_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/model/constituents.hpp"

namespace swsim {
namespace {

std::string check_height_alone(const Member& member) {
  const InputSpecs& given = member.settings.fields;
  const SharedSource surface = member.inputs->source("boundaries.outside.eta1");
  const SharedTide tide = member.inputs->boundary_tide();
  const bool by_fields =
      surface && surface->varies() && !given["boundaries.outside.u1"] && !given["boundaries.outside.v1"];
  if (!member.settings.boundaries.any(Side::open) || !(by_fields || (tide && !tide->has_currents))) {
    return {};
  }
  return fmt::format(
      "{} a height but no current. An open side then sends in a wave of half its amplitude, and the level "
      "there "
      "depends on how much of that the coast sends back. To get the height as given, make the side `level`",
      by_fields ? "boundaries.outside gives" : "the tides give");
}

std::string check_sides_at_rest(const Settings& settings, const TideSettings& tides) {
  if (!tides.potential || !settings.boundaries.any_open() || tides.at_sides() ||
      settings.fields["boundaries.outside.eta1"]) {
    return {};
  }
  return "tides: the sea outside has no tide, though most of a region's tide comes in from there. Give "
         "tides.atlas, "
         "tides.boundary or boundaries.parent";
}

/// Straight lines between 18 frames a period lose 1% of a wave's amplitude.
std::string check_frames(const Settings& settings, const TideSettings& tides) {
  constexpr double least_frames = 18;
  const auto period_s = [](const std::string& name) { return constituent_named(name).period_s(); };
  const std::string fastest = std::ranges::min(tides.constituents, {}, period_s);
  if (period_s(fastest) >= least_frames * settings.forcing.interval_s) {
    return {};
  }
  return fmt::format(
      "tides: {} is too fast to be sampled every {}, and comes out low. Shorten forcing.interval to {:.0f} "
      "min",
      fastest, format_quantity(settings.forcing.interval_s, Dimension::time),
      std::floor(period_s(fastest) / least_frames / 60));
}

std::string check_self_attraction(const Settings& settings, const TideSettings& tides, const Grid& grid) {
  const bool has_weather = settings.forcing.cyclone || settings.fields.any(FieldUse::forcing);
  if (tides.self_attraction == 0 || !has_weather || grid.periodic_x) {
    return {};
  }
  return fmt::format(
      "tides.self_attraction suits waves the size of an ocean, but it also raises a storm's surge, by "
      "{:.0f}%. Set it "
      "to 0 in a region with weather",
      100 * tides.self_attraction / (1 - tides.self_attraction));
}

}  // namespace

std::vector<std::string> tide_warnings(const Member& member, const Grid& grid) {
  const Settings& settings = member.settings;
  std::vector warnings{check_height_alone(member)};
  if (const auto& tides = settings.tides) {
    warnings.insert(warnings.end(), {check_sides_at_rest(settings, *tides), check_frames(settings, *tides),
                                     check_self_attraction(settings, *tides, grid)});
  }
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
