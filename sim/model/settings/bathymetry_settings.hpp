// The `bathymetry` section of a config.
#pragma once

#include <algorithm>

#include "sim/model/settings/field_spec.hpp"
#include "sim/model/settings/grid_settings.hpp"

namespace swsim {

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
  bool from_file() const {
    const auto is_file = [](const OptionalField& spec) {
      return spec && std::holds_alternative<FileField>(spec->source);
    };
    return is_file(depth) || is_file(elevation) || std::ranges::any_of(overlays, is_file);
  }
  bool operator==(const BathymetrySettings&) const = default;
};

}  // namespace swsim
