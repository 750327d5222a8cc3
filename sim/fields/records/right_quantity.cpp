#include "sim/fields/records/right_quantity.hpp"

#include <regex>

#include "sim/core/typed_text.hpp"
#include "sim/io/input/advice.hpp"

namespace swsim {
namespace {

/// By its coordinates, or by a name such as u100, UGRD_850mb or "100 metre U wind". Empty at the surface.
std::string level_aloft(const GriddedInfo& variable) {
  static const std::regex in_words(
      R"((?:^|[^a-z0-9.])(?:[uv]a?)?(\d+)[ -]?(m|metres?|meters?|mb|hpa)(?:above|[^a-z/]|$))");
  static const std::regex in_name(R"([uv]a?(\d\d+)|(\d\d+)[uv])");
  const std::string description = variable.description.substr(0, 1000);
  const std::string stem = name_stem(variable);
  std::smatch match;
  if (!variable.level_aloft.empty()) {
    return variable.level_aloft;
  }
  if (std::regex_search(description, match, in_words)) {
    return is_one_of(match.str(1), {"0", "2", "10"}) ? "" : match.format("$1 $2");
  }
  return std::regex_match(stem, match, in_name) && match.format("$1$2") != "10" ? match.format("level $1$2")
                                                                                : "";
}

void require_sea_level_pressure(const GriddedInfo& variable) {
  const bool at_ground = holds_any(variable.description, {"surface", "sfc", "ground"}) ||
                         is_one_of(name_stem(variable), {"sp", "ps", "psurf"});
  const bool at_sea_level = holds_any(
      variable.description, {"sea level", "sea_level", "sea-level", "sea surface", "msl", "slp", "anomaly"});
  if (at_sea_level || (!at_ground && variable.level_aloft.empty())) {
    return;
  }
  const std::string attribute = "standard_name," + variable.name + ",o,c,air_pressure_at_mean_sea_level";
  throw InputError(
      "{} is the pressure at {}, so high land would raise a false surge along its coast. Use the pressure at "
      "sea "
      "level{}",
      variable.name, variable.level_aloft.empty() ? "the ground" : variable.level_aloft,
      variable.is_netcdf ? ". If it is that, or its region has no high land, say so in the file: " +
                               mending_command("ncatted -a " + shell_word(attribute), variable.path)
                         : "");
}

}  // namespace

std::string name_stem(const GriddedInfo& variable) {
  return lower_case(variable.name.substr(0, variable.name.find_first_of("_:")));
}

bool is_upward_flux(const GriddedInfo& variable, const FileField& file) {
  // NCEP's fluxes are upward. Since the name is all that says so, `units:` overrules it.
  const bool is_ncep_name = variable.is_netcdf && is_one_of(name_stem(variable), {"uflx", "vflx"}) &&
                            !holds_any(variable.description, {"downward"});
  return variable.flux == FluxSign::upward || (is_ncep_name && file.units.empty());
}

void require_right_quantity(const GriddedInfo& variable, const FileField& file, const FieldRequest& request,
                            Reporter& reporter) {
  if (request.unit == FieldUnit::pressure) {
    require_sea_level_pressure(variable);
  }
  if (request.unit == FieldUnit::stress && is_upward_flux(variable, file)) {
    reporter.note(fmt::format("{} is an upward flux of momentum, so the stress on the sea is minus that",
                              variable.name));
  }
  if (request.unit == FieldUnit::stress && variable.flux == FluxSign::unknown && file.units.empty() &&
      file.scale.value_or(1) > 0) {
    throw InputError(
        "{} does not say whether it is positive downward, as a stress is. Say `units: N/m2` if it has the "
        "wind's "
        "sign, and otherwise `units: -1 N/m2`",
        variable.name);
  }
  const bool is_wind = request.unit == FieldUnit::speed && request.use == FieldUse::forcing;
  if (const std::string level = is_wind ? level_aloft(variable) : ""; !level.empty()) {
    if (file.variable.empty()) {
      throw InputError(
          "{0} is the wind at {1}, and the drag law needs that at 10 m. To use it anyway, say `variable: "
          "\"{0}\"`",
          variable.name, level);
    }
    reporter.note(
        fmt::format("{} is the wind at {}, and is used as if it were at 10 m", variable.name, level));
  }
}

}  // namespace swsim
