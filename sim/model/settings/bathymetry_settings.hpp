// The `bathymetry` section of a config.
#pragma once

#include <algorithm>

#include "sim/model/settings/field_spec.hpp"
#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

/// A point of a line that is typed into a config.
struct LinePoint {
  Position position;
  std::optional<double> height_m{};
  bool operator==(const LinePoint&) const = default;
};

/// Has either `points` or a `file`. Heights are above the relief's zero.
struct LeveeSettings {
  std::string name;
  std::vector<LinePoint> points{};
  std::filesystem::path file{};
  std::optional<double> crest_m{};
  std::string crest_attribute{};  ///< of the file's lines
  std::string units{};            ///< of the file's heights
  std::string crs{};
  std::string layer{};
  double efficiency = 1;                          ///< the weir's coefficient over the broad-crested one
  std::vector<std::array<double, 2>> closed_s{};  ///< the periods of a gate, since the start
  std::optional<bool> polder{};                   ///< absent: true for a ring
  bool operator==(const LeveeSettings&) const = default;
};

/// Exactly one of `depth` and `elevation` is present.
struct BathymetrySettings {
  OptionalField depth;
  OptionalField elevation;
  std::vector<FieldSpec> overlays;  ///< of the same sign; each lies over all before it, where it has values
  double min_depth_m = 0;
  bool keep_lakes = true;
  std::vector<Position> kept_lakes{};  ///< a place in each, if not all are kept
  bool keep_edge_seas = true;
  double sea_level_m = 0;  ///< still water, above the relief's zero
  bool high_land = false;  ///< none of it floods
  int subgrid = 1;         ///< pixels along a cell's side
  std::vector<LeveeSettings> levees{};

  bool needs_survey() const { return subgrid > 1 || !levees.empty(); }
  bool from_file() const {
    const auto is_file = [](const OptionalField& spec) {
      return spec && std::holds_alternative<FileField>(spec->source);
    };
    return is_file(depth) || is_file(elevation) || std::ranges::any_of(overlays, is_file);
  }
  bool operator==(const BathymetrySettings&) const = default;
};

}  // namespace swsim
