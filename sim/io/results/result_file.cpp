#include "sim/io/results/result_file.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/version.hpp"
#include "sim/io/netcdf_access.hpp"
#include "sim/model/variables.hpp"

namespace swsim {
namespace {

ResultVariable describe_result(const netCDF::NcVar& stored) {
  ResultVariable variable;
  variable.name = stored.getName();
  for (const netCDF::NcDim& dimension : stored.getDims()) {
    variable.dimensions.push_back(dimension.getName());
    variable.shape.push_back(dimension.getSize());
  }
  variable.units = text_attribute(stored, "units").value_or("");
  variable.long_name = text_attribute(stored, "long_name").value_or(variable.name);
  variable.single_precision = stored.getType() == netCDF::ncFloat;
  return variable;
}

}  // namespace

struct ResultFile::Handle {
  NetcdfFile file;
};

ResultFile::ResultFile(std::filesystem::path path)
    : path_(std::move(path)), handle_(std::make_unique<Handle>()) {
  handle_->file = open_to_read(path_);
  const auto format = number_attribute("swsim_format");
  if (!format) {
    throw InputError("{} is not output of swsim: it has no swsim_format attribute", path_.string());
  }
  if (*format > file_format_version) {
    throw InputError("{} has format {}, and this swsim reads up to {}; use a newer swsim", path_.string(),
                     *format, file_format_version);
  }
  reading(path_, [&] {
    for (int id = 0; id < handle_->file->getVarCount(); ++id) {
      variables_.push_back(describe_result(netCDF::NcVar(*handle_->file, id)));
    }
  });
}

ResultFile::~ResultFile() = default;
ResultFile::ResultFile(ResultFile&& other) noexcept = default;
ResultFile& ResultFile::operator=(ResultFile&& other) noexcept = default;

bool ResultFile::has(const std::string& name) const {
  return std::ranges::count(variables_, name, &ResultVariable::name) > 0;
}

const ResultVariable& ResultFile::variable(const std::string& name) const {
  const auto found = std::ranges::find(variables_, name, &ResultVariable::name);
  if (found == variables_.end()) {
    throw InputError("{} has no variable '{}'", path_.string(), name);
  }
  return *found;
}

std::optional<std::string> ResultFile::text_attribute(const std::string& name,
                                                      const std::string& owner) const {
  return reading(path_, [&] {
    return owner.empty() ? swsim::text_attribute(*handle_->file, name)
                         : swsim::text_attribute(handle_->file->getVar(variable(owner).name), name);
  });
}

std::optional<double> ResultFile::number_attribute(const std::string& name, const std::string& owner) const {
  return reading(path_, [&] {
    const int file = handle_->file->getId();
    const int id = owner.empty() ? NC_GLOBAL : handle_->file->getVar(variable(owner).name).getId();
    std::size_t length = 0;
    double value = 0;
    const bool found = nc_inq_attlen(file, id, name.c_str(), &length) == NC_NOERR && length == 1 &&
                       nc_get_att_double(file, id, name.c_str(), &value) == NC_NOERR;
    return found ? std::optional(value) : std::nullopt;
  });
}

std::vector<double> ResultFile::read(const std::string& name, const std::vector<std::size_t>& leading) const {
  std::vector<std::size_t> count = variable(name).shape;
  std::vector<std::size_t> start = leading;
  start.resize(count.size());
  std::fill_n(count.begin(), std::min(leading.size(), count.size()), 1);
  std::vector<double> values(std::accumulate(count.begin(), count.end(), std::size_t{1}, std::multiplies()));
  if (!values.empty()) {
    reading(path_, [&] { handle_->file->getVar(name).getVar(start, count, values.data()); });
  }
  std::ranges::replace(values, number_attribute("_FillValue", name).value_or(fill_value), std::nan(""));
  return values;
}

std::vector<std::string> ResultFile::read_labels(const std::string& name) const {
  const std::vector<std::size_t>& shape = variable(name).shape;
  if (shape.size() != 2) {
    throw InputError("{}: {} is not a list of names", path_.string(), name);
  }
  std::string letters(shape[0] * shape[1], '\0');
  reading(path_, [&] { handle_->file->getVar(name).getVar({0, 0}, shape, letters.data()); });
  std::vector<std::string> labels;
  for (std::size_t row = 0; row < shape[0]; ++row) {
    const std::string padded = letters.substr(row * shape[1], shape[1]);
    labels.push_back(padded.substr(0, padded.find('\0')));
  }
  return labels;
}

}  // namespace swsim
