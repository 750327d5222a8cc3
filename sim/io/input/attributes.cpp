#include "sim/io/input/attributes.hpp"

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

bool is_numeric_type(nc_type type) { return type >= NC_BYTE && type <= NC_UINT64 && type != NC_CHAR; }

}  // namespace

std::string attribute_words(const netCDF::NcVar& variable, const std::string& name) {
  return lower_case(trimmed(text_attribute(variable, name).value_or("")));
}

std::vector<double> attribute_numbers(const netCDF::NcVar& variable, const std::string& name) {
  const auto attributes = variable.getAtts();
  const auto found = attributes.find(name);
  if (found != attributes.end() && is_numeric_type(found->second.getType().getId())) {
    std::vector<double> numbers(found->second.getAttLength());
    found->second.getValues(numbers.data());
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
