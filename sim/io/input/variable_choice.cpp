#include "sim/io/input/variable_choice.hpp"

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/input/attributes.hpp"
#include "sim/io/input/axis_roles.hpp"

namespace swsim {
namespace {

/// Whether the variable only describes others: coordinates, cell bounds and masks.
bool is_auxiliary(const netCDF::NcVar& variable, const std::vector<netCDF::NcVar>& all) {
  const std::string name = lower_case(variable.getName());
  const auto bounded_by_it = [&](const netCDF::NcVar& other) {
    return attribute_words(other, "bounds") == name || attribute_words(other, "climatology") == name;
  };
  return is_geographic(evidence_for(variable, AxisRole::x)) ||
         is_geographic(evidence_for(variable, AxisRole::y)) || is_sea_mask(variable) ||
         name.ends_with("_bnds") || name.ends_with("_bounds") || std::ranges::any_of(all, bounded_by_it);
}

}  // namespace

netCDF::NcVar choose_variable(const netCDF::NcGroup& file, const std::string& name) {
  const auto all = numeric_variables(file);
  std::vector<netCDF::NcVar> fields;
  for (const auto& variable : all) {
    if (variable.getName() == name) {
      return variable;
    }
    if (extended_dimensions(variable).size() >= 2 && !is_auxiliary(variable, all)) {
      fields.push_back(variable);
    }
  }
  if (fields.empty()) {
    throw InputError("it holds no field on two axes, only: {}. Regrid it (cdo remapbil)", names_of(all));
  }
  if (!name.empty()) {
    throw InputError("it has no variable {}. Set `variable:` to one of: {}", excerpt(name), names_of(fields));
  }
  if (fields.size() > 1) {
    throw InputError("it holds several fields. Set `variable:` to one of: {}", names_of(fields));
  }
  return fields.front();
}

bool is_sea_mask(const netCDF::NcVar& variable) {
  return variable.getName() == "mask_rho" || attribute_words(variable, "option_0") == "land" ||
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
