#include <algorithm>
#include <cmath>

#include "sim/fields/records/file_units.hpp"
#include "sim/fields/regrid/locator.hpp"
#include "sim/io/input/raster/gdal_access.hpp"

namespace swsim {
namespace {

void require_ordered(const FileAxis& axis) {
  const auto& values = axis.values;
  if (values.size() < 2 || (std::ranges::adjacent_find(values, std::greater_equal{}) != values.end() &&
                            std::ranges::adjacent_find(values, std::less_equal{}) != values.end())) {
    throw InputError("its axis {} needs two or more coordinates, all rising or all falling", axis.name);
  }
}

/// Linear between the points, and beyond the ends.
double fractional_index(const std::vector<double>& values, double position) {
  const double sign = values[1] > values[0] ? 1 : -1;
  const auto above = std::upper_bound(values.begin() + 1, values.end() - 1, position,
                                      [sign](double a, double b) { return sign * a < sign * b; });
  const double index = above - values.begin() + (position - *above) / (*above - *(above - 1));
  return std::isfinite(index) ? index : NAN;
}

}  // namespace

void MapLocator::project(const std::string& crs) {
  const auto map = crs.empty() ? nullptr : map_projection(crs);
  unit_m_ = map ? map->unit_m() : 1;
  points_.clear();
  angles_rad_.clear();
  const auto row_at = [&](double y) {
    std::array<Field, 2> row{Field(x_.cells), Field(x_.cells, y)};
    std::ranges::generate(row[0], [&, i = 0]() mutable { return x_.centre(i++); });
    if (map) {
      std::ranges::transform(row[0], row[0].begin(), [](double lon) { return std::remainder(lon, 360.0); });
      map->project(row[0], row[1]);
    }
    return row;
  };
  for (int j = 0; j < y_.cells; ++j) {
    const auto [x, y] = row_at(y_.centre(j));
    std::ranges::transform(x, y, std::back_inserter(points_), [](double a, double b) {
      return Position{a, b};
    });
    if (!with_angles_) {
      continue;
    }
    // A small step to the north shows how the map is turned there.
    const auto [x_north, y_north] = row_at(y_.centre(j) + 1e-5);
    for (int i = 0; i < x_.cells; ++i) {
      const double across =
          unit_m_ > 0 ? x_north[i] - x[i]
                      : std::remainder(x_north[i] - x[i], 360.0) * std::cos(y[i] * radians_per_degree);
      angles_rad_.push_back(std::isfinite(across) ? std::atan2(across, y_north[i] - y[i]) : 0);
    }
  }
  crs_ = crs;
}

Located MapLocator::locate(const FileGeometry& geometry) {
  require_ordered(geometry.x);
  require_ordered(geometry.y);
  const std::string crs = x_.kind == AxisKind::longitude ? geometry.crs : "";
  if (points_.empty() || crs != crs_) {
    project(crs);
  }
  double factor = 1;  // from the units of `points_` to those of the file's axes
  if (crs.empty()) {
    factor = 1 / coordinate_factor(geometry.x, x_.kind);
  } else if (const auto axis_unit_m = factor_to_si(geometry.x.units, FieldUnit::length);
             axis_unit_m && unit_m_ > 0) {
    factor = unit_m_ / *axis_unit_m;
  }
  const double middle = (geometry.x.values.front() + geometry.x.values.back()) / 2;
  Located located{points_, angles_rad_};
  for (Position& point : located.indices) {
    point = {point.x * factor, point.y * factor};
    if (const auto& t = geometry.tilt) {
      point = {(*t)[0] + (*t)[1] * point.x + (*t)[2] * point.y,
               (*t)[3] + (*t)[4] * point.x + (*t)[5] * point.y};
    } else if (unit_m_ == 0) {
      point.x = middle + std::remainder(point.x - middle, 360.0);
    }
    point = {fractional_index(geometry.x.values, point.x), fractional_index(geometry.y.values, point.y)};
  }
  return located;
}

}  // namespace swsim
