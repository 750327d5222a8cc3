#include "sim/io/tables/netcdf_rows.hpp"

#include <map>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/input/netcdf/packing.hpp"
#include "sim/io/netcdf_access.hpp"

namespace swsim {

struct NetcdfRows::File {
  struct Row {
    std::vector<std::size_t> start;
    std::vector<std::size_t> count;
    std::size_t values = 1;
  };

  Row locate(const netCDF::NcVar& variable, std::size_t index) const {
    constexpr std::size_t most_values = 10'000'000;
    Row row;
    for (const netCDF::NcDim& dimension : variable.getDims()) {
      const bool counts_rows = !rows.isNull() && dimension.getId() == rows.getId();
      row.start.push_back(counts_rows ? index : 0);
      row.count.push_back(counts_rows ? 1 : dimension.getSize());
      row.values *= std::min(row.count.back(), most_values + 1);
      if (row.values > most_values) {
        throw InputError("{}: a row of {} has over {} values; is it the right file?", path.string(),
                         variable.getName(), most_values);
      }
    }
    return row;
  }

  std::filesystem::path path;
  NetcdfFile handle;
  netCDF::NcDim rows{};
  std::multimap<std::string, netCDF::NcVar> variables{};  ///< netcdf-cxx4 would list them anew for each name
};

NetcdfRows::NetcdfRows(const std::filesystem::path& path, const std::string& dimension)
    : file_(std::make_unique<File>(File{path, open_to_read(path)})) {
  reading(path, [&] {
    file_->rows = file_->handle->getDim(dimension);
    file_->variables = file_->handle->getVars();
  });
}

NetcdfRows::~NetcdfRows() = default;

std::size_t NetcdfRows::size() const {
  return reading(file_->path, [&] { return file_->rows.isNull() ? 1 : file_->rows.getSize(); });
}

bool NetcdfRows::has(const std::string& variable) const { return file_->variables.contains(variable); }

std::string NetcdfRows::units(const std::string& variable) const {
  return reading(file_->path, [&] {
    return has(variable) ? text_attribute(file_->variables.find(variable)->second, "units").value_or("") : "";
  });
}

std::vector<double> NetcdfRows::numbers(const std::string& variable, std::size_t row) const {
  if (!has(variable)) {
    return {};
  }
  return reading(file_->path, [&] {
    const netCDF::NcVar& source = file_->variables.find(variable)->second;
    const auto [start, count, size] = file_->locate(source, row);
    std::vector<double> values(size);
    netCDF::ncCheck(
        nc_get_vara_double(file_->handle->getId(), source.getId(), start.data(), count.data(), values.data()),
        __FILE__, __LINE__);
    Packing::of_coordinate(source).unpack(values);
    return values;
  });
}

std::vector<std::string> NetcdfRows::texts(const std::string& variable, std::size_t row) const {
  if (!has(variable)) {
    return {};
  }
  return reading(file_->path, [&] {
    const netCDF::NcVar& source = file_->variables.find(variable)->second;
    const auto [start, count, size] = file_->locate(source, row);
    const int id = file_->handle->getId();
    std::vector<std::string> texts;
    if (source.getType() == netCDF::ncString) {
      std::vector<char*> strings(size);
      netCDF::ncCheck(nc_get_vara_string(id, source.getId(), start.data(), count.data(), strings.data()),
                      __FILE__, __LINE__);
      for (const char* text : strings) {
        texts.emplace_back(trimmed(text != nullptr ? text : ""));
      }
      nc_free_string(size, strings.data());
      return texts;
    }
    std::string letters(size, '\0');
    netCDF::ncCheck(nc_get_vara_text(id, source.getId(), start.data(), count.data(), letters.data()),
                    __FILE__, __LINE__);
    const std::size_t length = count.empty() ? 1 : count.back();
    for (std::size_t first = 0; first < size; first += length) {
      const std::string_view padded = std::string_view(letters).substr(first, length);
      texts.emplace_back(trimmed(padded.substr(0, padded.find('\0'))));
    }
    return texts;
  });
}

}  // namespace swsim
