#include "sim/io/input/netcdf/variable_choice.hpp"

#include "sim/core/typed_text.hpp"
#include "sim/io/input/gridded_variable.hpp"
#include "sim/io/input/netcdf/attributes.hpp"
#include "sim/io/input/netcdf/axis_roles.hpp"
#include "sim/io/input/time_units.hpp"

namespace swsim {
namespace {

/// With its groups, as "data/z".
std::string full_name(const netCDF::NcVar& variable) {
  std::string name = variable.getName();
  for (auto group = variable.getParentGroup(); !group.isRootGroup(); group = group.getParentGroup()) {
    name.insert(0, group.getName() + '/');
  }
  return name;
}

/// Whether the variable only describes others: coordinates, cell bounds, masks and the angle of the grid.
bool is_auxiliary(const netCDF::NcVar& variable) {
  const std::string name = lower_case(variable.getName());
  const auto described_by_it = [&](const netCDF::NcVar& field) {
    return attribute_words(field, "bounds") == name || attribute_words(field, "climatology") == name ||
           lists_coordinate(field, variable);
  };
  return is_geographic(evidence_for(variable, AxisRole::x)) ||
         is_geographic(evidence_for(variable, AxisRole::y)) || is_sea_mask(variable) ||
         counts_from_date(attribute_words(variable, "units")) ||
         is_one_of(name, {"angle", "sinalpha", "cosalpha", "x_rho", "y_rho"}) || name.ends_with("_bnds") ||
         name.ends_with("_bounds") ||
         std::ranges::any_of(numeric_variables(variable.getParentGroup()), described_by_it);
}

bool is_relief(const netCDF::NcVar& variable) {
  const std::string standard_name = attribute_words(variable, "standard_name");
  return is_one_of(lower_case(variable.getName()), {"elevation", "depth", "bathymetry", "topography"}) ||
         is_one_of(standard_name, {"surface_altitude", "bedrock_altitude", "height_above_mean_sea_level"}) ||
         standard_name.starts_with("sea_floor_depth");
}

}  // namespace

netCDF::NcVar choose_variable(const netCDF::NcGroup& file, const std::string& name, bool for_relief) {
  const auto all = all_numeric_variables(file);
  for (const auto& variable : all) {
    if (is_one_of(name, {full_name(variable), '/' + full_name(variable)})) {
      return variable;
    }
  }
  if (std::ranges::count(all, name, &netCDF::NcVar::getName) == 1) {
    return *std::ranges::find(all, name, &netCDF::NcVar::getName);
  }
  std::vector<netCDF::NcVar> fields;
  std::string field_names;
  for (const auto& variable : all) {
    if (extended_dimensions(variable).size() >= 2 && !is_auxiliary(variable)) {
      fields.push_back(variable);
      field_names += (field_names.empty() ? "" : ", ") + full_name(variable);
    }
  }
  if (fields.empty()) {
    throw InputError(
        "it holds no field on two axes, only: {}. Scattered points and meshes must be gridded first",
        names_of(all));
  }
  if (!name.empty()) {
    throw AbsentVariable("it has no variable {}. Set `variable:` to one of: {}", excerpt(name), field_names);
  }
  if (for_relief && std::ranges::count_if(fields, is_relief) == 1) {
    return *std::ranges::find_if(fields, is_relief);
  }
  if (fields.size() > 1) {
    throw InputError("it holds several fields. Set `variable:` to one of: {}", field_names);
  }
  return fields.front();
}

bool is_sea_mask(const netCDF::NcVar& variable) {
  // TPXO's heights also say that 0 is land, but only a mask gives 1 a meaning.
  const bool has_options =
      attribute_words(variable, "option_0") == "land" &&
      (!attribute_words(variable, "option_1").empty() || holds_any(lower_case(variable.getName()), {"mask"}));
  return is_one_of(variable.getName(), {"mask_rho", "mask_u", "mask_v"}) || has_options ||
         attribute_words(variable, "standard_name") == "sea_binary_mask";
}

netCDF::NcVar find_mask(const netCDF::NcVar& field, int x_dimension, int y_dimension) {
  netCDF::NcVar found;
  for (const auto& variable : numeric_variables(field.getParentGroup())) {
    if (variable == field ||
        !std::ranges::is_permutation(extended_dimensions(variable), std::vector{x_dimension, y_dimension})) {
      continue;
    }
    if (is_sea_mask(variable)) {
      return variable;
    }
    if (holds_any(lower_case(variable.getName()), {"mask"})) {
      found = variable;
    }
  }
  return found;
}

}  // namespace swsim
