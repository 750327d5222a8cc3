#include "sim/io/input/gridded_variable.hpp"

#include <fstream>

#include "sim/core/errors.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/netcdf_access.hpp"

namespace swsim {
namespace {

std::string bytes_at(std::ifstream& file, std::streamoff offset, std::size_t count) {
  std::string bytes(count, '\0');
  file.clear();
  file.seekg(offset).read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return bytes;
}

/// NetCDF-4 is HDF5, whose signature may follow a block of 512 bytes, or of twice that, and so on.
bool is_netcdf(std::ifstream& file) {
  for (std::streamoff offset = 0; offset <= 1 << 20; offset = std::max<std::streamoff>(2 * offset, 512)) {
    if (bytes_at(file, offset, 8) == "\x89HDF\r\n\x1a\n") {
      return true;
    }
  }
  return bytes_at(file, 0, 3) == "CDF";
}

/// A bulletin's heading may come before the first message.
bool is_grib(std::ifstream& file) {
  const std::string head = bytes_at(file, 0, 1024);
  const std::size_t start = head.find("GRIB");
  const bool is_tiff = head.starts_with("II") || head.starts_with("MM");
  return !is_tiff && start != std::string::npos && start + 7 < head.size() &&
         (head[start + 7] == 1 || head[start + 7] == 2);
}

}  // namespace

std::vector<RecordTime> GriddedVariable::record_times() const {
  throw InputError("{}: it has no dates", info_.path.string());
}

std::vector<Position> GriddedVariable::positions(IndexRange x, IndexRange y) const {
  const auto coordinate = [](const FileAxis& axis, std::size_t n) {
    return axis.values.empty() ? static_cast<double>(n) : axis.values[n];
  };
  std::vector<Position> points;
  for (std::size_t j = y.start; j < y.start + y.count; ++j) {
    for (std::size_t i = x.start; i < x.start + x.count; ++i) {
      points.push_back({coordinate(info_.geometry.x, i), coordinate(info_.geometry.y, j)});
    }
  }
  return points;
}

std::unique_ptr<GriddedVariable> open_gridded(const std::filesystem::path& path, const FileField& spec,
                                              GriddedUse use) {
  require_regular_file(path);
  std::ifstream file(path, std::ios::binary);
  if (!file || is_netcdf(file)) {  // the library says why a file cannot be opened
    return open_netcdf_variable(path, spec, use);
  }
  if (is_grib(file)) {
    return open_grib_variable(path, spec);
  }
  auto topography = open_geoclaw_topography(path, spec);
  return topography ? std::move(topography) : open_raster_variable(path, spec, use);
}

}  // namespace swsim
