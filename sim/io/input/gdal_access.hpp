// The use of the GDAL module, which is loaded at the first call. Without it, each function throws an
// InputError that says what to install.
#pragma once

#include "sim/core/errors.hpp"
#include "sim/io/gdal/link.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

/// Null if GDAL does not know the format. With `bytes`, opens just that stretch of the file.
std::unique_ptr<Raster> open_raster(const std::filesystem::path& path, std::size_t offset = 0,
                                    std::size_t bytes = 0);

/// Throws InputError if `crs` describes no map of the Earth.
std::unique_ptr<MapProjection> map_projection(const std::string& crs);

/// The centres of a raster's cells. `crs`, unless it is empty, replaces the raster's own.
FileGeometry raster_geometry(const RasterLayout& layout, const std::string& crs);

std::vector<double> read_window(const Raster& raster, int band, IndexRange x, IndexRange y);

/// Runs `action`. Any error, GDAL's or the reader's own, becomes an InputError that names the file.
template <typename Action>
auto reading_raster(const std::filesystem::path& path, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  } catch (const std::runtime_error& error) {
    throw InputError("{} is truncated, damaged or of a kind that GDAL cannot read ({})", path.string(),
                     error.what());
  }
}

}  // namespace swsim
