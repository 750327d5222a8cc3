#include "sim/storms/tracks/land_mask.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/formula.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/wildcards.hpp"
#include "sim/io/input/raster/gdal_access.hpp"

namespace swsim::tracks {
namespace {

/// Absent beyond the axis's ends.
std::optional<std::size_t> nearest_point(const std::vector<double>& axis, double position) {
  if (axis.size() < 2 || !((position - axis.front()) * (position - axis.back()) <= 0)) {
    return std::nullopt;
  }
  const double sign = axis.back() > axis.front() ? 1 : -1;
  const auto above = std::upper_bound(axis.begin() + 1, axis.end() - 1, position,
                                      [sign](double a, double b) { return sign * a < sign * b; });
  return above - axis.begin() - (std::abs(position - above[-1]) < std::abs(position - *above) ? 1 : 0);
}

/// Replaces `values` where the file has some. Their unit does not matter, but its sign does.
void sample_file(const std::filesystem::path& path, const FileField& spec, std::span<const Position> places,
                 std::vector<double>& values) {
  const auto variable = open_gridded(path, spec, {.masked = true, .relief = true});
  const FileGeometry& geometry = variable->info().geometry;
  if (geometry.curvilinear || geometry.tilt || geometry.x.values.empty()) {
    return;
  }
  const auto map = geometry.crs.empty() ? nullptr : map_projection(geometry.crs);
  const double factor = spec.scale.value_or(1) * (spec.units.starts_with('-') ? -1 : 1);
  for (std::size_t n = 0; n < places.size(); ++n) {
    Position place{std::remainder(places[n].x, 360.0), places[n].y};
    if (map) {
      map->project({&place.x, 1}, {&place.y, 1});
    }
    if (map && map->unit_m() > 0) {
      const double scale =
          map->unit_m() / unit_in_si(geometry.x.units, Dimension::length).value_or(map->unit_m());
      place = {place.x * scale, place.y * scale};
    } else {
      const double middle = (geometry.x.values.front() + geometry.x.values.back()) / 2;
      place.x = middle + std::remainder(place.x - middle, 360.0);
    }
    const auto column = nearest_point(geometry.x.values, place.x);
    const auto row = nearest_point(geometry.y.values, place.y);
    if (const double value = column && row ? variable->read(0, {*column, 1}, {*row, 1}).front() : NAN;
        !std::isnan(value)) {
      values[n] = factor * value;
    }
  }
}

void sample_relief(const FieldSpec& relief, const Settings& settings, std::span<const Position> places,
                   std::vector<double>& values) {
  if (const auto* file = std::get_if<FileField>(&relief.source)) {
    for (const auto& path : matching_files(file->paths)) {
      sample_file(path, *file, places, values);
    }
  } else if (const auto* text = std::get_if<FormulaField>(&relief.source)) {
    Formula formula(text->text, {"lon", "lat"}, settings.parameters);
    const auto& [west, east] = std::get<SphereSettings>(settings.grid).lon_deg;
    std::ranges::transform(places, values.begin(), [&, middle = (west + east) / 2](Position place) {
      return formula.evaluate(std::array{middle + std::remainder(place.x - middle, 360.0), place.y});
    });
  }
}

}  // namespace

LandMask land_of_relief(const Settings& settings) {
  return [&settings](std::span<const Position> places) {
    const BathymetrySettings& bathymetry = settings.bathymetry;
    std::vector<FieldSpec> reliefs{
        (bathymetry.depth ? bathymetry.depth : bathymetry.elevation).value_or(FieldSpec{})};
    reliefs.insert(reliefs.end(), bathymetry.overlays.begin(), bathymetry.overlays.end());
    std::vector<double> values(places.size(), NAN);
    try {
      for (const FieldSpec& relief : reliefs) {
        sample_relief(relief, settings, places, values);
      }
    } catch (const InputError&) {  // the run reports a faulty relief when it reads it, under its own key
      values.assign(places.size(), NAN);
    }
    std::vector<Surface> surfaces(places.size());
    std::ranges::transform(values, surfaces.begin(), [&](double value) {
      const bool is_land = bathymetry.depth ? value < 0 : value > 0;
      return std::isnan(value) ? Surface::unknown
                               : std::array{Surface::sea, Surface::land}.at(is_land ? 1 : 0);
    });
    return surfaces;
  };
}

}  // namespace swsim::tracks
