#include "sim/io/results/stored_header.hpp"

namespace swsim {
namespace {

template <typename Owner>
FileAttributes attributes_of(const Owner& owner) {
  FileAttributes attributes;
  for (const auto& [name, attribute] : owner.getAtts()) {
    if (const auto text = text_attribute(owner, name)) {
      attributes[name] = *text;
    } else if (attribute.getAttLength() == 1 && attribute.getType().getId() < NC_STRING) {
      double number = 0;
      attribute.getValues(&number);
      const bool whole = attribute.getType() == netCDF::ncInt;
      attributes[name] = whole ? AttributeValue(static_cast<int>(number)) : number;
    }
  }
  return attributes;
}

StoredType stored_type_of(nc_type type) {
  switch (type) {
    case NC_CHAR:
    case NC_STRING:
      return StoredType::text;
    case NC_FLOAT:
      return StoredType::float32;
    case NC_DOUBLE:
      return StoredType::float64;
    default:
      return StoredType::int32;
  }
}

}  // namespace

FileAttributes stored_attributes(const netCDF::NcGroup& file) { return attributes_of(file); }

ResultVariable stored_variable(const netCDF::NcVar& stored) {
  ResultVariable variable{{stored.getName(), stored_type_of(stored.getType().getId())}};
  for (const auto& dimension : stored.getDims()) {
    variable.dimensions.push_back(dimension.getName());
    variable.shape.push_back(dimension.getSize());
  }
  auto& attributes = variable.attributes = attributes_of(stored);
  variable.units = text_in(attributes, "units").value_or("");
  variable.long_name = text_in(attributes, "long_name").value_or(variable.name);
  variable.single_precision = variable.type == StoredType::float32;
  variable.encoding = {.scale = number_in(attributes, "scale_factor").value_or(1),
                       .offset = number_in(attributes, "add_offset").value_or(0),
                       .fill = number_in(attributes, "_FillValue").value_or(fill_value),
                       .missing = number_in(attributes, "missing_value").value_or(fill_value)};
  variable.has_gaps = attributes.erase("_FillValue") > 0;
  return variable;
}

std::vector<std::string> stored_labels(const netCDF::NcVar& stored) {
  const std::size_t count = stored.getDimCount() > 0 ? stored.getDim(0).getSize() : 1;
  std::vector<std::string> labels;
  if (stored.getType() == netCDF::ncString && stored.getDimCount() <= 1) {
    std::vector<char*> strings(count);
    stored.getVar(strings.data());
    for (const char* const text : strings) {
      labels.emplace_back(text != nullptr ? text : "");
    }
    nc_free_string(count, strings.data());
  } else if (stored.getType() == netCDF::ncChar && (stored.getDimCount() == 1 || stored.getDimCount() == 2)) {
    const std::size_t rows = stored.getDimCount() == 2 ? count : 1;
    const std::size_t length = stored.getDims().back().getSize();
    std::string letters(rows * length, '\0');
    stored.getVar(letters.data());
    for (std::size_t row = 0; row < rows; ++row) {
      const std::string padded = letters.substr(row * length, length);
      labels.push_back(padded.substr(0, padded.find('\0')));
    }
  }
  return labels;
}

}  // namespace swsim
