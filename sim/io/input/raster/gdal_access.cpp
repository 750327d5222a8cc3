#include "sim/io/input/raster/gdal_access.hpp"

#include <cmath>
#include <mutex>

#include "sim/core/modules.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

FileAxis raster_axis(const char* name, std::size_t size, std::size_t chunk, double edge, double step) {
  FileAxis axis{name, size, chunk};
  for (std::size_t n = 0; n < size; ++n) {
    axis.values.push_back(edge + (n + 0.5) * step);
  }
  return axis;
}

/// Whether the angles of a map are the usual ones, to about 10 m. Those of an old datum or a rotated pole are
/// not.
bool is_plain_lon_lat(const MapProjection& map, Position where) {
  Position mapped = where;
  map.project({&mapped.x, 1}, {&mapped.y, 1});
  return std::hypot(std::remainder(mapped.x - where.x, 360.0), mapped.y - where.y) < 1e-4;
}

}  // namespace

const GdalLink& gdal_link() {
  static const GdalLink* const link = reinterpret_cast<decltype(&swsim_gdal_link)>(
      required_module_function("gdal", "GDAL", "rasters and map projections"))();
  return *link;
}

// GDAL takes a path that starts with /vsi for one of its own file systems, some of which are remote.
std::string local_path(const std::filesystem::path& path) {
  const std::string local = absolute(path);
  return local.starts_with("/vsi") ? "/." + local : local;
}

std::unique_ptr<Raster> open_raster(const std::filesystem::path& path) {
  return gdal_link().open(local_path(path));
}

const GridMapping& grid_mapping_of(const std::string& crs) {
  static std::mutex mutex;
  static std::map<std::string, GridMapping> known;  // each member's files ask
  const std::scoped_lock lock(mutex);
  const GdalLink& gdal = gdal_link();
  try {
    return known.contains(crs) ? known.at(crs) : known[crs] = gdal.grid_mapping(crs);
  } catch (const std::runtime_error& error) {
    throw InputError(
        "the map projection {} cannot be used for a plane ({}). Give one such as `crs: EPSG:32615`",
        excerpt(crs), error.what());
  }
}

bool are_other_maps(const std::string& crs, const std::string& other, Position place_m) {
  constexpr double datum_shift_m = 500;
  const auto first = map_projection(crs);
  const auto second = map_projection(other);
  Position on_earth{place_m.x / first->unit_m(), place_m.y / first->unit_m()};
  first->unproject({&on_earth.x, 1}, {&on_earth.y, 1});
  second->project({&on_earth.x, 1}, {&on_earth.y, 1});
  return std::hypot(on_earth.x * second->unit_m() - place_m.x, on_earth.y * second->unit_m() - place_m.y) >
         datum_shift_m;
}

std::unique_ptr<MapProjection> map_projection(const std::string& crs) {
  const GdalLink& gdal = gdal_link();
  try {
    return gdal.projection(crs);
  } catch (const std::runtime_error& error) {
    throw InputError("the map projection {} cannot be used ({}). Give one such as `crs: EPSG:32615`",
                     excerpt(crs), error.what());
  }
}

FileGeometry raster_geometry(const RasterLayout& layout, const std::string& crs) {
  constexpr std::size_t longest_axis = 20'000'000;
  if (std::max(layout.columns, layout.rows) > longest_axis) {
    throw InputError("it is over {} points wide. Use a smaller part of it", longest_axis);
  }
  const auto [x0, x_per_column, x_per_row, y0, y_per_column, y_per_row] =
      layout.placement.value_or(std::array<double, 6>{});
  const double determinant = x_per_column * y_per_row - x_per_row * y_per_column;
  if (!std::isnormal(determinant) || !std::isfinite(x0 + y0)) {
    throw InputError("it does not say where on a map it lies. Keep a raster's world file (.tfw) beside it");
  }
  FileGeometry geometry;
  geometry.crs = crs.empty() ? layout.crs : crs;
  if (x_per_row == 0 && y_per_column == 0) {
    geometry.x = raster_axis("x", layout.columns, layout.block[0], x0, x_per_column);
    geometry.y = raster_axis("y", layout.rows, layout.block[1], y0, y_per_row);
  } else {
    geometry.x = raster_axis("column", layout.columns, layout.block[0], 0, 1);
    geometry.y = raster_axis("row", layout.rows, layout.block[1], 0, 1);
    geometry.tilt = {(x_per_row * y0 - y_per_row * x0) / determinant,
                     y_per_row / determinant,
                     -x_per_row / determinant,
                     (y_per_column * x0 - x_per_column * y0) / determinant,
                     -y_per_column / determinant,
                     x_per_column / determinant};
  }
  if (geometry.crs.empty()) {
    return geometry;
  }
  const auto map = map_projection(geometry.crs);
  const bool angles = map->unit_m() == 0;
  const Position middle{x0 + (x_per_column * layout.columns + x_per_row * layout.rows) / 2,
                        y0 + (y_per_column * layout.columns + y_per_row * layout.rows) / 2};
  if (angles && is_plain_lon_lat(*map, middle)) {
    geometry.crs.clear();
  }
  geometry.x.geographic = geometry.y.geographic = angles;
  geometry.x.units = geometry.y.units = angles ? "degrees" : fmt::format("{} m", map->unit_m());
  return geometry;
}

void obey_height_unit(GriddedInfo& info, const std::string& unit, const char* source) {
  const auto metres = [](const std::string& text) {
    const std::string plain = dimension_of(text) ? text : "1 " + text;
    return dimension_of(plain) == Dimension::length ? parse_quantity(plain, Dimension::length) : NAN;
  };
  if (!unit.empty() && std::abs(metres(info.units) / metres(unit) - 1) > 1e-4) {
    throw InputError("it gives its heights in {}, but {} in {}. Say which with `units:`", excerpt(info.units),
                     source, excerpt(unit));
  }
  info.units = info.units.empty() ? unit : info.units;
}

void obey_vertical_crs(GriddedInfo& info, const std::string& crs) {
  if (const auto axis = crs.empty() ? std::nullopt : map_projection(crs)->height_axis()) {
    obey_height_unit(info, fmt::format("{} m", axis->unit_m), "its coordinate reference system");
    info.sign = axis->is_depth && info.sign == SignClaim::none ? SignClaim::down : info.sign;
  }
}

}  // namespace swsim
