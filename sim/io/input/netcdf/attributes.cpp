#include "sim/io/input/netcdf/attributes.hpp"

#include <array>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

bool is_numeric_type(nc_type type) { return type >= NC_BYTE && type <= NC_UINT64 && type != NC_CHAR; }

/// How the variable spells the name of an attribute. An exact match comes first.
std::string attribute_spelling(const netCDF::NcVar& variable, const std::string& name) {
  const int group = variable.getParentGroup().getId();
  const std::string wanted = lower_case(name);
  std::string found = name;
  std::array<char, NC_MAX_NAME + 1> spelling{};
  for (int n = 0; nc_inq_attname(group, variable.getId(), n, spelling.data()) == NC_NOERR; ++n) {
    if (spelling.data() == name) {
      return name;
    }
    found = lower_case(spelling.data()) == wanted ? spelling.data() : found;
  }
  return found;
}

void add_group_variables(const netCDF::NcGroup& group, std::vector<netCDF::NcVar>& variables) {
  std::ranges::copy(numeric_variables(group), std::back_inserter(variables));
  for (const auto& child : group.getGroups()) {
    add_group_variables(child.second, variables);
  }
}

}  // namespace

std::string attribute_words(const netCDF::NcVar& variable, const std::string& name) {
  return lower_case(trimmed(text_attribute(variable, attribute_spelling(variable, name)).value_or("")));
}

std::vector<double> attribute_numbers(const netCDF::NcVar& variable, const std::string& name) {
  const int group = variable.getParentGroup().getId();
  const std::string spelling = attribute_spelling(variable, name);
  nc_type type = NC_NAT;
  std::size_t length = 0;
  if (nc_inq_att(group, variable.getId(), spelling.c_str(), &type, &length) == NC_NOERR &&
      is_numeric_type(type)) {
    std::vector<double> numbers(length);
    netCDF::ncCheck(nc_get_att_double(group, variable.getId(), spelling.c_str(), numbers.data()), __FILE__,
                    __LINE__);
    return numbers;
  }
  const std::string text = attribute_words(variable, name);
  std::string_view rest = text;
  const auto number = take_number(rest);
  return number ? std::vector{*number} : std::vector<double>{};
}

std::vector<netCDF::NcVar> numeric_variables(const netCDF::NcGroup& file) {
  std::vector<netCDF::NcVar> variables;
  for (int id = 0; id < file.getVarCount(); ++id) {
    nc_type type = NC_NAT;
    if (nc_inq_vartype(file.getId(), id, &type) == NC_NOERR && is_numeric_type(type)) {
      variables.emplace_back(file, id);
    }
  }
  return variables;
}

std::vector<netCDF::NcVar> all_numeric_variables(const netCDF::NcGroup& group) {
  if (const auto parent = group.getParentGroup(); !parent.isNull()) {
    return all_numeric_variables(parent);
  }
  std::vector<netCDF::NcVar> variables;
  add_group_variables(group, variables);
  return variables;
}

bool lists_coordinate(const netCDF::NcVar& field, const netCDF::NcVar& candidate) {
  return holds_any(' ' + attribute_words(field, "coordinates") + ' ',
                   {' ' + lower_case(candidate.getName()) + ' '});
}

std::vector<int> dimension_ids(const netCDF::NcVar& variable) {
  std::vector<int> ids;
  for (const auto& dimension : variable.getDims()) {
    ids.push_back(dimension.getId());
  }
  return ids;
}

std::vector<int> extended_dimensions(const netCDF::NcVar& variable) {
  std::vector<int> ids;
  for (const auto& dimension : variable.getDims()) {
    if (dimension.getSize() != 1) {
      ids.push_back(dimension.getId());
    }
  }
  return ids;
}

}  // namespace swsim
