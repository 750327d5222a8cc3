// ecCodes can list each point's position, but it ignores the scanning order on most map projections. So the
// grid is built from its keys.
#include "sim/io/input/grib/grib_grid.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/typed_text.hpp"
#include "sim/io/input/advice.hpp"
#include "sim/io/input/raster/gdal_access.hpp"
#include "sim/model/grid.hpp"

namespace swsim {
namespace {

class GridKeys {
 public:
  explicit GridKeys(const GribKeys& keys) : keys_(keys), type_(keys.text("gridType")) {}

  double operator[](const char* key) const {
    const auto value = keys_.number(key);
    return value ? *value : throw InputError("its grid, of the type {}, has no {}", type_, key);
  }

  bool flag(const char* key) const { return keys_.number(key).value_or(0) != 0; }
  double eastward() const { return flag("iScansNegatively") ? -1 : 1; }
  double northward() const { return flag("jScansPositively") ? 1 : -1; }

  Position first_point() const {
    return {(*this)["longitudeOfFirstGridPointInDegrees"], (*this)["latitudeOfFirstGridPointInDegrees"]};
  }

  double radius_m() const {
    const bool is_old_ncep =
        (*this)["edition"] == 1 && (*this)["centre"] == 7;  // whose sphere is not the WMO's
    if (flag("earthIsOblate")) {
      return (*this)["earthMajorAxisInMetres"];
    }
    return is_old_ncep ? 6'371'200 : keys_.number("radius").value_or(6'371'229);
  }

  std::string earth() const {
    return fmt::format(" +a={} +b={}", radius_m(),
                       flag("earthIsOblate") ? (*this)["earthMinorAxisInMetres"] : radius_m());
  }

 private:
  const GribKeys& keys_;
  std::string type_;
};

void space_evenly(FileAxis& axis, double first, double step) {
  for (std::size_t n = 0; n < axis.size; ++n) {
    axis.values.push_back(first + n * step);
  }
}

/// The steps are found from the corners, since edition 1 rounds them to a thousandth of a degree.
void place_in_degrees(FileGeometry& geometry, const GridKeys& grid, const GribKeys& keys) {
  const Position first = grid.first_point();
  double width = std::fmod(grid.eastward() * (grid["longitudeOfLastGridPointInDegrees"] - first.x), 360);
  width += width <= 0 ? 360 : 0;
  const double height = grid["latitudeOfLastGridPointInDegrees"] - first.y;
  space_evenly(geometry.x, first.x, grid.eastward() * width / std::max(geometry.x.size - 1.0, 1.0));
  space_evenly(geometry.y, first.y, height / std::max(geometry.y.size - 1.0, 1.0));
  const std::string type = keys.text("gridType");
  if (type == "regular_gg") {
    if (auto rows = keys.numbers("distinctLatitudes"); rows.size() == geometry.y.size) {
      std::ranges::sort(rows, {}, [&](double latitude) { return height * latitude; });
      geometry.y.values = rows;
    }
  }
  if (type.starts_with("rotated")) {
    if (grid.flag("angleOfRotationInDegrees")) {
      throw InputError("its rotated grid is also turned about its pole, which swsim cannot place");
    }
    geometry.crs =
        fmt::format("+proj=ob_tran +o_proj=longlat +o_lat_p={} +o_lon_p=0 +lon_0={} +R=6371229",
                    -grid["latitudeOfSouthernPoleInDegrees"], grid["longitudeOfSouthernPoleInDegrees"]);
  }
  geometry.x.units = geometry.y.units = "degrees";
  geometry.x.geographic = geometry.y.geographic = true;
}

struct GribMap {
  std::string projection;  ///< as a PROJ string, without the Earth's shape
  Position step_m;
};

std::optional<GribMap> map_of(const std::string& type, const GridKeys& grid) {
  if (type == "lambert") {
    return GribMap{fmt::format("+proj=lcc +lat_0={0} +lat_1={0} +lat_2={1} +lon_0={2}",
                               grid["Latin1InDegrees"], grid["Latin2InDegrees"], grid["LoVInDegrees"]),
                   {grid["DxInMetres"], grid["DyInMetres"]}};
  }
  if (type == "polar_stereographic") {
    const double pole = grid["projectionCentreFlag"] >= 128 ? -90 : 90;
    return GribMap{
        fmt::format("+proj=stere +lat_0={} +lat_ts={} +lon_0={}", pole,
                    std::copysign(grid["LaDInDegrees"], pole), grid["orientationOfTheGridInDegrees"]),
        {grid["DxInMetres"], grid["DyInMetres"]}};
  }
  if (type == "mercator") {
    // The map is centred on the grid, so that its seam lies outside.
    const double degree_m =
        grid.radius_m() * std::cos(grid["LaDInDegrees"] * radians_per_degree) * radians_per_degree;
    const double middle =
        grid.first_point().x + grid.eastward() * (grid["Ni"] - 1) / 2 * grid["DiInMetres"] / degree_m;
    return GribMap{
        fmt::format("+proj=merc +lat_ts={} +lon_0={}", grid["LaDInDegrees"], std::remainder(middle, 360.0)),
        {grid["DiInMetres"], grid["DjInMetres"]}};
  }
  if (type == "lambert_azimuthal_equal_area") {
    return GribMap{
        fmt::format("+proj=laea +lat_0={} +lon_0={}", grid["standardParallelInDegrees"],
                    grid["centralLongitudeInDegrees"]),
        {grid["xDirectionGridLengthInMillimetres"] / 1e3, grid["yDirectionGridLengthInMillimetres"] / 1e3}};
  }
  return std::nullopt;
}

void place_on_map(FileGeometry& geometry, const GribMap& map, const GridKeys& grid) {
  geometry.crs = map.projection + grid.earth();
  Position first = grid.first_point();
  first.x = std::remainder(first.x, 360.0);
  map_projection(geometry.crs)->project({&first.x, 1}, {&first.y, 1});
  if (!std::isfinite(first.x + first.y)) {
    throw InputError("the first point of its grid lies off its own map");
  }
  space_evenly(geometry.x, first.x, grid.eastward() * map.step_m.x);
  space_evenly(geometry.y, first.y, grid.northward() * map.step_m.y);
  geometry.x.units = geometry.y.units = "m";
}

}  // namespace

GribGrid::GribGrid(const GribKeys& keys, const std::filesystem::path& path, const std::string& crs)
    : by_columns_(GridKeys(keys).flag("jPointsAreConsecutive")),
      turns_back_(GridKeys(keys).flag("alternativeRowScanning")) {
  const GridKeys grid(keys);
  const std::string type = keys.text("gridType");
  if (type.starts_with("reduced")) {
    throw InputError("its grid is reduced, with fewer points in the rows near the poles. Make it regular: {}",
                     mending_command("cdo setgridtype,regular", path));
  }
  const auto map = map_of(type, grid);
  const bool is_staggered =
      grid["edition"] == 2 && std::fmod(keys.number("scanningMode").value_or(0), 16) != 0;
  if ((!map && !is_one_of(type, {"regular_ll", "regular_gg", "rotated_ll", "rotated_gg"})) || is_staggered) {
    throw InputError(
        "its grid is {}of the type {}, which swsim cannot place. Regrid it to longitudes and latitudes",
        is_staggered ? "staggered and " : "", excerpt(type));
  }
  constexpr double most_points = 5e8;
  const double columns = keys.number("Nx").value_or(keys.number("Ni").value_or(0));
  const double rows = keys.number("Ny").value_or(keys.number("Nj").value_or(0));
  if (columns < 1 || rows < 1 || std::max(columns, rows) > 2e7 || columns * rows > most_points ||
      columns * rows != grid["numberOfDataPoints"]) {
    throw InputError("its grid of {:.0f} by {:.0f} points is damaged, or over the limit of {:g} points",
                     columns, rows, most_points);
  }
  geometry_.x = {"x", static_cast<std::size_t>(columns)};
  geometry_.y = {"y", static_cast<std::size_t>(rows)};
  if (map) {
    place_on_map(geometry_, *map, grid);
  } else {
    place_in_degrees(geometry_, grid, keys);
  }
  geometry_.crs = crs.empty() ? geometry_.crs : crs;
}

std::size_t GribGrid::index(std::size_t column, std::size_t row) const {
  const std::size_t line = by_columns_ ? column : row;
  const std::size_t along = by_columns_ ? row : column;
  const std::size_t length = by_columns_ ? geometry_.y.size : geometry_.x.size;
  return line * length + (turns_back_ && line % 2 == 1 ? length - 1 - along : along);
}

}  // namespace swsim
