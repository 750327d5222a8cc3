// The names are those of appendix F of the CF conventions.
#include "sim/io/input/netcdf/grid_mapping.hpp"

#include <fmt/core.h>

#include <map>

#include "sim/io/input/netcdf/attributes.hpp"

namespace swsim {
namespace {

std::string proj_string(const netCDF::NcVar& mapping, double axis_unit_m) {
  const std::string kind = attribute_words(mapping, "grid_mapping_name");
  const auto number = [&](const char* name) {
    const auto values = attribute_numbers(mapping, name);
    return values.empty() ? 0 : values.front();
  };
  if (kind == "rotated_latitude_longitude") {
    return fmt::format("+proj=ob_tran +o_proj=longlat +o_lat_p={} +o_lon_p={} +lon_0={} +R=6371000",
                       number("grid_north_pole_latitude"), number("north_pole_grid_longitude"),
                       180 + number("grid_north_pole_longitude"));
  }
  static const std::map<std::string, std::string> projections{{"lambert_conformal_conic", "lcc"},
                                                              {"albers_conical_equal_area", "aea"},
                                                              {"mercator", "merc"},
                                                              {"transverse_mercator", "tmerc"},
                                                              {"lambert_azimuthal_equal_area", "laea"},
                                                              {"stereographic", "stere"},
                                                              {"polar_stereographic", "stere"},
                                                              {"azimuthal_equidistant", "aeqd"}};
  if (!projections.contains(kind)) {
    return {};
  }
  std::string text =
      fmt::format("+proj={} +x_0={} +y_0={}", projections.at(kind), number("false_easting") * axis_unit_m,
                  number("false_northing") * axis_unit_m);
  for (const auto& [attribute, parameter] : {std::pair{"latitude_of_projection_origin", "lat_0"},
                                             {"longitude_of_projection_origin", "lon_0"},
                                             {"longitude_of_central_meridian", "lon_0"},
                                             {"straight_vertical_longitude_from_pole", "lon_0"},
                                             {"scale_factor_at_central_meridian", "k_0"},
                                             {"scale_factor_at_projection_origin", "k_0"},
                                             {"earth_radius", "R"},
                                             {"semi_major_axis", "a"},
                                             {"semi_minor_axis", "b"},
                                             {"inverse_flattening", "rf"}}) {
    text += number(attribute) == 0 ? "" : fmt::format(" +{}={}", parameter, number(attribute));
  }
  if (const auto parallels = attribute_numbers(mapping, "standard_parallel"); !parallels.empty()) {
    text += holds_any(kind, {"conic"})
                ? fmt::format(" +lat_1={} +lat_2={}", parallels.front(), parallels.back())
                : fmt::format(" +lat_ts={}", parallels.front());
  }
  return text + (holds_any(text, {"+R=", "+a="}) ? "" : " +ellps=WGS84");
}

/// Null if there is none.
netCDF::NcVar grid_mapping_of(const netCDF::NcVar& variable) {
  const std::string name = text_attribute(variable, "grid_mapping").value_or("");
  return variable.getParentGroup().getVar(name.substr(0, name.find(':')), netCDF::NcGroup::ParentsAndCurrent);
}

}  // namespace

std::string grid_mapping_wkt(const netCDF::NcVar& variable) {
  const auto mapping = grid_mapping_of(variable);
  for (const char* attribute :
       {"crs_wkt", "spatial_ref", "proj4", "proj4_params", "proj4text", "epsg_code"}) {
    if (auto text = mapping.isNull() ? "" : text_attribute(mapping, attribute).value_or("");
        !trimmed(text).empty()) {
      return text;
    }
  }
  return {};
}

std::string grid_mapping_crs(const netCDF::NcVar& variable, double axis_unit_m) {
  const auto mapping = grid_mapping_of(variable);
  if (mapping.isNull() || attribute_words(mapping, "grid_mapping_name") == "latitude_longitude") {
    return {};
  }
  const std::string text = grid_mapping_wkt(variable);
  return text.empty() ? proj_string(mapping, axis_unit_m) : text;
}

}  // namespace swsim
