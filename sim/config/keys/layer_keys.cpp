// The `layers` section.
#include <algorithm>

#include "sim/config/keys/field_keys.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/io/tables/profiles.hpp"
#include "sim/model/grid.hpp"

namespace swsim::config {
namespace {

Value place_on_earth(Position& place) {
  return {"[lon, lat]",
          [&place](const Node& node, const Place&) {
            if (!node.is_list() || node.items.size() != 2) {
              throw InputError("expected [lon, lat], with a point for decimals");
            }
            place = read_position(node.items[0], node.items[1], true);
          },
          [] { return Node{}; }};
}

Value profile_section(FittedProfile& profile) {
  Value value =
      then(section({
               {"file", input_paths(profile.files),
                "a table of depth, temperature and salinity, or a climatology in NetCDF", required},
               {"at", optional_section(profile.place, place_on_earth),
                "where in a climatology, or among a table's places", "the middle of a sphere's grid"},
               {"depth",
                optional_section(profile.depth_m,
                                 [](double& depth_m) { return number(depth_m, positive_length); }),
                "of the sea that the layers are fitted in", "that of the bathymetry there, or its greatest"},
           }),
           [&profile](const Node&, const Place& place) {
             if (place.problems.clear_of({place.key, "grid"})) {
               if (const Grid grid(place.settings); grid.spherical && !profile.place) {
                 profile.place = Position{grid.x_centre(grid.nx / 2), grid.y_centre(grid.ny / 2)};
               }
               read_profile(profile, place.settings.time.start);
             }
           });
  value.write = [] { return Node{}; };  // a resolved config has the layers
  return value;
}

}  // namespace

Value layers_section(LayerSettings& layers) {
  const Value keys = section({
      {"upper_thickness", number(layers.upper_thickness_m, positive_length), "depth of the interface at rest",
       "this or profile is required"},
      {"density", layer_pair(layers.density_kg_m3, {Dimension::none, positive}),
       "of the upper and the lower layer, kg/m³; singly, density.upper and density.lower"},
      {"min_thickness", number(layers.min_thickness_m, {Dimension::length, not_negative}),
       "without wet_dry: a layer that would get thinner takes water from the other",
       "a tenth of upper_thickness, at most 10 m"},
      {"reduced_gravity", flag(layers.reduced_gravity),
       "the lower layer is infinitely deep and at rest, and the bathymetry gives only the coasts"},
      {"profile", profile_section(layers.profile),
       "sets the densities, and upper_thickness unless that is given, to match a profile's first internal "
       "wave"},
  });
  Value value = then(keys, [&layers](const Node& node, const Place& place) {
    if (node.find("profile") == nullptr && node.find("upper_thickness") == nullptr) {
      place.problems.add(place.inside("upper_thickness").key,
                         "missing; add it (depth of the interface at rest), or a profile");
    } else if (node.find("profile") != nullptr && node.find("density") != nullptr) {
      place.problems.add(place.inside("density").key, "layers.profile sets it; keep one of them");
    } else if (node.find("profile") != nullptr && node.find("upper_thickness") == nullptr) {
      layers.upper_thickness_m = 1;  // until it is fitted, so that later keys find two layers
    }
    if (node.find("min_thickness") == nullptr) {
      layers.min_thickness_m = std::min(10.0, layers.upper_thickness_m / 10);
    }
  });
  value.write = [keys, &layers] { return layers.is_stratified() ? keys.write() : Node{}; };
  return value;
}

void check_reduced_gravity(const Settings& settings, Problems& problems) {
  const std::initializer_list<std::pair<bool, std::string_view>> of_whole_column{
      {settings.tides.has_value(), "tides"},
      {settings.fields[input::pressure].has_value(), input::pressure},
      {settings.earthquake.has_value(), "earthquake"},
      {settings.forcing.background.level_m != 0, "forcing.background_level"},
      {settings.forcing.cyclone && settings.forcing.cyclone->later_rise_m != 0, "forcing.cyclone.later_rise"},
      {settings.bathymetry.needs_survey(),
       settings.bathymetry.subgrid > 1 ? "bathymetry.subgrid" : "bathymetry.levees"}};
  for (const auto& [is_given, key] : of_whole_column) {
    if (is_given && settings.layers.reduced_gravity) {
      problems.add(std::string(key),
                   "acts on the whole column, which layers.reduced_gravity leaves out; remove one of them");
    }
  }
  if (settings.layers.reduced_gravity && settings.physics.interface_drag_m_s > 0) {
    problems.add("physics.interface_drag",
                 "with layers.reduced_gravity, physics.linear_drag is the drag on the deep layer; use that");
  }
}

}  // namespace swsim::config
