#include "sim/io/input/netcdf/axis_roles.hpp"

#include "sim/core/typed_text.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/time_units.hpp"

namespace swsim {
namespace {

/// Whether `name` has one of `words` between underscores or digits, as "nav_lon" and "ETOPO05_X" have.
bool has_word(const std::string& name, std::initializer_list<std::string_view> words) {
  std::string word;
  for (const char c : lower_case(name) + '_') {
    if (is_letter(c)) {
      word += c;
    } else if (is_one_of(word, words)) {
      return true;
    } else {
      word.clear();
    }
  }
  return false;
}

bool has_compass_units(const netCDF::NcVar& variable, std::string_view direction) {
  std::string units = attribute_words(variable, "units");
  for (const auto* part : {"_", " ", "degrees", "degree", "deg"}) {
    units = replace_all(units, part, is_letter(*part) ? "°" : "");
  }
  return units == "°" + std::string(direction) || units == "°" + std::string(1, direction.front());
}

}  // namespace

bool is_forecast_start(const netCDF::NcVar& variable) {
  return attribute_words(variable, "standard_name") == "forecast_reference_time" ||
         (counts_from_date(attribute_words(variable, "units")) &&
          has_word(variable.getName(), {"reftime", "reference", "init", "initial"}));
}

bool is_forecast_lead(const netCDF::NcVar& variable) {
  return duration_unit_s(attribute_words(variable, "units")) &&
         (attribute_words(variable, "standard_name") == "forecast_period" ||
          has_word(variable.getName(), {"step", "lead", "leadtime", "forecast"})) &&
         !is_one_of(lower_case(variable.getName()), {"time_step", "timestep"});
}

bool is_ensemble_axis(const std::string& name, const netCDF::NcVar& coordinate) {
  return has_word(name, {"number", "member", "members", "ens", "ensemble", "realization", "realisation"}) ||
         (!coordinate.isNull() && (attribute_words(coordinate, "standard_name") == "realization" ||
                                   attribute_words(coordinate, "axis") == "e"));
}

AxisEvidence evidence_in_name(const std::string& name, AxisRole role) {
  using enum AxisEvidence;
  if (role == AxisRole::time) {
    return has_word(name, {"time", "t", "month", "date", "record"}) ? plain_name : none;
  }
  const bool x = role == AxisRole::x;
  if (x ? has_word(name, {"lon", "longitude", "xlong"}) || lower_case(name) == "long"
        : has_word(name, {"lat", "latitude", "xlat"})) {
    return geographic_name;
  }
  const bool plain =
      x ? has_word(name, {"x", "nx", "xi", "xc", "xt", "easting", "rlon"}) || name.starts_with("west_east")
        : has_word(name, {"y", "ny", "yc", "yt", "northing", "rlat"}) || name.starts_with("south_north") ||
              is_one_of(name, {"eta_rho", "eta_u", "eta_v", "eta_psi"});
  return plain ? plain_name : none;
}

AxisEvidence evidence_for(const netCDF::NcVar& variable, AxisRole role) {
  const std::string axis = attribute_words(variable, "axis");
  const std::string standard_name = attribute_words(variable, "standard_name");
  const AxisEvidence by_name = evidence_in_name(variable.getName(), role);
  if (role == AxisRole::time) {
    if (is_forecast_start(variable) ||
        is_forecast_lead(variable)) {  // a valid time, if there is one, ranks higher
      return AxisEvidence::plain_name;
    }
    const bool declared =
        axis == "t" || standard_name == "time" || counts_from_date(attribute_words(variable, "units"));
    return declared ? AxisEvidence::plain_attribute : by_name;
  }
  const bool x = role == AxisRole::x;
  if (standard_name == (x ? "grid_longitude" : "grid_latitude")) {  // about a rotated pole
    return AxisEvidence::plain_attribute;
  }
  if (standard_name == (x ? "longitude" : "latitude") || has_compass_units(variable, x ? "east" : "north")) {
    return AxisEvidence::geographic_attribute;
  }
  if (standard_name == (x ? "latitude" : "longitude") || has_compass_units(variable, x ? "north" : "east") ||
      axis == (x ? "y" : "x")) {
    return AxisEvidence::none;  // it declares the other role, whatever its name
  }
  const bool declared =
      axis == (x ? "x" : "y") || standard_name == (x ? "projection_x_coordinate" : "projection_y_coordinate");
  return std::max(by_name, declared ? AxisEvidence::plain_attribute : AxisEvidence::none);
}

}  // namespace swsim
