#include "sim/io/output/output_writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <fstream>
#include <functional>
#include <numeric>
#include <utility>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/netcdf_access.hpp"
#include "sim/io/output/cf_layout.hpp"
#include "sim/io/output/durable_files.hpp"

namespace swsim {
namespace {

// netCDF buffers two neighbouring blocks of a file, and writes the first one first. If the header's record
// count shared that buffer with the end of a record, a kill or a full disk could leave the record counted but
// incomplete. So data begin two small blocks into the file, and larger blocks are used only for writes that
// span many of them.
constexpr std::size_t small_block_bytes = 8192;

std::size_t block_bytes_for(double bytes_to_write) {
  return std::clamp(std::bit_floor(static_cast<std::size_t>(bytes_to_write / 8)), small_block_bytes,
                    32 * small_block_bytes);
}

void check_written(int status) { netCDF::ncCheck(status, __FILE__, __LINE__); }

const netCDF::NcType& netcdf_type_for(StoredType type) {
  static const std::array<const netCDF::NcType*, 4> types{&netCDF::ncChar, &netCDF::ncInt, &netCDF::ncFloat,
                                                          &netCDF::ncDouble};
  return *types.at(static_cast<std::size_t>(type));
}

int creation_flags(const FileLayout& layout, OutputFormat format) {
  if (format == OutputFormat::netcdf4) {
    return NC_NETCDF4;
  }
  constexpr std::size_t largest_with_64_bit_offsets = (std::size_t{1} << 32U) - 4;
  const bool too_large = std::ranges::any_of(layout.variables, [&](const auto& variable) {
    return layout.value_count(variable) * bytes_of(variable.type) > largest_with_64_bit_offsets;
  });
  return too_large ? NC_64BIT_DATA : NC_64BIT_OFFSET;
}

template <typename Owner>
void put_attributes(const Owner& owner, const FileAttributes& attributes) {
  for (const auto& [name, value] : attributes) {
    if (const auto* const text = std::get_if<std::string>(&value)) {
      owner.putAtt(name, *text);
    } else if (const auto* const whole = std::get_if<int>(&value)) {
      owner.putAtt(name, netCDF::ncInt, *whole);
    } else {
      owner.putAtt(name, netCDF::ncDouble, std::get<double>(value));
    }
  }
}

void compress(const netCDF::NcVar& stored, const FileVariable& variable, const FileLayout& layout) {
  constexpr std::size_t values_worth_a_chunk = 1024;
  if (const auto values = layout.value_count(variable);
      variable.has_records() && values < values_worth_a_chunk) {
    auto chunk = layout.shape_of(variable);
    chunk.front() = values_worth_a_chunk / values;
    stored.setChunking(netCDF::NcVar::nc_CHUNKED, chunk);
  }
  stored.setCompression(true, true, 1);  // higher levels gain little on floating-point fields
}

bool has_a_place(const FileVariable& variable) {
  const auto& dimensions = variable.dimensions;
  return (!dimensions.empty() && variable.attributes.contains("coordinates") &&
          is_one_of(dimensions.back(), {"station", "drifter"})) ||
         (dimensions.size() >= 2 && is_one_of(dimensions.back(), {"x", "x_u", "lon", "lon_u"}));
}

void define_file(const netCDF::NcGroup& file, const FileLayout& layout, OutputFormat format) {
  put_attributes(file, layout.attributes);
  for (const auto& [name, length] : layout.dimensions) {
    file.addDim(name, name == record_dimension ? NC_UNLIMITED : length);
  }
  for (const auto& variable : layout.variables) {
    std::vector<netCDF::NcDim> dimensions(variable.dimensions.size());
    std::ranges::transform(variable.dimensions, dimensions.begin(),
                           [&](const auto& name) { return file.getDim(name); });
    const auto stored = file.addVar(variable.name, netcdf_type_for(variable.type), dimensions);
    put_attributes(stored, variable.attributes);
    if (has_a_place(variable) && std::ranges::count(layout.variables, crs_name, &FileVariable::name) > 0) {
      stored.putAtt("grid_mapping", crs_name);
    }
    if (variable.has_gaps) {
      stored.putAtt("_FillValue", netcdf_type_for(variable.type), fill_value);
    }
    if (format == OutputFormat::netcdf4 && !dimensions.empty()) {
      compress(stored, variable, layout);
    }
  }
  check_written(nc__enddef(file.getId(), 2 * small_block_bytes, 4, 0, 4));
}

netCDF::NcVar variable_named(int file, const std::string& name) {
  int id = 0;
  check_written(nc_inq_varid(file, name.c_str(), &id));
  return {netCDF::NcGroup(file), id};
}

void switch_filling_off(int id) {
  int before = 0;
  check_written(nc_set_fill(id, NC_NOFILL, &before));
}

}  // namespace

OutputWriter::OutputWriter(std::filesystem::path path, const FileLayout& layout, OutputFormat format)
    : path_(std::move(path)), is_new_(true) {
  try {
    writing(path_, [&] {
      const auto staged = staging_path(path_);
      std::filesystem::remove(staged);  // left by a killed run
      auto block_bytes = block_bytes_for(layout.data_bytes(1));
      int id = 0;
      check_written(nc__create(NetcdfName(staged, NetcdfName::Use::create).c_str(),
                               creation_flags(layout, format), 0, &block_bytes, &id));
      id_ = id;
      if (format == OutputFormat::classic) {
        switch_filling_off(id_);
      }
      define_file(netCDF::NcGroup(id_), layout, format);
    });
    for (const auto& variable : layout.variables) {
      if (!variable.values.empty()) {
        write(variable.name, std::span(variable.values));
      }
    }
  } catch (...) {
    abandon();
    throw;
  }
}

OutputWriter::OutputWriter(std::filesystem::path path, std::size_t bytes_to_add)
    : path_(std::move(path)), is_new_(false) {
  writing(path_, [&] {
    auto block_bytes = block_bytes_for(bytes_to_add);
    check_written(nc__open(NetcdfName(path_).c_str(), NC_WRITE, &block_bytes, &id_));
    switch_filling_off(id_);
    const auto records = netCDF::NcGroup(id_).getDim(record_dimension);
    record_count_ = records.isNull() ? 0 : records.getSize();
  });
}

OutputWriter::~OutputWriter() {
  if (id_ >= 0) {
    abandon();
  }
}

void OutputWriter::abandon() noexcept {
  try {
    const auto lock = lock_netcdf();
    nc_close(std::exchange(id_, -1));  // this counts an incomplete record too
    if (is_new_) {
      std::filesystem::remove(staging_path(path_));
    } else {
      set_record_count(path_, record_count_);
    }
  } catch (const std::exception&) {
    return;  // the failure that led here is the one to report
  }
}

void OutputWriter::write(const std::string& name, ValueSpan values, std::size_t first_record) {
  writing(path_, [&] {
    const netCDF::NcVar variable = variable_named(id_, name);
    const auto dimensions = variable.getDims();
    std::vector<RecordRange> records;
    if (!dimensions.empty() && dimensions.front().getName() == record_dimension) {
      std::size_t width = 1;
      std::for_each(dimensions.begin() + 1, dimensions.end(),
                    [&](const auto& one) { width *= one.getSize(); });
      records.push_back({first_record, size_of(values) / width});
    }
    write_block(name, records, values);
  });
}

void OutputWriter::write_block(const std::string& name, const std::vector<RecordRange>& leading,
                               ValueSpan values) {
  writing(path_, [&] {
    const netCDF::NcVar variable = variable_named(id_, name);
    std::vector<std::size_t> start;
    std::vector<std::size_t> count;
    for (const auto& dimension : variable.getDims()) {
      const auto range =
          start.size() < leading.size() ? leading[start.size()] : RecordRange{0, dimension.getSize()};
      start.push_back(range.first);
      count.push_back(range.count);
    }
    if (size_of(values) != std::accumulate(count.begin(), count.end(), std::size_t{1}, std::multiplies<>())) {
      throw MachineError("cannot write {}: its variable {} has another shape", path_.string(), name);
    }
    std::visit([&](auto span) { variable.putVar(start, count, span.data()); }, values);
  });
}

void OutputWriter::overwrite_attribute(const std::string& name, const std::string& text) {
  writing(path_,
          [&] { check_written(nc_put_att_text(id_, NC_GLOBAL, name.c_str(), text.size(), text.data())); });
}

void OutputWriter::close() {
  writing(path_, [&] {
    check_written(nc_sync(id_));  // closing alone would hide a failure to write the last block
    check_written(nc_close(std::exchange(id_, -1)));
  });
}

void set_record_count(const std::filesystem::path& path, std::size_t records) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  std::array<char, 4> magic{};
  file.read(magic.data(), magic.size());
  file.seekp(magic.size());
  for (int byte = magic.back() == 5 ? 7 : 3; byte >= 0; --byte) {
    file.put(static_cast<char>(records >> (8 * byte)));
  }
  if (!file.flush()) {
    throw MachineError("cannot write {}: {}", path.string(), std::strerror(errno));
  }
}

}  // namespace swsim
