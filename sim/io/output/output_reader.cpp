#include "sim/io/output/output_reader.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/io/netcdf_access.hpp"
#include "sim/io/netcdf_length.hpp"

namespace swsim {
namespace {

/// Of a file or a variable. Lists of numbers are left out, since swsim writes none.
template <typename Owner>
FileAttributes attributes_of(const Owner& owner) {
  FileAttributes attributes;
  for (const auto& [name, attribute] : owner.getAtts()) {
    if (const auto text = text_attribute(owner, name)) {
      attributes[name] = *text;
    } else if (attribute.getAttLength() == 1) {
      double number = 0;
      attribute.getValues(&number);
      attributes[name] =
          attribute.getType() == netCDF::ncInt ? AttributeValue(static_cast<int>(number)) : number;
    }
  }
  return attributes;
}

StoredType stored_type_of(const netCDF::NcVar& variable) {
  switch (variable.getType().getId()) {
    case NC_CHAR:
      return StoredType::text;
    case NC_INT:
      return StoredType::int32;
    case NC_FLOAT:
      return StoredType::float32;
    default:
      return StoredType::float64;
  }
}

FileLayout layout_in(const netCDF::NcGroup& file) {
  FileLayout layout{attributes_of(file)};
  for (int id = 0; id < file.getDimCount(); ++id) {
    const netCDF::NcDim dimension(file, id);
    layout.dimensions.push_back({dimension.getName(), dimension.getSize()});
  }
  for (int id = 0; id < file.getVarCount(); ++id) {
    const netCDF::NcVar stored(file, id);
    FileVariable variable{stored.getName(), stored_type_of(stored), {}, attributes_of(stored)};
    for (const auto& dimension : stored.getDims()) {
      variable.dimensions.push_back(dimension.getName());
    }
    variable.has_gaps = variable.attributes.erase("_FillValue") > 0;
    layout.variables.push_back(std::move(variable));
  }
  return layout;
}

}  // namespace

struct OutputReader::Handle {
  NetcdfFile file;
};

OutputReader::OutputReader(std::filesystem::path path, Length length)
    : path_(std::move(path)), handle_(std::make_unique<Handle>()) {
  if (std::error_code ignored; length == Length::checked && is_regular_file(path_, ignored)) {
    require_whole_classic_file(path_);
  }
  handle_->file = open_with_large_buffer(path_);
  reading(path_, [&] {
    layout_ = layout_in(*handle_->file);
    int format = 0;
    netCDF::ncCheck(nc_inq_format(handle_->file->getId(), &format), __FILE__, __LINE__);
    if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) {
      format_ = OutputFormat::netcdf4;
    }
  });
  for (const auto& dimension : layout_.dimensions) {
    if (dimension.name == record_dimension) {
      record_count_ = dimension.length;
    }
  }
}

OutputReader::~OutputReader() = default;

const FileVariable& OutputReader::variable(const std::string& name) const {
  for (const auto& variable : layout_.variables) {
    if (variable.name == name) {
      return variable;
    }
  }
  throw InputError("{} has no variable {}", path_.string(), name);
}

const std::string& OutputReader::text(const std::string& name) const {
  const auto found = layout_.attributes.find(name);
  if (found == layout_.attributes.end() || !std::holds_alternative<std::string>(found->second)) {
    throw InputError("{} has no text attribute {}, so it is not the file that swsim wrote", path_.string(),
                     name);
  }
  return std::get<std::string>(found->second);
}

double OutputReader::number(const std::string& name) const {
  const auto found = layout_.attributes.find(name);
  if (found == layout_.attributes.end() || std::holds_alternative<std::string>(found->second)) {
    throw InputError("{} has no numeric attribute {}, so it is not the file that swsim wrote", path_.string(),
                     name);
  }
  const auto* const whole = std::get_if<int>(&found->second);
  return whole != nullptr ? *whole : std::get<double>(found->second);
}

template <typename T>
std::vector<T> OutputReader::read(const std::string& name, std::optional<RecordRange> records) const {
  const auto& wanted = variable(name);
  auto count = layout_.shape_of(wanted);
  std::vector<std::size_t> start(count.size());
  std::size_t size = layout_.value_count(wanted);
  if (wanted.has_records()) {
    const auto range = records.value_or(RecordRange{0, record_count_});
    start.front() = range.first;
    count.front() = range.count;
    size *= range.count;
  }
  std::vector<T> values(size);
  if (size > 0) {
    const auto id = static_cast<int>(&wanted - layout_.variables.data());
    reading(path_, [&] { netCDF::NcVar(*handle_->file, id).getVar(start, count, values.data()); });
  }
  return values;
}

template std::vector<char> OutputReader::read(const std::string&, std::optional<RecordRange>) const;
template std::vector<float> OutputReader::read(const std::string&, std::optional<RecordRange>) const;
template std::vector<double> OutputReader::read(const std::string&, std::optional<RecordRange>) const;

RealArray OutputReader::read_reals(const std::string& name, std::optional<RecordRange> records) const {
  if (variable(name).type == StoredType::float32) {
    return read<float>(name, records);
  }
  return read<double>(name, records);
}

}  // namespace swsim
