#include "sim/model/grid.hpp"

#include <fmt/core.h>

#include <cmath>

namespace swsim {

Grid::Grid(const Settings& settings)
    : periodic_x(settings.boundaries.west == Side::periodic),
      periodic_y(settings.boundaries.south == Side::periodic) {
  if (const auto* plane = std::get_if<PlaneSettings>(&settings.grid)) {
    nx = plane->nx;
    ny = plane->ny;
    origin = plane->origin_m;
    spacing = {plane->dx_m, plane->dy_m};
    extent = {nx * spacing.x, ny * spacing.y};
    crs = plane->crs;
    f0_per_s_ = plane->f0_per_s;
    beta_per_m_s_ = plane->beta_per_m_s;
    return;
  }
  const auto& sphere = std::get<SphereSettings>(settings.grid);
  spherical = true;
  nx = static_cast<int>(std::lround((sphere.lon_deg[1] - sphere.lon_deg[0]) / sphere.resolution_deg));
  ny = static_cast<int>(std::lround((sphere.lat_deg[1] - sphere.lat_deg[0]) / sphere.resolution_deg));
  origin = {sphere.lon_deg[0], sphere.lat_deg[0]};
  spacing = {sphere.resolution_deg, sphere.resolution_deg};
  extent = {nx * spacing.x, ny * spacing.y};
}

Grid Grid::refined(CellBox box, int n) const {
  Grid part = *this;
  part.nx = (box.east - box.west) * n;
  part.ny = (box.north - box.south) * n;
  part.origin = {x_face(box.west), y_face(box.south)};
  part.spacing = {spacing.x / n, spacing.y / n};
  part.periodic_x = periodic_x && part.nx == nx * n;
  part.periodic_y = periodic_y && part.ny == ny * n;
  return part;
}

double Grid::width_m(double y) const {
  return spherical ? earth_radius_m * spacing.x * radians_per_degree * std::cos(y * radians_per_degree)
                   : spacing.x;
}

Field Grid::rows_of(std::span<const double> field, RowSpan rows) const {
  Field part;
  part.reserve(index(0, rows.count));
  for (int n = 0; n < rows.count; ++n) {
    const auto row = field.subspan(index(0, wrapped_row(rows.first + n)), nx);
    part.insert(part.end(), row.begin(), row.end());
  }
  return part;
}

double Grid::dy_m() const { return spherical ? earth_radius_m * spacing.y * radians_per_degree : spacing.y; }

double Grid::coriolis_at(double y) const {
  return spherical ? 2 * earth_rotation_per_s * std::sin(y * radians_per_degree)
                   : f0_per_s_ + beta_per_m_s_ * (y - origin.y - extent.y / 2);
}

std::string Grid::describe(CellIndex cell) const {
  return describe({x_centre(cell.i), y_centre(cell.j)}, spherical);
}

std::string Grid::describe(Position place, bool spherical) {
  const double y = place.y;
  if (!spherical) {
    return std::hypot(place.x, y) < 100 ? fmt::format("x = {:.7g} m, y = {:.7g} m", place.x, y)
                                        : fmt::format("x = {:.7g} km, y = {:.7g} km", place.x / 1e3, y / 1e3);
  }
  const double lon = std::remainder(place.x, 360.0);
  return fmt::format("{:g}°{} {:g}°{}", std::abs(lon), lon < 0 ? 'W' : 'E', std::abs(y), y < 0 ? 'S' : 'N');
}

}  // namespace swsim
