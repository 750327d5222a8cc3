// The `bathymetry` section.
#include "sim/config/field_keys.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"

namespace swsim::config {

Value bathymetry_section(BathymetrySettings& bathymetry) {
  const Value keys = section({
      {"depth", field(bathymetry.depth, Dimension::length, Timing::fixed),
       "positive down; land where it is 0 or less", "this or elevation is required"},
      {"elevation", field(bathymetry.elevation, Dimension::length, Timing::fixed), "the same, positive up"},
      {"min_depth", number(bathymetry.min_depth_m, positive_length), "shallower water is deepened to this",
       "layers.min_thickness"},
      {"keep_lakes", flag(bathymetry.keep_lakes), "false keeps only the largest connected sea"},
  });
  return then(keys, [&bathymetry](const Node& node, const Place& place) {
    if (node.find("min_depth") == nullptr) {
      bathymetry.min_depth_m = place.settings.layers.min_thickness_m;
    }
  });
}

}  // namespace swsim::config
