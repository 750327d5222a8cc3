// The `bathymetry` section of a config.
#pragma once

#include "sim/model/settings/field_spec.hpp"

namespace swsim {

/// Exactly one of `depth` and `elevation` is present.
struct BathymetrySettings {
  OptionalField depth;
  OptionalField elevation;
  std::vector<FieldSpec> overlays;  ///< of the same sign; each lies over all before it, where it has values
  double min_depth_m = 0;
  bool keep_lakes = true;
  double sea_level_m = 0;  ///< still water, above the relief's zero
  bool operator==(const BathymetrySettings&) const = default;
};

}  // namespace swsim
