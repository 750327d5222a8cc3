// The `bathymetry` section.
#include "sim/config/keys/field_keys.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {

Value bathymetry_section(BathymetrySettings& bathymetry) {
  return section({
      {"depth", relief_field(bathymetry.depth, bathymetry.overlays),
       "positive down; land where it does not lie below sea_level. In a list, each lies over the earlier "
       "ones",
       "this or elevation is required"},
      {"elevation", relief_field(bathymetry.elevation, bathymetry.overlays), "the same, positive up"},
      {"sea_level", number(bathymetry.sea_level_m, {Dimension::length, {-9000, 9000}}),
       "still water, above the relief's zero; heights in output are measured from it"},
      {"min_depth", number(bathymetry.min_depth_m, {Dimension::length, not_negative}),
       "shallower water is deepened to this", "layers.min_thickness; 0 with wet_dry or one layer"},
      {"keep_lakes", flag(bathymetry.keep_lakes), "false: ground that the largest sea does not reach is dry"},
  });
}

}  // namespace swsim::config
