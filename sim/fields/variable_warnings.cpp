// Each check gives its warning, or an empty string.
#include "sim/fields/variable_warnings.hpp"

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

std::string check_direction(const GriddedInfo& variable, const FieldRequest& request) {
  const std::string name = lower_case(variable.name);
  const bool eastward = holds_any(variable.description, {"eastward", "zonal"}) ||
                        is_one_of(name, {"u1", "u2", "u10", "uwnd", "uflx", "tau_x", "taux"});
  const bool northward = holds_any(variable.description, {"northward", "meridional"}) ||
                         is_one_of(name, {"v1", "v2", "v10", "vwnd", "vflx", "tau_y", "tauy"});
  const bool is_vector = request.unit == FieldUnit::speed || request.unit == FieldUnit::stress;
  if (!is_vector || eastward == northward || eastward == holds_any(request.key, {"_x", "_u", ".u1", ".u2"})) {
    return {};
  }
  return fmt::format("{} is the {} component, but the key wants the other. Check `variable:`", variable.name,
                     eastward ? "eastward" : "northward");
}

std::string check_flux_sign(const GriddedInfo& variable, const FileField& file, const FieldRequest& request) {
  if (request.unit != FieldUnit::stress || !file.units.empty() ||
      !holds_any(variable.description, {"upward", "uflx", "vflx"})) {
    return {};
  }
  return fmt::format(
      "{} looks like an upward flux of momentum, which is minus the stress on the sea. If so, say `units: -1 "
      "N/m2`",
      variable.name);
}

std::string check_pressure_level(const GriddedInfo& variable, const FieldRequest& request) {
  if (request.unit != FieldUnit::pressure ||
      !holds_any(variable.description, {"surface_air_pressure", "surface pressure"})) {
    return {};
  }
  return fmt::format(
      "{} is the pressure at the ground, so high land will raise a false surge along its coast. Use the "
      "pressure at sea level",
      variable.name);
}

std::string check_mask(const GriddedInfo& variable, const FieldRequest& request) {
  if (request.use != FieldUse::bathymetry || variable.unclear_mask.empty()) {
    return {};
  }
  return fmt::format(
      "{0} is not applied, since it does not say that 1 is sea. If it is, say so (ncatted -a "
      "standard_name,{0},o,c,sea_binary_mask)",
      variable.unclear_mask);
}

std::string check_lone_record(const GriddedInfo& variable, const FileField& file,
                              const FieldRequest& request) {
  if (variable.records > 1 || !variable.dated || !request.may_vary() || file.time != TimeChoice::follow) {
    return {};
  }
  return "it has one record, which is held for the whole run whatever its date. Say `time: first` if that is "
         "meant";
}

}  // namespace

std::vector<std::string> variable_warnings(const GriddedInfo& variable, const FileField& file,
                                           const FieldRequest& request) {
  std::vector warnings{check_direction(variable, request), check_flux_sign(variable, file, request),
                       check_pressure_level(variable, request), check_mask(variable, request),
                       check_lone_record(variable, file, request)};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace swsim
