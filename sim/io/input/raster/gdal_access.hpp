// The use of the GDAL module, which is loaded at the first call. Without it, each function throws an
// InputError that says what to install.
#pragma once

#include "sim/core/errors.hpp"
#include "sim/io/gdal/link.hpp"
#include "sim/io/input/formats.hpp"

namespace swsim {

const GdalLink& gdal_link();

/// As GDAL is to be given it.
std::string local_path(const std::filesystem::path& path);

/// Null if GDAL does not know the format.
std::unique_ptr<Raster> open_raster(const std::filesystem::path& path);

/// Throws InputError if `crs` describes no map of the Earth.
std::unique_ptr<MapProjection> map_projection(const std::string& crs);

/// Of a plane. Throws InputError if `crs` is no map projection.
const GridMapping& grid_mapping_of(const std::string& crs);

/// Whether a place in metres on the one map lies elsewhere on the other, by more than their datums explain.
bool are_other_maps(const std::string& crs, const std::string& other, Position place_m);

/// The centres of a raster's cells. `crs`, unless it is empty, replaces the raster's own.
FileGeometry raster_geometry(const RasterLayout& layout, const std::string& crs);

/// Gives a relief with no units those that `source` states, if any. Throws InputError if it has others.
void obey_height_unit(GriddedInfo& info, const std::string& unit, const char* source);

/// The same for the vertical part of a compound CRS. `crs` may be empty.
void obey_vertical_crs(GriddedInfo& info, const std::string& crs);

/// Runs `action`. Any error, GDAL's or the reader's own, becomes an InputError that names the file.
template <typename Action>
auto reading_raster(const std::filesystem::path& path, Action action) {
  try {
    return naming_file(path, action);
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw InputError("{} is truncated, damaged or of a kind that GDAL cannot read ({})", path.string(),
                     error.what());
  }
}

}  // namespace swsim
