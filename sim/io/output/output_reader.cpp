#include "sim/io/output/output_reader.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "sim/core/version.hpp"
#include "sim/io/netcdf_length.hpp"
#include "sim/io/results/record_fetcher.hpp"
#include "sim/io/results/stored_header.hpp"

namespace swsim {
namespace {

void require_unpackable(const std::filesystem::path& path, const ResultVariable& variable) {
  constexpr double largest_integer = 2e19;
  if (variable.type == StoredType::int32 && variable.has_gaps &&
      !(std::abs(variable.encoding.fill) < largest_integer)) {
    throw InputError(
        "{}: {} was packed into integers that cannot hold its _FillValue, so land can no longer be told from "
        "water. Use the file as swsim wrote it",
        path.string(), variable.name);
  }
}

void decode_values(const ResultVariable& variable, std::span<double> values) {
  const auto [scale, offset, fill, missing] = variable.encoding;
  // Zero marks land and dry ground, and packing into integers moves it by up to half a step.
  const double rounds_to_zero = variable.type == StoredType::int32 ? std::abs(scale) / 2 : 0;
  const bool packed = scale != 1 || offset != 0;
  for (double& value : values) {
    if (value == fill || value == missing || value == fill_value) {
      value = std::nan("");
    } else if (packed) {
      value = value * scale + offset;
      value = std::abs(value) <= rounds_to_zero ? 0 : value;
    }
  }
}

}  // namespace

std::optional<std::string> text_in(const FileAttributes& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  const auto* const text = found == attributes.end() ? nullptr : std::get_if<std::string>(&found->second);
  return text != nullptr ? std::optional(*text) : std::nullopt;
}

std::optional<double> number_in(const FileAttributes& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  if (found == attributes.end() || std::holds_alternative<std::string>(found->second)) {
    return std::nullopt;
  }
  const auto* const whole = std::get_if<int>(&found->second);
  return whole != nullptr ? *whole : std::get<double>(found->second);
}

struct OutputReader::Handle {
  NetcdfFile file;
  std::optional<RecordFetcher> fetcher;
};

OutputReader::OutputReader(std::filesystem::path path, Length length, std::size_t most_block_bytes)
    : path_(std::move(path)), handle_(std::make_unique<Handle>()) {
  if (std::error_code ignored; length == Length::checked && is_regular_file(path_, ignored)) {
    require_whole_classic_file(path_);
  }
  handle_->file = open_with_buffer(path_, most_block_bytes);
  reading(path_, [&] {
    const auto& file = *handle_->file;
    layout_.attributes = stored_attributes(file);
    require_known_format();
    for (int id = 0; id < file.getDimCount(); ++id) {
      const netCDF::NcDim dimension(file, id);
      const auto& added =
          layout_.dimensions.emplace_back(FileDimension{dimension.getName(), dimension.getSize()});
      if (added.name == record_dimension) {
        record_count_ = added.length;
        can_grow_ = dimension.isUnlimited();
      }
    }
    for (int id = 0; id < file.getVarCount(); ++id) {
      variables_.push_back(stored_variable(netCDF::NcVar(file, id)));
    }
    layout_.variables.assign(variables_.begin(), variables_.end());
    int format = 0;
    netCDF::ncCheck(nc_inq_format(file.getId(), &format), __FILE__, __LINE__);
    if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) {
      format_ = OutputFormat::netcdf4;
    }
  });
}

OutputReader::~OutputReader() = default;
OutputReader::OutputReader(OutputReader&& other) noexcept = default;
OutputReader& OutputReader::operator=(OutputReader&& other) noexcept = default;

void OutputReader::require_known_format() const {
  const auto format = number_attribute("swsim_format");
  if (!format) {
    throw InputError("{} is not output of swsim: it has no swsim_format attribute", path_.string());
  }
  if (*format > file_format_version) {
    throw LaterFormatError("{} has format {}, and this swsim reads up to {}. Use a newer swsim{}",
                           path_.string(), *format, file_format_version,
                           text_attribute("swsim_version") ? ": " + text("swsim_version") + " or later" : "");
  }
}

bool OutputReader::has(const std::string& name) const {
  return std::ranges::count(variables_, name, &ResultVariable::name) > 0;
}

const ResultVariable& OutputReader::variable(const std::string& name) const {
  const auto found = std::ranges::find(variables_, name, &ResultVariable::name);
  if (found == variables_.end()) {
    throw InputError("{} has no variable '{}'", path_.string(), name);
  }
  return *found;
}

std::optional<std::string> OutputReader::text_attribute(const std::string& name,
                                                        const std::string& owner) const {
  return text_in(owner.empty() ? layout_.attributes : variable(owner).attributes, name);
}

std::optional<double> OutputReader::number_attribute(const std::string& name,
                                                     const std::string& owner) const {
  if (name == "_FillValue" && !owner.empty() && variable(owner).has_gaps) {
    return variable(owner).encoding.fill;
  }
  return number_in(owner.empty() ? layout_.attributes : variable(owner).attributes, name);
}

const std::string& OutputReader::text(const std::string& name) const {
  if (!text_attribute(name)) {
    throw InputError("{} has no text attribute {}, so it is not the file that swsim wrote", path_.string(),
                     name);
  }
  return std::get<std::string>(layout_.attributes.at(name));
}

double OutputReader::number(const std::string& name) const {
  if (const auto value = number_attribute(name)) {
    return *value;
  }
  throw InputError("{} has no numeric attribute {}, so it is not the file that swsim wrote", path_.string(),
                   name);
}

template <typename T>
std::vector<T> OutputReader::read_stored(const ResultVariable& variable,
                                         const std::vector<std::size_t>& leading,
                                         std::optional<RecordRange> rows) const {
  std::vector<std::size_t> count = variable.shape;
  if (leading.size() + (rows ? 1 : 0) > count.size()) {
    throw InputError("{}: {} has lost a dimension since swsim wrote it", path_.string(), variable.name);
  }
  std::vector<std::size_t> start = leading;
  start.resize(count.size());
  std::fill_n(count.begin(), leading.size(), 1);
  if (rows) {
    start[leading.size()] = rows->first;
    count[leading.size()] = rows->count;
  }
  std::vector<T> values(std::accumulate(count.begin(), count.end(), std::size_t{1}, std::multiplies()));
  if (!values.empty()) {
    reading(path_,
            [&] { netCDF::NcVar(*handle_->file, id_of(variable)).getVar(start, count, values.data()); });
  }
  return values;
}

std::vector<double> OutputReader::read(const std::string& name, const std::vector<std::size_t>& leading,
                                       std::optional<RecordRange> rows) const {
  const auto& wanted = variable(name);
  require_unpackable(path_, wanted);
  auto values = read_stored<double>(wanted, leading, rows);
  decode_values(wanted, values);
  return values;
}

void OutputReader::read_into(std::span<double> values, const std::string& name,
                             const std::vector<std::size_t>& leading, std::optional<RecordRange> rows) const {
  const auto& wanted = variable(name);
  require_unpackable(path_, wanted);
  const auto widen = [&](const auto& stored) {
    if (stored.size() != values.size()) {
      throw InputError("{} changed while it was being read", path_.string());
    }
    std::ranges::copy(stored, values.begin());
  };
  const auto& shape = wanted.shape;
  const bool is_plain_band = format_ == OutputFormat::classic && can_grow_ && wanted.has_records() &&
                             wanted.single_precision && shape.size() == 3 && leading.size() == 1 && rows &&
                             leading[0] < shape[0] && rows->first + rows->count <= shape[1] &&
                             rows->count * shape[2] == values.size();
  if (is_plain_band) {
    auto& fetcher = handle_->fetcher;
    (fetcher ? *fetcher : fetcher.emplace(path_))
        .read(id_of(wanted), leading[0], rows->first * shape[2], values);
  } else if (wanted.single_precision) {  // netCDF would widen them more slowly, and while other threads wait
    widen(read_stored<float>(wanted, leading, rows));
  } else {
    widen(read_stored<double>(wanted, leading, rows));
  }
  decode_values(wanted, values);
}

std::vector<std::string> OutputReader::read_labels(const std::string& name) const {
  const int id = id_of(variable(name));
  auto labels = reading(path_, [&] { return stored_labels(netCDF::NcVar(*handle_->file, id)); });
  if (labels.empty()) {
    throw InputError("{}: {} is not a list of names", path_.string(), name);
  }
  return labels;
}

template <typename T>
std::vector<T> OutputReader::read(const std::string& name, std::optional<RecordRange> records) const {
  const auto& wanted = variable(name);
  return read_stored<T>(wanted, {}, wanted.has_records() ? records : std::nullopt);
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
