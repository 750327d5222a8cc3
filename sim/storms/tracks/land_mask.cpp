#include "sim/storms/tracks/land_mask.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/formula.hpp"
#include "sim/core/quantity.hpp"
#include "sim/core/wildcards.hpp"
#include "sim/io/input/raster/gdal_access.hpp"

namespace swsim::tracks {
namespace {

/// One file or formula of the relief.
using ReliefPart = std::function<Surface(Position)>;

Surface surface_at_height(double height) {
  if (std::isnan(height)) {
    return Surface::unknown;
  }
  return height > 0 ? Surface::land : Surface::sea;
}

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

/// Reads a tile at a time and keeps it, since the members of a forecast cross the same coasts.
class ReliefFile {
 public:
  /// `upward` is 1 for an elevation and -1 for a depth.
  ReliefFile(const std::filesystem::path& path, const FileField& spec, double upward, bool spherical)
      : variable_(open_gridded(path, spec, {.spherical = spherical, .masked = true, .relief = true})),
        upward_(upward * spec.scale.value_or(1) * (spec.units.starts_with('-') ? -1 : 1)),
        spherical_(spherical) {
    if (const std::string& crs = variable_->info().geometry.crs; spherical && !crs.empty()) {
      map_ = map_projection(crs);
    }
  }

  Surface operator()(Position place) {
    const FileGeometry& geometry = variable_->info().geometry;
    if (geometry.curvilinear || geometry.tilt || geometry.x.values.empty()) {
      return Surface::unknown;
    }
    place = on_axes(place, geometry.x);
    const auto column = nearest_point(geometry.x.values, place.x);
    const auto row = nearest_point(geometry.y.values, place.y);
    if (!column || !row) {
      return Surface::unknown;
    }
    const IndexRange x = tile_around(*column, geometry.x);
    const IndexRange y = tile_around(*row, geometry.y);
    std::vector<Surface>& tile = tiles_[{x.start, y.start}];
    if (tile.empty()) {
      std::ranges::transform(variable_->read(0, x, y), std::back_inserter(tile),
                             [&](double value) { return surface_at_height(upward_ * value); });
    }
    return tile[(*row - y.start) * x.count + *column - x.start];
  }

 private:
  static IndexRange tile_around(std::size_t index, const FileAxis& axis) {
    constexpr std::size_t side = 64;
    const std::size_t start = index - index % side;
    return {start, std::min(side, axis.size - start)};
  }

  Position on_axes(Position place, const FileAxis& x) const {
    double unit_m = 1;
    if (spherical_) {
      place.x = std::remainder(place.x, 360.0);
      if (map_) {
        map_->project({&place.x, 1}, {&place.y, 1});
      }
      if (!map_ || !(map_->unit_m() > 0)) {
        const double middle = (x.values.front() + x.values.back()) / 2;
        return {middle + std::remainder(place.x - middle, 360.0), place.y};
      }
      unit_m = map_->unit_m();
    }
    const double scale = unit_m / unit_in_si(x.units, Dimension::length).value_or(unit_m);
    return {place.x * scale, place.y * scale};
  }

  std::shared_ptr<GriddedVariable> variable_;
  std::shared_ptr<const MapProjection> map_;
  double upward_;
  bool spherical_;
  std::map<std::array<std::size_t, 2>, std::vector<Surface>> tiles_;
};

ReliefPart relief_formula(const std::string& text, double upward, const Settings& settings) {
  if (const auto* const plane = std::get_if<PlaneSettings>(&settings.grid)) {
    const auto formula =
        std::make_shared<Formula>(text, std::vector<std::string>{"x", "y", "Lx", "Ly"}, settings.parameters);
    return [formula, upward,
            extent = Position{plane->nx * plane->dx_m, plane->ny * plane->dy_m}](Position place) {
      return surface_at_height(upward * formula->evaluate(std::array{place.x, place.y, extent.x, extent.y}));
    };
  }
  const auto formula =
      std::make_shared<Formula>(text, std::vector<std::string>{"lon", "lat"}, settings.parameters);
  const auto& [west, east] = std::get<SphereSettings>(settings.grid).lon_deg;
  return [formula, upward, middle = (west + east) / 2](Position place) {
    return surface_at_height(
        upward * formula->evaluate(std::array{middle + std::remainder(place.x - middle, 360.0), place.y}));
  };
}

/// Each overrides those before it.
std::vector<ReliefPart> relief_parts(const Settings& settings) {
  const BathymetrySettings& bathymetry = settings.bathymetry;
  std::vector<FieldSpec> reliefs{
      (bathymetry.depth ? bathymetry.depth : bathymetry.elevation).value_or(FieldSpec{})};
  reliefs.insert(reliefs.end(), bathymetry.overlays.begin(), bathymetry.overlays.end());
  const double upward = bathymetry.depth ? -1 : 1;
  std::vector<ReliefPart> parts;
  for (const FieldSpec& relief : reliefs) {
    if (const auto* const file = std::get_if<FileField>(&relief.source)) {
      for (const auto& path : matching_files(file->paths)) {
        parts.emplace_back(
            ReliefFile(path, *file, upward, std::holds_alternative<SphereSettings>(settings.grid)));
      }
    } else if (const auto* const formula = std::get_if<FormulaField>(&relief.source)) {
      parts.push_back(relief_formula(formula->text, upward, settings));
    }
  }
  return parts;
}

Surface surface_of(const std::vector<ReliefPart>& parts, Position place) {
  Surface surface = Surface::unknown;
  for (auto part = parts.rbegin(); part != parts.rend() && surface == Surface::unknown; ++part) {
    surface = (*part)(place);
  }
  return surface;
}

}  // namespace

// A fault leaves the land unknown. The run reports it when it reads the relief, under its own key.
LandMask land_of_relief(const Settings& settings) {
  std::vector<ReliefPart> parts;
  try {
    parts = relief_parts(settings);
  } catch (const InputError&) {
    parts.clear();
  }
  return [parts = std::move(parts)](std::span<const Position> places) {
    std::vector<Surface> surfaces(places.size());
    try {
      std::ranges::transform(places, surfaces.begin(),
                             [&](Position place) { return surface_of(parts, place); });
    } catch (const InputError&) {
      surfaces.assign(places.size(), Surface::unknown);
    }
    return surfaces;
  };
}

}  // namespace swsim::tracks
