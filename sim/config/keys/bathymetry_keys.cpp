// The `bathymetry` section.
#include "sim/config/keys/field_keys.hpp"
#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"

namespace swsim::config {
namespace {

Value lakes_to_keep(Settings& settings) {
  BathymetrySettings& bathymetry = settings.bathymetry;
  const auto read = [&bathymetry](const Node& node, const Place& place) {
    bathymetry.kept_lakes.clear();
    if (!node.is_list()) {
      flag(bathymetry.keep_lakes).read(node, place);
      return;
    }
    bathymetry.keep_lakes = false;
    const bool is_one_place = !node.items.empty() && node.items.front().is_scalar();
    for (const Node& item : is_one_place ? std::vector{node} : node.items) {
      if (!item.is_list() || item.items.size() != 2) {
        throw InputError("a place in a lake is [{}]", on_sphere(place.settings) ? "lon, lat" : "x, y");
      }
      bathymetry.kept_lakes.push_back(read_position(item.items[0], item.items[1], on_sphere(place.settings)));
    }
  };
  const auto write = [&settings, &bathymetry] {
    Node list = list_node({});
    for (const auto& [x, y] : bathymetry.kept_lakes) {
      list.items.push_back(numbers_node(std::array{x, y}, coordinate_measure(on_sphere(settings))));
    }
    return list.items.empty() ? flag(bathymetry.keep_lakes).write() : list;
  };
  return {"true, false, or a list of places", read, write};
}

}  // namespace

Value bathymetry_section(Settings& settings) {
  BathymetrySettings& bathymetry = settings.bathymetry;
  const Value keys = section({
      {"depth", relief_field(bathymetry.depth, bathymetry.overlays),
       "positive down; land where it does not lie below sea_level. In a list, each lies over the earlier "
       "ones",
       "this or elevation is required"},
      {"elevation", relief_field(bathymetry.elevation, bathymetry.overlays), "the same, positive up"},
      {"sea_level", number(bathymetry.sea_level_m, {Dimension::length, {-9000, 9000}}),
       "still water, above the relief's zero; heights in output are measured from it"},
      {"min_depth", number(bathymetry.min_depth_m, {Dimension::length, not_negative}),
       "shallower water is deepened to this", chosen},
      {"keep_lakes", lakes_to_keep(settings),
       "whether low ground that no sea reaches is water; a list keeps the lakes at those places", chosen},
      {"keep_edge_seas", flag(bathymetry.keep_edge_seas),
       "false: only the largest sea counts as one, and not all that reach the grid's edge"},
      {"high_land", flag(bathymetry.high_land), "with wet_dry: no land floods, however low", chosen},
      {"subgrid", count(bathymetry.subgrid, 1, max_subgrid),
       "pixels along a cell's side at which the relief is surveyed, so that channels and banks within cells "
       "count"},
      {"levees", levees_section(settings), "named lines that water passes only as over a weir"},
  });
  return then(keys, [&bathymetry](const Node&, const Place& place) {
    if (bathymetry.subgrid > 1 && bathymetry.high_land) {
      place.problems.add(place.inside("subgrid").key, "floods the land within cells; remove high_land");
    }
  });
}

}  // namespace swsim::config
