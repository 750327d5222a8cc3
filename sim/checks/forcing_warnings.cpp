// Each check gives its warning, or an empty string.
#include "sim/checks/forcing_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/core/quantity.hpp"
#include "sim/fields/vector_components.hpp"

namespace swsim {
namespace {

/// Two different variables may be equal by chance if they are uniform, but hardly otherwise.
std::string check_repeated_component(const Member& member) {
  const InputSpecs& given = member.settings.fields;
  for (const InputInfo& input : input_table()) {
    const std::string key(input.key);
    const std::string other = other_component(key).value_or(key);
    if (!is_eastward_component(key) || !given.from_file(key) || !given.from_file(other)) {
      continue;
    }
    const SharedField values = member.inputs->field(key);
    const bool varies = std::ranges::max(*values) - std::ranges::min(*values) > 1e-6;
    if (given[key] == given[other] || (varies && *values == *member.inputs->field(other))) {
      return fmt::format(
          "{} and {} take the same values from {}, so the vector lies along one diagonal everywhere. Check "
          "`variable:`",
          key, other, std::get<FileField>(given[key].value_or(FieldSpec{}).source).paths.front().string());
    }
  }
  return {};
}

std::string check_sides_at_rest(const Settings& settings) {
  const auto& tides = settings.tides;
  if (!tides || !tides->potential || !settings.boundaries.any_open() || tides->at_sides() ||
      settings.fields[input::outside.eta1]) {
    return {};
  }
  return "tides: the sea outside has no tide, though most of a region's tide comes in from there. Give "
         "tides.atlas, "
         "tides.boundary or boundaries.parent";
}

std::string check_trapped_tsunami(const Settings& settings) {
  return settings.earthquake && settings.boundaries.any(Side::level)
             ? "level sides reflect the tsunami, so only its first waves are right. Give the tide's currents "
               "too, so that the sides can be open, or leave out the tide and give its height as "
               "bathymetry.sea_level"
             : "";
}

std::string check_wind_output(const Settings& settings) {
  const bool is_wanted = settings.output.includes("wind_u") || settings.output.includes("wind_v");
  return is_wanted && (settings.fields["forcing.tau_x"] || settings.fields["forcing.tau_y"])
             ? "the output's wind_u and wind_v leave out the forcing that is given as a stress. Only tau_x "
               "and tau_y show it"
             : "";
}

}  // namespace

std::vector<std::string> forcing_warnings(const Member& member) {
  std::vector warnings{check_repeated_component(member), check_sides_at_rest(member.settings),
                       check_trapped_tsunami(member.settings), check_wind_output(member.settings)};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
